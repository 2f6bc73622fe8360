#!/bin/sh
# What the reports say of failures, slow modes, clocks and figures, on fixed data.
# shellcheck disable=SC2016 # code for awk and for the fake probes
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# record NAME ROWS [LINE...]: writes $T/NAME, with 20 rounds of each row. ROWS has
# words NAME=VALUE[:WOBBLE[:CALM]]. Rows q/... are rates. $mhz and $level suit CALM.
record() {
	name=$1 rows=$2
	shift 2
	{
		printf '%s\n' 'osgauge-results 1' "env label $name" 'env cpu one' "$@"
		echo "$rows control/c=$((180000 / ${mhz:-3600}))" | awk -v mhz="${mhz:-3600}" -v level="${level:-0.7}" '{
			for (i = 1; i <= NF; i++) {
				row = $i; sub(/=[^=]*$/, "", row)
				split(substr($i, length(row) + 2), part, ":")
				print "metric", row, row ~ /^q/ ? "MB/s higher" : "ns lower",
					row ~ /^control/ ? "control" : row ~ /stat=/ ? "beside" : "headline",
					"- 1 Calls |", row
				for (round = 1; round <= 20; round++) {
					swing = (round * 7 % 5 - 2) / 2
					mark = part[3] + 0 ? "calm=" part[3] * (1 + swing / 1000) ",50," mhz "," level ",0" : part[3]
					print "value", round, row, part[1] * (1 + part[2] + 0.002) ^ swing, 200, mark
				}
				if (part[3] + 0) print "env calm_level.0", level
			}
		}'
		echo 'end complete 1'
	} >"$T/$name"
}

# says STATUS ARGUMENT...: leaves the report as one line in $T/said.
says() {
	said_status=$1
	shift
	expect_status "$said_status" "$osgauge" "$@"
	case $* in *--tsv* | export*) ;; *) LC_ALL=C lacks "$T/out" '.{73}|[^ -~]| $' ;; esac
	tr -s '\n ' '  ' <"$T/out" >"$T/said"
}

# check STATUS [OPTION...]
check() {
	check_status=$1
	shift
	says "$check_status" compare --check "$@" "$T/old" -- "$T/new"
}

leads_with() {
	sed -n 2p "$T/out" >"$T/lead"
	has "$T/lead" "$1"
}

a_new_failure_leads_and_exits_1() {
	record old 'p/a=100 p/a/stat=p99=300 p/ab=200 r/a=5'
	record new 'p/ab=200 r/a=5' 'fail 1 p/a crashed: Aborted' 'fail 2 p/a exit 3'
	check 1
	leads_with '^FAILED in new: p/a: crashed: Aborted$'
	has "$T/out" ' 2 failed, 0 worse, 0 better, 2 same$'
	lacks "$T/out" missing
	check 1 --only p/a/stat=p99
	check 0 --only p/ab
	says 0 compare --tsv "$T/old" "$T/new"
	has "$T/out" '^p/a	old	new	ns	100	+failed$'
	says 0 plot "$T/old" "$T/new" -o "$T/page"
	has "$T/page" '2 failed'
	lacks "$T/page" nan
	record new 'p/a=100 p/ab=200 r/a=5' 'fail 9 p/a timed out after 10 s'
	check 1
	leads_with 'p/a: timed out'
	record new 'r/a=5' 'fail 1 p crashed: Aborted'
	check 1 --only p/ab
	check 0 --only r/a
	record new 'p/a=100 p/ab=200 r/a=5' 'fail 1 control/c crashed: Aborted'
	check 1
}

old_failures_and_skips_are_only_shown() {
	record old 'p/a=100 p/b=100 p/c=100' 'fail 1 p/x exit 1' 'fail 3 p/b exit 2' 'fail 1 p/y gone'
	record new 'p/a=100 p/b=100 p/y=1' 'fail 1 p/x exit 1' 'fail 5 p/b exit 2' \
		'skip p/c no such call' 'fail 1 p/z never ran'
	check 0
	has "$T/out" '^FAILED: p/x: exit 1$'
	has "$T/out" '^FAILED in old: p/y: gone$'
	has "$T/out" '^FAILED in new: p/z: never ran$'
	has "$T/out" '^Skipped in new: p/c: no such call$'
	check 125 --only p/x
	lacks "$T/out" p/c
	# What failed now and then has now stopped working.
	record new 'p/a=100 p/c=100' 'fail 1 p/b exit 2'
	check 1
}

