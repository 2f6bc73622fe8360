#!/bin/sh
# osgauge compare, on made-up results.
. scripts/tests/common.sh

compare() {
	scripts/osgauge compare "$@"
}

# record NAME [VARIABLE=value...]: writes a results file, $T/NAME. Row p/a takes
# 100 * a ns and p/b takes 200. A share "slow" of the values finds the machine 1.4
# times slower, as the pulse shows. "drift" slows all but the pulse.
record() {
	name=$1
	shift
	echo | awk '
		function uniform() { return (seed = seed * 16807 % 2147483647) / 2147483647 }
		function emit(metric, level) {
			if (!pair || uniform() < 0.1) busy = uniform() < slow
			else busy = (round * 7 + k * 3) % 10 < 10 * slow
			printf "value %d %s %.3f %d %s\n", round, metric,
				level * drift * (busy ? 1.4 : 1) * (1 + noise * (uniform() - 0.5)),
				busy ? 320 : 180, mark
		}
		{
			seed = seed * 7919 + 104729
			print "osgauge-results 1\nenv label " label "\nenv cpu " cpu
			if (boot) print "env boot " boot
			if (stolen) print "env stolen " stolen
			if (host) print "env virtual " host
			if (pair) print "env pair " pair
			print "metric p/a ns lower headline - 1 Calls | call a"
			print "metric p/b ns lower headline - 1 Calls | call b"
			print "metric control/c ns lower control - 9 Controls | loop"
			for (round = 1; round <= rounds; round++)
				for (k = 1; k <= each; k++) {
					if (a) emit("p/a", 100 * a)
					emit("p/b", 200)
					for (i = 0; i < 3; i++) emit("control/c", 50)
				}
			print "end complete 1"
		}' "label=$name" cpu=one seed=1 a=1 drift=1 noise=0.02 rounds=11 each=1 "$@" - \
		>"$T/$name"
}

# verdict METRIC WORD ARGUMENT...
verdict() {
	pattern="^$1	.*	$2\$"
	shift 2
	expect_status 0 compare --tsv "$@"
	has "$T/out" "$pattern"
}

fits_mail() {
	LC_ALL=C lacks "$T/out" '.{73}|[^ -~]| $'
}

cpus_that_a_host_has_moved_earn_no_verdict() {
	record old host=kvm mark=distance=25
	record far host=kvm mark=distance=100 seed=2 a=1.3
	verdict p/a unclear "$T/old" "$T/far"
	record near host=kvm mark=distance=28 seed=2 a=1.3
	verdict p/a worse "$T/old" "$T/near"
	verdict p/b same "$T/old" "$T/near"
	record gross host=kvm mark=distance=100 seed=2 a=6
	verdict p/a worse "$T/old" "$T/gross"
	record old host=none mark=distance=25
	record far host=none mark=distance=100 seed=2 a=1.3
	verdict p/a worse "$T/old" "$T/far"
}

a_slowdown_is_named_and_the_rest_is_the_same() {
	record old
	record new seed=2 a=1.2
	expect_status 0 compare "$T/old" "$T/new"
	has "$T/out" ' 1 worse, 0 better, 1 same$'
	has "$T/out" '^p/a +ns +[0-9.]+ +12[01] +\+2[01]% \+/-[0-9.]+ +WORSE$'
	has "$T/out" 'only one run'
	fits_mail
	verdict p/a better "$T/new" "$T/old"
	verdict p/a same --threshold 30 "$T/old" "$T/new"
}

drift_is_not_blamed() {
	record old
	record new seed=2 drift=1.1 a=1.15
	expect_status 125 compare --check "$T/old" "$T/new"
	has "$T/out" ' 0 same, 2 unclear$'
	has "$T/out" '^DISTURBED'
	fits_mail
	verdict control/c unclear "$T/old" "$T/new"
	record new seed=2 drift=1.1 cpu=other
	verdict p/b worse "$T/old" "$T/new"
}

a_busy_side_is_not_blamed() {
	record old
	record new seed=2 a=1.5 mark=busy
	expect_status 125 compare --check "$T/old" "$T/new"
	has "$T/out" '^DISTURBED'
}

stolen_time_is_not_blamed() {
	record old
	record new seed=2 a=1.15 stolen=1.5
	verdict p/a worse "$T/old" "$T/new"
	record new seed=2 a=1.15 stolen=16
	expect_status 125 compare --check "$T/old" "$T/new"
	sed -n 2p "$T/out" >"$T/first"
	has "$T/first" '^DISTURBED'
	record new seed=2 a=2 stolen=16
	verdict p/a worse "$T/old" "$T/new"
}

two_speeds_widen_a_row_but_change_no_number() {
	record old slow=0.35 rounds=21
	record new slow=0.35 rounds=21 seed=2 a=2
	verdict p/a worse "$T/old" "$T/new"
	verdict p/b unclear "$T/old" "$T/new"
	cut -f 1,5-7 "$T/out" >"$T/with"
	scripts/osgauge export --format tsv "$T/old" "$T/new" >"$T/plain"
	verdict p/a worse "$T/plain"
	cut -f 1,5-7 "$T/out" | cmp - "$T/with"
}

few_rounds_are_never_the_same() {
	record old rounds=5 noise=0
	record new rounds=5 noise=0
	verdict p/a unclear "$T/old" "$T/new"
	record new rounds=1 a=2
	verdict p/a untested "$T/old" "$T/new"
	has "$T/out" '	99\.[0-9]+			untested'
	echo 'env concurrent yes' | cat "$T/new" - | sed '/^end/d' >"$T/crowded"
	expect_status 0 compare "$T/old" "$T/crowded"
	has "$T/out" '^Untested'
	has "$T/out" '^CONCURRENT in new'
}

