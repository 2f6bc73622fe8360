#!/bin/sh
# plot, on invented results.
. scripts/tests/common.sh

# Leaves the page in $T/out. No number in it may be infinite or undefined.
plot() {
	expect_status 0 scripts/osgauge plot "$@" -o -
	has "$T/out" '^</body></html>$'
	lacks "$T/out" '[^a-z](nan|inf)[^a-z]|[MLHV](nan|inf)|<script|href|src=|url\(|@import'
	! LC_ALL=C grep -q '[^ -~]' "$T/out" || fail 'not ASCII'
}

# results: from lines of NAME UNIT ROLE AXES VALUE LABEL.
results() {
	awk 'BEGIN { print "osgauge-results 1\nenv label one\nenv caches 32k 1m" } {
		label = $0
		for (i = 0; i < 5; i++)
			sub(/^[^ ]+ /, "", label)
		print "metric", $1, $2, "lower", $3, $4, "10 Part |", label
		for (round = 1; round <= 3; round++)
			print "value", round, $1, $5 * (0.98 + round / 100), 100
	} END { print "end complete 1" }' >"$T/in"
}

# table: from lines of METRIC and each version's value.
table() {
	awk 'BEGIN { print "label run metric unit better value" } {
		for (v = 2; v <= NF; v++)
			for (run = 1; run <= 3; run++)
				print "v" v - 1, run, $1, "ns lower", $v * (0.998 + run / 1000)
	}' >"$T/in"
}

count_is() {
	found=$(awk -v text="$2" '{ count += gsub(text, "") } END { print count + 0 }' "$T/out")
	[ "$found" -eq "$1" ] || fail "$found times $2, not $1"
}

the_staircase_is_to_scale_with_its_levels() {
	results <<-END
		m/load/size=1m ns detail size 100 load, 1m | load
		m/load/size=4k ns detail size 1 load, 4k | load
		m/load/size=64k ns detail size 10 load, 64k | load
		m/l1 ns headline - 1 L1 cache
		m/l1/stat=size bytes beside - 65536 L1 cache: size
	END
	plot "$T/in"
	count_is 1 'class="figure"'
	has "$T/out" '64k: 10.0 ns \(range 9.90 to 10.1\)'
	has "$T/out" '>L2 1 MiB<'
	# On log scales 64k and 10 ns are halfway, and y grows downwards.
	has "$T/out" 'class="found" d="M306.0 .*>L1 64 KiB<'
	has "$T/out" 'd="M86.0 245.6L306.0 146.0"'
	has "$T/out" 'd="M306.0 146.0L526.0 46.4"'
}

two_axes_give_lines_or_a_map() {
	results <<-END
		c/s/procs=2/size=0k ns detail procs,size 1 x | switch
		c/s/procs=8/size=0k ns detail procs,size 2 x | switch
		c/s/procs=2/size=16k ns detail procs,size 3 x | switch
		c/s/procs=8/size=16k ns detail procs,size 4 x | switch
		c/p/from=10/to=2 ns detail from,to 90 x | pair
		c/p/from=2/to=10 ns detail from,to 30 x | pair
	END
	plot "$T/in"
	count_is 2 'class="figure"'
	count_is 2 'key">size=[016]*k<'
	has "$T/out" '"cell" d="M20.5 66.0h.* opacity="0.0.".*>30.0<'
	has "$T/out" '"cell" d="M284.2 36.0h.* opacity="0.9.".*>90.0<'
}

lone_sizes_are_no_sweep_and_maps_share_their_shades() {
	printf '%s\n' 'a/x/size=1 5' 'a/y/size=2 5' | table
	sed -n '1p; /^v1 1 /p' "$T/in" >"$T/lone"
	plot "$T/lone"
	has "$T/out" 'Nothing to draw'
	printf '%s\n' 'io/size=1m/reclen=4k 10 20' 'io/size=1m/reclen=8k 20 40' | table
	plot "$T/in"
	sed -n 's/.*"cell".* opacity="\([0-9.]*\)".*/\1/p' "$T/out" | xargs >"$T/shades"
	has "$T/shades" '^0.09 0.50 0.50 0.91$'
}

copies_give_scaling_and_many_lines_are_shared_out() {
	for name in a b c d e f g h i; do
		echo "p/$name/copies=1 ns detail - 5 case $name, 1 copy"
		echo "p/$name/copies=4 ns detail - 9 case $name, 4 copies"
	done | results
	plot "$T/in"
	has "$T/out" '>Scaling<'
	count_is 2 'class="figure"'
	count_is 9 'key">case [a-i]<'
}

