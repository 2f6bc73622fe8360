#!/bin/sh
# How often trend finds a change in real noise, and how often one planted in it.
# usage: trends.sh TABLE
#        trends.sh RUN RUN...
# TABLE is consecutive runs of an unchanged machine, as "export --format tsv" writes
# them. Series are cut from it: whole runs, one figure a run, or round after round.
# ROWS is a regular expression that chooses its rows, and CONTROLS=no drops the controls.
# A SEED shuffles its runs, and SHAPES=none plants nothing.
# RUNs are results files of an unchanged machine, with one label. They are given in their
# order, and then in ORDERS - 1 shuffled ones.
set -eu
. scripts/benchmarks/common.sh
: "${ROWS:=.}" "${CONTROLS:=yes}" "${ORDERS:=10}" "${SEED:=0}"
: "${SHAPES:=none step creep second}"
work=${TMPDIR:-/tmp}/osgauge-trends.$$
mkdir "$work"
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# judge FILE...: prints the numbers of rows, of those with a change, and of those worse.
judge() {
	"$BIN/tools/report" export --format tsv "$@" 2>/dev/null | awk -F '\t' '
		NR > 1 && $3 !~ /^control\// && $5 != "none" && !seen[$3]++ { rows++ }
		END { printf "%d ", rows }'
	"$BIN/tools/report" trend --tsv "$@" | awk -F '\t' '
		$10 == "worse" || $10 == "better" { changed += !seen[$1]++ }
		$10 == "worse" { worse += !bad[$1]++ }
		END { print changed + 0, worse + 0 }'
}

# cut_series TABLE KIND POINTS SHAPE: writes a table for each series of that kind.
cut_series() {
	rm -f "$work"/series.*
	awk -F '\t' -v kind="$2" -v points="$3" -v shape="$4" -v out="$work/series." \
		-v rows="$ROWS" -v controls="$CONTROLS" -v seed="$SEED" '
		function loss(point) {
			if (shape == "step")
				return point >= points / 2 ? 1.3 : 1
			if (shape == "creep")
				return 1 + 0.3 * point / (points - 1)
			return shape == "second" && point >= points / 2 && point % 2 ? 1.5 : 1
		}
		function put(point, name, value) {
			if (name !~ /^control\//)
				value *= loss(point) ^ (about[name] ~ /higher/ ? -1 : 1)
			print "nightly", point + 1, name, about[name], value >(out series)
		}
		function write(first, round, name, point, r) {
			series++
			print "label run metric unit better value" >(out series)
			for (point = 0; point < points; point++)
				for (name in about)
					if (kind == "rounds")
						put(point, name, in_turn[name, first + point])
					else if (round)
						put(point, name, values[name, order[first + point], round])
					else
						for (r = 1; r <= rounds[name, order[first + point]]; r++)
							put(point, name, values[name, order[first + point], r])
			close(out series)
		}
		NR == 1 || ($3 ~ /^control\// ? controls == "no" : $3 !~ rows) { next }
		{
			run = $2 in numbers ? numbers[$2] : numbers[$2] = ++runs
			about[$3] = $4 " " $5
			values[$3, run, ++rounds[$3, run]] = in_turn[$3, ++turns[$3]] = $6
		}
		END {
			srand(seed)
			for (run = 1; run <= runs; run++) {
				other = seed ? 1 + int(run * rand()) : run
				order[run] = order[other]
				order[other] = run
			}
			for (name in about) {
				all = !all || turns[name] < all ? turns[name] : all
				for (run = 1; run <= runs; run++)
					each = !each || rounds[name, run] < each ? rounds[name, run] : each
			}
			if (kind == "rounds" && !seed)
				for (first = 1; first + points - 1 <= all; first += points / 2)
					write(first)
			for (first = 1; kind != "rounds" && first + points - 1 <= runs; first++)
				for (round = kind == "figures"; round <= (kind == "figures") * each; round++)
					write(first, round)
		}' "$1"
}

# share FIELD: of all rows.
share() {
	awk -v field="$1" '{ rows += $1; hits += $field } END { printf " %9s", hits + 0 "/" rows + 0 }'
}

if [ $# -gt 1 ]; then
	order=0
	printf 'Rows with a false change, in %d runs:' $#
	while [ $((order += 1)) -le "$ORDERS" ]; do
		count=0
		printf '%s\n' "$@" |
			awk -v seed="$order" 'BEGIN { srand(seed) } { print (seed > 1 ? int(1e6 * rand()) : NR), $0 }' |
			sort -n | while read -r _ file; do
			cp "$file" "$work/run.$((1000 + (count += 1)))"
		done
		judge "$work"/run.*
	done >"$work/counts"
	share 2 <"$work/counts"
	awk '{ any += $2 > 0 } END { print "; any in " any + 0 " of " NR " orders" }' "$work/counts"
	exit
fi

printf '%-14s %9s %9s %9s %9s\n' series false 'step 30%' 'creep 30%' 'second 50%'
for series in runs:5 runs:10 runs:20 figures:10 figures:20 rounds:30 rounds:100; do
	printf '%-14s' "${series#*:} ${series%:*}"
	for shape in $SHAPES; do
		cut_series "$1" "${series%:*}" "${series#*:}" "$shape"
		for file in "$work"/series.*; do
			[ ! -f "$file" ] || judge "$file"
		done | share "$([ "$shape" = none ] && echo 2 || echo 3)"
	done
	echo
done