boots_are_the_units_of_evidence() {
	for known in 0 1; do
		for i in 1 2 3 4; do
			record "a$i" "seed=$i" label=old "boot=$known" a=1
			record "b$i" "seed=1$i" label=old "boot=$((2 * known))" a=1.1
			record "c$i" "seed=2$i" label=new "boot=$((3 * known))" a=1.15
			record "d$i" "seed=3$i" label=new "boot=$((4 * known))" a=1.25
		done
		[ $known = 1 ] || verdict p/a worse "$T"/[abcd][1-4]
	done
	verdict p/a unclear "$T"/[abcd][1-4]
}

pairs_find_three_percent() {
	found=0
	for seed in 1 2 3 4 5 6 7 8 9 10; do
		record old pair=x each=6 slow=0.5 noise=0.08 "seed=$seed"
		record new pair=x each=6 slow=0.5 noise=0.08 "seed=10$seed" a=1.03
		expect_status 0 compare --tsv "$T/old" "$T/new"
		lacks "$T/out" '^(p/b|control).*(worse|better)$'
		grep -q '^p/a.*worse$' "$T/out" && found=$((found + 1))
	done
	[ $found -ge 9 ] || fail "found $found of 10"
	record new pair=y each=6 slow=0.5 noise=0.08 seed=2
	expect_status 0 compare "$T/old" "$T/new"
	lacks "$T/out" 'in pairs'
}

two_dashes_force_two_sides() {
	record one label=x
	record two label=x seed=2 a=1.2
	expect_status 2 compare "$T/one" "$T/two"
	has "$T/err" 'one configuration'
	verdict 'p/a	x	x #2' worse "$T/one" -- "$T/two"
	record three seed=3
	expect_status 0 compare "$T/one" "$T/three" -- "$T/two"
	has "$T/out" '^MIXED'
}

check_tells_errors_from_verdicts() {
	record old
	record new seed=2 a=1.2
	record short seed=3 a=0
	expect_status 1 compare --check "$T/old" "$T/new"
	expect_status 0 compare --check --only p/b "$T/old" "$T/new"
	expect_status 0 compare --check "$T/old" "$T/short"
	has "$T/out" '^Missing from short: p/a'
	expect_status 125 compare --check --only 'p/*' "$T/old" "$T/short"
	expect_status 125 compare --check --only control "$T/old" "$T/new"
	for slip in --only=p/b,typo --only= --threshold=x --threshold=0 --what -- \
		"$T/absent"; do
		expect_status 128 compare "$slip" --check "$T/old" "$T/new"
	done
	expect_status 128 compare --check "$T/old"
	expect_status 128 compare --check "$T/old" --
	expect_status 128 env OSGAUGE_BUILD="$T" scripts/osgauge compare --check "$T/old"
}

simulations_seldom_raise_an_alarm() {
	TRIALS=10 ROWS=6 RUNS="1 3" sh scripts/benchmarks/verdicts.sh >"$T/out" || fail 'no counts'
	has "$T/out" '^3 calm +0/10 +10/10 '
	awk 'NR > 1 { alarms += $3 } END { exit !(NR == 13 && alarms <= 5) }' "$T/out"
}

git_bisect_finds_the_commit() {
	needs git
	record good
	osgauge=$PWD/scripts/osgauge
	export HOME="$T" GIT_CONFIG_NOSYSTEM=1
	unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE XDG_CONFIG_HOME
	git init -q "$T/toy" && cd "$T/toy" || return
	git config user.name test && git config user.email test@example.invalid
	for n in 1 2 3 4 5 6 7 8 9; do
		case $n in
		5) record toy/run label=run "seed=1$n" drift=1.3 ;;
		[789]) record toy/run label=run "seed=1$n" a=1.2 ;;
		*) record toy/run label=run "seed=1$n" ;;
		esac
		git add run && git commit -qm "change $n" || return
	done
	git bisect start HEAD HEAD~8
	expect_status 0 git bisect run "$osgauge" compare --check --only p/a "$T/good" -- run
	git bisect log >"$T/log"
	has "$T/log" '^# skip: .* change 5$'
	has "$T/log" '^# first .*bad.* commit: .* change 7$'
}

bookkeeping_and_other_sizes_stay_out_of_the_way() {
	record old
	record full seed=2
	sed '$d' "$T/full" >"$T/new"
	awk 'BEGIN { for (k = 1; k <= 30; k++) {
		print "metric q/size=" k " ns lower detail size 1 Calls | q"
		print "metric n/size=" k " count none detail size 1 Calls | n"
		print "value 1 q/size=" k " 5 -\nvalue 1 n/size=" k " 5 -"
	} print "end complete 1" }' >>"$T/new"
	expect_status 0 compare "$T/old" "$T/new"
	has "$T/out" ' 2 same, 30 missing$'
	has "$T/out" '^Missing from old: q/.* and 27 more$'
	verdict n/size=7 missing "$T/old" "$T/new"
}

run_tests cpus_that_a_host_has_moved_earn_no_verdict \
	bookkeeping_and_other_sizes_stay_out_of_the_way \
	a_slowdown_is_named_and_the_rest_is_the_same drift_is_not_blamed \
	a_busy_side_is_not_blamed two_speeds_widen_a_row_but_change_no_number \
	stolen_time_is_not_blamed \
	few_rounds_are_never_the_same boots_are_the_units_of_evidence \
	pairs_find_three_percent two_dashes_force_two_sides \
	check_tells_errors_from_verdicts \
	simulations_seldom_raise_an_alarm git_bisect_finds_the_commit