# Sixty rows with seeded changes and spreads, so that every verdict occurs.
plot_agrees_with_compare() {
	awk 'function next_one() { return (state = state * 16807 % 2147483647) / 2147483647 }
	BEGIN {
		state = 271828
		print "label run metric unit better value"
		for (row = 10; row < 70; row++) {
			change = 0.16 * next_one() - 0.08
			spread = 0.05 * next_one() ^ 2
			for (i = 0; i < 12; i++)
				print i < 6 ? "old" : "new", i % 6, "m" row, row % 2 ? "ns lower" : "MB/s higher",
					100 * (1 + change * (i >= 6)) * (1 + spread * next_one())
		}
	}' >"$T/in"
	for options in '' '--threshold 2' '--threshold 3 --only m[1-4]?'; do
		# shellcheck disable=SC2086 # a list of words
		scripts/osgauge compare --tsv $options "$T/in" | sed 1d | cut -f 1,10 | sort >"$T/wanted"
		# shellcheck disable=SC2086 # a list of words
		plot $options "$T/in"
		sed -n 's/.*<title>\(m[0-9]*\):.* \([a-z]*\)<.text>$/\1	\2/p' "$T/out" | sort | diff "$T/wanted" - ||
			fail "they disagree with '$options'"
		[ "$(cut -f 2 "$T/wanted" | sort -u | wc -l)" -eq 4 ] || fail 'not all verdicts occur'
	done
}

versions_are_a_trend_and_sides_are_bars() {
	echo 'a/slow 100' | table # three runs of one label
	plot "$T/in"
	has "$T/out" '>Trends<'
	count_is 0 'class="step"'
	echo 'a/slow 100 200 50' | table
	plot "$T/in"
	has "$T/out" '>Trends<'
	count_is 2 'class="step"'
	sed 's/^v1/glibc/; s/^v2/jemalloc/; s/^v3/mimalloc/' "$T/in" >"$T/sides"
	plot "$T/sides"
	count_is 0 'class="step"'
	has "$T/out" '>50.0 ns<'
	sed -n '/Side by side/,$s/.*class="bar" d="M\([0-9.]*\) [0-9.]*L\([0-9.]*\).*/\1 \2/p' "$T/out" |
		awk '{ width[NR] = $2 - $1 } END { exit !(NR == 3 && (width[2] / width[1] - 2) ^ 2 < 0.001 &&
			(width[2] / width[3] - 4) ^ 2 < 0.001) }' || fail 'the bars are not to scale'
}

a_counted_change_is_drawn_by_function() {
	for side in old:100:200 new:400:150; do
		IFS=: read -r label memset copy <<-END
			$side
		END
		cost=$((memset + copy + 700))
		cat >"$T/$label" <<-END
			osgauge-results 1
			env label $label
			metric p/a insn lower headline - 1 Calls | a call
			value 1 p/a $cost -
			value 2 p/a $cost -
			samples p/a $cost 0 1 exact
			function p/a 700 0 kernel steady
			function p/a $memset 0 kernel memset
			function p/a $copy 0 kernel copy
			end complete 1
		END
	done
	plot "$T/old" "$T/new"
	tr -d '\n' <"$T/out" >"$T/line"
	has "$T/line" '>\+300 insn</text><text[^>]*>memset<.*>-50.0 insn</text><text[^>]*>copy<'
	lacks "$T/out" steady
}

# Each piece of a long name is there, and no text passes the edge of its figure.
no_label_is_cut() {
	name=$(awk 'BEGIN { while (i++ < 24) printf "WWWW%d", i }')
	printf '%s 100 150 150\n%s/size=1 1 1 1\n%s/size=2 2 2 2\n' "$name" "$name" "$name" | table
	sed "s/^v/$name./" "$T/in" >"$T/long"
	plot "$T/long"
	sed 's/<title>[^<]*//g' "$T/out" | sed 's/<[^>]*>//g' | tr -d '\n ' >"$T/text"
	has "$T/text" "$name\.1$name\.2$name\.3"
	lacks "$T/out" '&#8230;|\.\.\.'
	sed -n 's/.*<text x="\([0-9.]*\)" y="[0-9.]*" class="\([a-z]*\)[^>]*>\([^<]*\)<.*/\1 \2 \3/p' "$T/out" |
		awk '{ width = 7.2 * (length - length($1 $2) - 2)
			left = $1 - width * ($2 == "end" ? 1 : $2 == "middle" ? 0.5 : 0)
			if (left < 0 || left + width > 1192) { print; bad = 1 } }
			END { exit bad || NR < 50 }' || fail 'text passes the edge'
}

