#!/bin/sh
# How counted results are judged, on fixed data.
. scripts/tests/common.sh

# record NAME FACT ERROR VALUE...: a counted run with a boot for each value.
record() {
	name=$1 fact=$2 error=$3 boot=0
	shift 3
	{
		printf '%s\n' 'osgauge-results 1' "env label $name" 'env accel count' "env $fact" \
			'metric p/a insn lower headline - 1 Calls | a call'
		for value; do
			echo "value $((boot += 1)) p/a $value -"
			echo "samples p/a $value 0 1 exact $error"
			echo "function p/a $value 0 kernel call"
		done
		echo 'end complete 1'
	} >"$T/$name"
}

verdict() {
	"$BIN/tools/report" compare --tsv "$T/$1" -- "$T/$2" | awk -F '\t' '$1 == "p/a" { print $10 }'
}

boots_that_agree_by_luck_decide_nothing() {
	record old 'counting plugin' 0.1500 1000 1001
	record new 'counting plugin' 0.1200 1200 1201
	[ "$(verdict old new)" = unclear ] || fail "by chance: $(verdict old new)"
	record new 'counting plugin' 0.1500 1200 1201
	[ "$(verdict old new)" = worse ] || fail "alike: $(verdict old new)"
}

counts_by_the_clock_open_but_are_not_judged_against_the_plugins() {
	record old 'qemu 7.2' 0 1000 1001
	record new 'counting plugin' 0 1200 1201
	expect_status 0 "$BIN/tools/report" summary "$T/old"
	has "$T/out" 'a call .* 1000'
	case $(verdict old new) in worse | better | same) fail "$(verdict old new)" ;; esac
	expect_status 125 "$BIN/tools/report" compare --check "$T/old" -- "$T/new"
}

a_count_of_0_has_no_spread_and_can_be_the_best() {
	record old 'counting plugin' 0 0 0
	record new 'counting plugin' 0 500 500
	grep -Ev '^(samples|function) ' "$T/old" >"$T/none"
	expect_status 0 "$BIN/tools/report" summary "$T/none" "$T/new"
	has "$T/out" 'a call +insn +0 ~1% +500 ~1%$'
	expect_status 0 "$BIN/tools/report" summary --best "$T/none" "$T/new"
	has "$T/out" 'a call +insn +\*0 ~1% +500 ~1%$'
}

run_tests boots_that_agree_by_luck_decide_nothing \
	a_count_of_0_has_no_spread_and_can_be_the_best \
	counts_by_the_clock_open_but_are_not_judged_against_the_plugins