ab_shows_a_probe_that_cannot_start() {
	usual_fakes
	cp -R "$T/probes" "$T/broken"
	printf '#!/bin/sh\nexit 3\n' >"$T/broken/two"
	says 1 ab '' "$T/broken" ROUNDS=6 "OUT=$T/r"
	has "$T/out" '^FAILED in broken: two: .*3'
	says 1 compare --check "$T/r-A.txt" -- "$T/r-B.txt"
	says 0 compare --tsv "$T/r-A.txt" -- "$T/r-B.txt"
	has "$T/out" '^two	plain	broken	{7}failed$'
	says 0 compare --check "$T/r-B.txt" -- "$T/r-A.txt"
}

an_unconfirmed_loss_is_125() {
	record old 'p/a=100:1 q/a=100:1 p/b=100'
	record new 'p/a=107:1 q/a=100:1 p/b=100'
	check 125
	has "$T/out" '^NOT CONFIRMED: p/a may be over 5% worse'
	check 0 --threshold 8
	record new 'p/a=100:1 q/a=93:1 p/b=100'
	check 125
	record new 'p/a=93:1 q/a=107:1 p/b=100'
	check 0
	record new 'p/a=104:1 q/a=96:1 p/b=100'
	check 0
	record new 'p/a=200 q/a=100:1 p/b=100'
	grep -Ev '^value ([2-9]|..) p/a' "$T/new" >"$T/cut" && mv "$T/cut" "$T/new"
	check 125
	has "$T/out" '1 untested'
}

check_judges_a_named_row_alone() {
	record old 'p/a=100 p/a/stat=p99=300:1 p/a/copies=2=100'
	record new 'p/a=100 p/a/stat=p99=330:1 p/a/copies=2=300'
	check 1 --only p
	check 0 --only p/a
	check 125 --only p/a/stat=p99
}

a_small_change_between_builds_gets_a_caveat() {
	record old 'p/a=100:0:100' 'env kernel #1'
	record new 'p/a=106.8:0:106.8' 'env kernel #2'
	check 1 --threshold 1
	has "$T/said" 'link order and alignment'
	record new 'p/a=120:0:120' 'env kernel #2'
	check 1
	lacks "$T/said" 'link order'
	record new 'p/a=106.8:0:106.8' 'env kernel #1'
	check 1 --threshold 1
	lacks "$T/said" 'link order'
}

a_clock_difference_comes_first() {
	record old 'p/a=100:0:90 p/b=7'
	mhz=3240 record new 'p/a=111:0:100 p/b=7'
	says 0 compare --only p "$T/old" "$T/new"
	leads_with '^CLOCK: old ran at 3.60 GHz, new at 3.24 GHz \(-10.0%\)'
	has "$T/said" 'converted to 3.60 GHz'
	has "$T/out" '^  p/a +ns +90.0 +90.0 '
	has "$T/out" '^  p/b \(w\) '
	says 0 summary "$T/old" "$T/new"
	has "$T/said" 'It ran at 3.24 GHz; its undisturbed figures are converted to 3.60'
	mhz=1800 record new 'p/a=200:0:180 p/b=7'
	check 1
	has "$T/said" '1.80 GHz \(-50.0%\). The changes include that'
}

whole_spans_are_explained() {
	record old 'p/a=100'
	record new 'p/a=100:0:80'
	check 0
	has "$T/said" 'whole spans: old has nothing else, as it is from osgauge 0.1'
	level=0.9 record old 'p/a=100:0:95'
	check 0
	has "$T/said" 'whole spans: old found a higher floor'
	record old 'p/a=100:0:80'
	record new 'p/a=200:0:80'
	check 1
	has "$T/out" '^    seen only in the whole spans'
}

# controls FILE AWK: changes the control's values.
controls() {
	awk '$1 == "value" && $3 == "control/c" { '"$2"' } 1' "$T/$1" >"$T/edited"
	mv "$T/edited" "$T/$1"
}

controls_are_blamed_only_if_they_moved() {
	record old p/a=100 'env pair 1'
	record new p/a=100 'env pair 1'
	controls new '$4 *= $2 % 2 ? 1.6 : 0.75'
	says 0 compare "$T/old" "$T/new"
	lacks "$T/said" 'slower|faster'
	record new p/a=100 'env pair 1'
	controls new '$4 *= 1.2'
	says 0 compare "$T/old" "$T/new"
	has "$T/said" 'controls ran up to 2[01]% slower under new'
}