text_stays_text() {
	printf 'osgauge-results 1\nenv label <script>"&\377\303\251\355\240\200\n' >"$T/odd"
	results <<-END
		a/size=1 <u> headline size 1 <i> | </svg><i>
		a/size=2 <u> headline size 2 <i> | </svg><i>
	END
	sed '1,2d; s/Part/"><i>/' "$T/in" >>"$T/odd"
	plot "$T/odd" "$T/in"
	lacks "$T/out" '<i>|<u>'
	has "$T/out" '&#60;script&#62;&#34;&#38;&#65533;&#233;&#65533;'
}

extremes_stay_finite() {
	printf 'a/size=0 1e-14 1e19 0.5\na/size=1g 1e19 1e-14 0.5\na/size=x 0.5 0.5 0.5\n' | table
	plot "$T/in"
	has "$T/out" '>Sweeps<'
	printf 'a/size=1 0 0 5\na/size=2 0 7 0\nb 0 0 0\nc/from=1/to=2 0 1 1\nc/from=2/to=1 0 0 3\n' | table
	sed 's/ ns / count /' "$T/in" >"$T/counts"
	plot "$T/counts"
	has "$T/out" '<title>1: 0 count'
}

the_page_is_bounded_and_keeps_what_moved() {
	awk 'BEGIN { for (i = 0; i < 4000; i++) print "m" i, 5, 5, 5; print "z 5 9 9" }' | table
	plot "$T/in"
	has "$T/out" 'The page is full'
	has "$T/out" '3701 more rows are left out'
	has "$T/out" '>\+80% worse<'
	[ "$(wc -c <"$T/out")" -lt 5000000 ] || fail 'too large'
}

the_file_is_new_and_whole_or_absent() {
	echo 'a 1 2' | table
	plot "$T/in"
	mv "$T/out" "$T/wanted"
	expect_status 0 scripts/osgauge plot -o "$T/page" "$T/in"
	cmp "$T/page" "$T/wanted" || fail 'the file differs from standard output'
	echo mine >"$T/page"
	expect_status 2 scripts/osgauge plot "$T/in" -o "$T/page"
	has "$T/err" 'never overwritten'
	has "$T/page" '^mine$'
	expect_status 2 scripts/osgauge plot "$T/in" -o
	has "$T/err" 'no value given for -o'
	expect_status 1 scripts/osgauge plot "$T/absent" -o "$T/new"
	(ulimit -f 1 && expect_status 1 scripts/osgauge plot "$T/in" -o "$T/new")
	has "$T/err" 'cannot write'
	[ ! -e "$T/new" ] || fail 'a partial file was left'
}

an_svg_file_is_svg() {
	printf 'a/size=1 100 150 150\na/size=2 9 20 9\nb/from=1/to=2 1 1 1\nb/from=2/to=1 2 2 2\n' | table
	sed 's/^v2/<i>\&]]>/' "$T/in" >"$T/odd"
	expect_status 0 scripts/osgauge plot "$T/odd" -o "$T/x.svg"
	has "$T/x.svg" '^<svg xmlns="http://www.w3.org/2000/svg" width="1192" height="[0-9]{4}"'
	has "$T/x.svg" '&#60;i&#62;&#38;]]&#62;'
	lacks "$T/x.svg" '<(html|p|h[12]|figure|ul|li|b|i|span)[ >]|var\('
	needs xmllint
	expect_status 0 xmllint --noout "$T/x.svg"
}

trends_mark_what_trend_finds() {
	awk 'BEGIN {
		print "label run metric unit better value"
		for (n = 0; n < 300; n++) {
			print "nightly", n, "a ns lower", n == 250 ? 200 : n < 20 ? 50 : n < 99 ? 100 : 80
			print "nightly", n, "b ns lower", n < 270 ? 100 : n - 170
			print "nightly", n, "c ns lower", (n > 280 && n % 2) ? 150 : 100
		}
	}' >"$T/in"
	plot "$T/in"
	has "$T/out" '>-20% better<'
	has "$T/out" '>\+(29|30)% worse, gradual<'
	has "$T/out" '>\+50% worse, intermittent<'
	count_is 3 'class="step"'
	count_is 11 'class="ring"'
	count_is 0 'class="line"'
}

run_tests plot_agrees_with_compare versions_are_a_trend_and_sides_are_bars \
	a_counted_change_is_drawn_by_function no_label_is_cut trends_mark_what_trend_finds \
	the_staircase_is_to_scale_with_its_levels two_axes_give_lines_or_a_map \
	copies_give_scaling_and_many_lines_are_shared_out text_stays_text extremes_stay_finite \
	the_page_is_bounded_and_keeps_what_moved the_file_is_new_and_whole_or_absent \
	an_svg_file_is_svg lone_sizes_are_no_sweep_and_maps_share_their_shades
