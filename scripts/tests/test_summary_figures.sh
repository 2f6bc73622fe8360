#!/bin/sh
# Which figure a summary or an export gives: undisturbed or whole, and at what clock speed.
# shellcheck disable=SC2016 # code for awk
. scripts/tests/common.sh

osgauge=scripts/osgauge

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

# controls FILE AWK: changes the control's values.
controls() {
	awk '$1 == "value" && $3 == "control/c" { '"$2"' } 1' "$T/$1" >"$T/edited"
	mv "$T/edited" "$T/$1"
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
	has "$T/said" 'Key: .* w median of whole spans'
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
	has "$T/said" '"p/a", "basis": "undisturbed", "mhz": 3600, "clock_slope": 1, "median": (100|99.9[0-9]*),'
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

several_runs_give_the_median_of_their_medians() {
	for value in 500 100 200; do
		record "run$value" "p/a=$value" 'env label one'
	done
	says 0 summary "$T"/run*
	has "$T/out" '^  p/a +ns +200 +~150%'
}

run_tests the_summary_says_what_its_figures_are \
	exports_give_the_summarys_figure \
	a_files_own_units_are_converted \
	a_slower_clock_is_undone_for_rates_too \
	values_above_the_floor_are_not_undisturbed \
	several_runs_give_the_median_of_their_medians