the_summary_says_what_its_figures_are() {
	record run 'p/a=130:0.3:100 p/b=7' 'env rounds 11'
	controls run '$4 *= $2 % 2 ? 1.5 : 1'
	says 0 summary "$T/run"
	has "$T/out" '1 run of up to 20 rounds$'
	has "$T/out" '^Figures are from undisturbed moments, at 3.60 GHz.$'
	has "$T/out" '^  p/a +ns +100 +\+/-1%$'
	has "$T/out" '^  p/b +ns +7.00 +\+/-1% w$'
	has "$T/said" 'UNSTEADY: controls within 2.%, CPU speed within 1%'
	has "$T/said" 'Key: .* w from whole spans'
	grep -v p/b "$T/run" >"$T/calm"
	says 0 summary "$T/calm"
	has "$T/said" 'was unsteady: '
	lacks "$T/said" 'whole spans'
	record run p/a=130:0:disturbed
	says 0 summary "$T/run"
	has "$T/said" 'whole spans: no undisturbed moments were found'
	lacks "$T/out" ' w$'
	record run p/a=130
	says 0 summary "$T/run"
	lacks "$T/said" 'Figures|whole'
}

exports_give_the_summarys_figure() {
	record run 'p/a=130:0:100 p/b=7'
	for format in tsv csv benchstat ministat; do
		says 0 export --format $format --only p/a "$T/run"
		has "$T/out" '(^|[ ,	])100( |$)'
		lacks "$T/out" 130
	done
	says 0 export --format json "$T/run"
	has "$T/said" '"p/a", "basis": "undisturbed", "mhz": 3600, "clock_slope": 1, "median": 100,'
	has "$T/said" '"whole_span": \{"median": 130, "values": \[ \{"run": 1, "round": 1, "value": 130\}'
	has "$T/said" '"p/b", "basis": "whole_span", "median": 7,'
}

a_files_own_units_are_converted() {
	record run 'p/a=130:0:100 p/b=7'
	sed 's/ ns lower headline/ us lower headline/' "$T/run" >"$T/us"
	says 0 summary "$T/us"
	has "$T/out" '^  p/a +us +100 '
	has "$T/out" '^  p/b +us +7.00 '
}

a_slower_clock_is_undone_for_rates_too() {
	record old 'p/a=100:0:90 q/a=90:0:100'
	mhz=3240 record new 'p/a=111:0:100 q/a=81:0:90'
	says 0 summary "$T/old" "$T/new"
	has "$T/out" '^  p/a +ns +90.0 [^ ]+ +90.0 '
	has "$T/out" '^  q/a +MB/s +100 [^ ]+ +100 '
}

values_above_the_floor_are_not_undisturbed() {
	level=0.9 record run 'p/a=130:0:100'
	sed 's/^env calm_level.0 .*/env calm_level.0 0.7/' "$T/run" >"$T/false"
	says 0 summary "$T/false"
	has "$T/out" '^  p/a +ns +130 '
}

the_threshold_is_the_one_given() {
	record old 'p/a=100:0:100'
	record new 'p/a=130:0:130'
	check 1 --threshold 20
	has "$T/said" 'same is within 20%'
	check 0 --threshold 40
}

a_later_doubt_does_not_hide_a_regression() {
	record old 'p/a=100 p/b=100'
	record bad 'p/a=200 p/b=100'
	record vague 'p/a=110:1 p/b=100'
	says 125 compare --check "$T/old" "$T/vague"
	says 1 compare --check "$T/old" "$T/bad" "$T/vague"
}

several_runs_give_the_median_of_their_medians() {
	for value in 500 100 200; do
		record "run$value" "p/a=$value" 'env label one'
	done
	says 0 summary "$T"/run*
	has "$T/out" '^  p/a +ns +200 +~150%'
}

run_tests a_new_failure_leads_and_exits_1 old_failures_and_skips_are_only_shown \
	ab_shows_a_probe_that_cannot_start an_unconfirmed_loss_is_125 \
	check_judges_a_named_row_alone \
	a_small_change_between_builds_gets_a_caveat a_clock_difference_comes_first \
	whole_spans_are_explained controls_are_blamed_only_if_they_moved \
	the_summary_says_what_its_figures_are exports_give_the_summarys_figure \
	a_files_own_units_are_converted a_slower_clock_is_undone_for_rates_too \
	values_above_the_floor_are_not_undisturbed \
	the_threshold_is_the_one_given a_later_doubt_does_not_hide_a_regression \
	several_runs_give_the_median_of_their_medians
