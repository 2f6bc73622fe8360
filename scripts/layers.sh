#!/bin/sh
# Usage: layers.sh [OBJECTS]
# From the top level. Fails if a module, which is X.c with its X.h, uses a
# layer that lib/README does not allow it, or is part of a cycle. To include a
# header is to use it. So is to name a symbol, given OBJECTS/lib/.../X.o.
set -u

# Both print "USER USED HOW" for each use.
includes() {
	find bench lib -name '*.[ch]' -o -name '*.inc' | sort | while read -r file; do
		sed -n 's/^# *include *["<]\([^">]*\).*/\1/p' "$file" | while read -r name; do
			case $name in *./*)
				echo "$file ? $name"
				continue
				;;
			esac
			# Where the compiler looks, in its order.
			for header in "${file%/*}/$name" "lib/$name" "lib/probe/$name"; do
				[ -f "$header" ] || continue
				echo "$file $header $name"
				break
			done
		done
	done
}

symbols() {
	cd "$1" && find lib -name '*.o' ! -path 'lib/tools/*' ! -path 'lib/tests/*' \
		-exec nm -A -P -g {} + | sort | awk '
		{ sub(/o:$/, "c", $1) }
		$3 == "U" { user[NR] = $1; symbol[NR] = $2; next }
		{ homes[$2] = homes[$2] " " $1 }
		END {
			for (i = 1; i <= NR; i++)
				for (n = split(homes[symbol[i]], home); n; n--)
					print user[i], home[n], symbol[i]
		}'
}

{
	includes
	[ $# -eq 0 ] || symbols "$1"
} | awk '
	function complain(text) {
		print "layers: " text
		bad = 1
	}
	function layer(file, part) {
		split(file, part, "/")
		return part[1] == "lib" ? part[2] : part[1]
	}
	function module(file) {
		sub(/\.[ch]$/, "", file)
		return file
	}
	# path is the way here, and start[m] is where m stands in it.
	function visit(m, path, i, next_one) {
		if (m in done)
			return
		if (m in start) {
			complain("a cycle: " substr(path, start[m]) m)
			return
		}
		start[m] = length(path) + 1
		for (i = 1; i <= count[m]; i++) {
			next_one = used[m, i]
			visit(next_one, path m " -(" how[m, next_one] ")-> ")
		}
		done[m] = 1
	}
	BEGIN {
		below["stats"] = below["plugin"] = below["os"] = "base"
		below["probe"] = "os stats plugin base"
		below["work"] = "probe " below["probe"]
		below["bench"] = "work " below["work"]
		below["results"] = "stats base"
		below["judge"] = "results " below["results"]
		below["report"] = "judge " below["judge"]
		below["run"] = "judge results " below["work"]
		below["guest"] = "run " below["run"]
		below["tools"] = "report guest run judge results " below["bench"]
		below["tests"] = below["tools"]
	}
	$2 == "?" {
		complain($1 ": name " $3 " by its path from lib")
		next
	}
	!index(" " layer($1) " " below[layer($1)] " ", " " layer($2) " ") {
		complain($1 ": " layer($1) " may not use " layer($2) " (" $3 ")")
		next
	}
	{ from = module($1); to = module($2) }
	from != to && !((from, to) in how) {
		how[from, to] = $3
		used[from, ++count[from]] = to
		users[++uses] = from
	}
	END {
		for (i = 1; i <= uses; i++)
			visit(users[i], "")
		exit bad
	}' >&2
