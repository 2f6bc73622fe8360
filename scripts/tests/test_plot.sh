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
	found=$(grep -c -e "$2" "$T/out")
	[ "$found" -eq "$1" ] || fail "$found lines with $2, not $1"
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
	count_is 1 '<figure'
	has "$T/out" '64k: 10.0 ns \(range 9.90 to 10.1\)'
	has "$T/out" 'class="reported".*>L2 1 MiB<'
	# On log scales 64k and 10 ns are halfway, and y grows downwards.
	has "$T/out" 'class="found" d="M302.0 .*>L1 64 KiB<'
	has "$T/out" 'd="M78.4 253.1L302.0 149.0L525.6 44.9"'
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
	count_is 2 '<figure'
	count_is 2 '</svg>size=[016]*k</li>'
	has "$T/out" '<rect x="160" y="38".*on-dark">30.0<'
	has "$T/out" '<rect x="64" y="68".*on-light">90.0<'
}

io_matrix_is_a_map() {
	"$BIN/io_matrix" --list | awk '$1 ~ "^io_matrix/write/" { print $1, 5 }' | table
	plot "$T/in"
	has "$T/out" '<rect .*on-(dark|light)">5'
}

copies_give_scaling_and_many_lines_are_shared_out() {
	for name in a b c d e f g h; do
		echo "p/$name/copies=1 ns detail - 5 case $name, 1 copy"
		echo "p/$name/copies=4 ns detail - 9 case $name, 4 copies"
	done | results
	plot "$T/in"
	has "$T/out" '<h2>Scaling'
	count_is 2 '<figure'
	count_is 8 '</svg>case [a-h]</li>'
}

configurations_give_changes_then_trends() {
	echo 'a/slow 100' | table
	plot "$T/in"
	has "$T/out" 'Nothing to draw'
	printf 'a/slow 100 150\na/fast 100 50\na/flat 9 9\n' | table
	plot "$T/in"
	has "$T/out" 'v2 against v1: 1 worse, 1 better, 1 same'
	has "$T/out" '>\+50.0%<'
	has "$T/out" '>-50.0%<'
	lacks "$T/out" Trends
	echo 'a/slow 100 150 120' | table
	plot "$T/in"
	has "$T/out" '<h2>Trends'
	has "$T/out" 'v3: 120 ns'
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
	printf 'a/size=0 1e-14 1e19 1\na/size=1g 1e19 1e-14 1\na/size=x 1 1 1\n' | table
	plot "$T/in"
	has "$T/out" '<h2>Sweeps'
}

the_page_is_bounded_and_keeps_what_moved() {
	awk 'BEGIN { for (i = 0; i < 4000; i++) print "m" i, 5, 5, 5; print "z 5 9 9" }' | table
	plot "$T/in"
	has "$T/out" 'The page is full'
	has "$T/out" '3701 more rows are left out'
	has "$T/out" '>\+80.0%<'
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

trends_mark_steps_and_spikes() {
	echo 'a 100 100 150 150 300 150' | table
	plot "$T/in"
	count_is 1 'worse: 100 -&#62; 150 ns</title><path class="step"'
	count_is 1 'class="step"'
	count_is 1 'class="spike"'
	awk 'BEGIN {
		print "label metric unit better value"
		for (n = 0; n < 300; n++)
			print "nightly a ns lower", n == 250 ? 200 : n < 20 ? 50 : n < 99 ? 100 : 80
	}' >"$T/in"
	plot "$T/in"
	has "$T/out" '>-20% better<'
	count_is 1 'class="step"'
	count_is 1 'class="spike"'
}

run_tests an_svg_file_is_svg trends_mark_steps_and_spikes \
	the_staircase_is_to_scale_with_its_levels two_axes_give_lines_or_a_map \
	copies_give_scaling_and_many_lines_are_shared_out \
	configurations_give_changes_then_trends text_stays_text extremes_stay_finite \
	the_page_is_bounded_and_keeps_what_moved the_file_is_new_and_whole_or_absent \
	io_matrix_is_a_map
