#!/bin/sh
# How counted results are judged, on fixed data.
. scripts/tests/common.sh

# record NAME FACT VALUE...: a counted run with a round for each value. Some files
# have a further field in their samples lines.
record() {
	name=$1 fact=$2 round=0
	shift 2
	{
		printf '%s\n' 'osgauge-results 1' "env label $name" 'env accel count' "env $fact" \
			'metric p/a insn lower headline - 1 Calls | a call'
		for value; do
			echo "value $((round += 1)) p/a $value -"
			echo "samples p/a $value 0 1 exact 0.0010"
			echo "function p/a $value 0 kernel call"
		done
		echo 'end complete 1'
	} >"$T/$name"
}

verdict() {
	"$BIN/tools/report" compare --tsv "$T/$1" -- "$T/$2" | awk -F '\t' '$1 == "p/a" { print $10 }'
}

a_count_with_two_levels_decides_nothing() {
	record old 'counting plugin' 1000 1001 1000
	record new 'counting plugin' 1090 1001 1091
	[ "$(verdict old new)" = unclear ] || fail "two levels: $(verdict old new)"
	record new 'counting plugin' 1090 1092 1091
	[ "$(verdict old new)" = worse ] || fail "one level: $(verdict old new)"
}

levels_that_both_sides_share_cancel_in_pairs() {
	record old 'counting plugin' 1090 1000 1000 1090 1000 1000
	record new 'counting plugin' 1091 1001 1000 1090 1000 1001
	[ "$(verdict old new)" = unclear ] || fail "apart: $(verdict old new)"
	for side in old new; do
		sed 's/^env accel.*/&\
env pair 1/' "$T/$side" >"$T/$side-paired"
	done
	[ "$(verdict old-paired new-paired)" = same ] || fail "$(verdict old-paired new-paired)"
}

counts_by_the_clock_open_but_are_not_judged_against_the_plugins() {
	record old 'qemu 7.2' 1000 1001
	record new 'counting plugin' 1200 1201
	expect_status 0 "$BIN/tools/report" summary "$T/old"
	has "$T/out" 'a call .* 1000'
	case $(verdict old new) in worse | better | same) fail "$(verdict old new)" ;; esac
	expect_status 125 "$BIN/tools/report" compare --check "$T/old" -- "$T/new"
	record old 'counting plugin 2' 1000 1001
	expect_status 125 "$BIN/tools/report" compare --check "$T/old" -- "$T/new"
}

a_count_of_0_has_no_spread_and_can_be_the_best() {
	record old 'counting plugin' 0 0
	record new 'counting plugin' 500 500
	grep -Ev '^(samples|function) ' "$T/old" >"$T/none"
	expect_status 0 "$BIN/tools/report" summary "$T/none" "$T/new"
	has "$T/out" 'a call +insn +0 ~1% +500 ~1%$'
	expect_status 0 "$BIN/tools/report" summary --best "$T/none" "$T/new"
	has "$T/out" 'a call +insn +\*0 ~1% +500 ~1%$'
}

run_tests a_count_with_two_levels_decides_nothing \
	levels_that_both_sides_share_cancel_in_pairs \
	a_count_of_0_has_no_spread_and_can_be_the_best \
	counts_by_the_clock_open_but_are_not_judged_against_the_plugins
