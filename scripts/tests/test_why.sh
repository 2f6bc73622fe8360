#!/bin/sh
# Counters and profiles: what is stored, and what the reports make of fixed data.
# shellcheck disable=SC2016 # code for the fake probes
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# record NAME UNIT VALUE COUNTERS [FUNCTION...]: a function is "COST WHERE NAME".
record() {
	name=$1 unit=$2 value=$3 counters=$4 better=lower cost=$3
	shift 4
	[ "$unit" != MB/s ] || better=higher cost=$((1000000000 / value))
	{
		printf '%s\n' 'osgauge-results 1' "env label $name" \
			"metric p/a $unit $better headline - 1 Calls | call"
		for round in 1 2 3 4 5 6 7 8 9; do
			echo "value $round p/a $value.0$round -"
			echo "counters p/a ${units:-10000} $counters"
		done
		[ $# -eq 0 ] || echo "samples p/a $cost 8000 5 clock"
		for function; do
			echo "function p/a ${function%% *} 1 ${function#* }"
		done
		echo "${limit:+unsampled p/a $limit}"
		echo 'end complete 1'
	} >"$T/$name"
}

compare() {
	expect_status 0 "$osgauge" compare "$@" "$T/old" "$T/new"
	[ $# -gt 0 ] || LC_ALL=C lacks "$T/out" '.{73}|[^ -~]| $'
}

the_parts_add_up() {
	record old ns 400 '' '200 kernel same' '150 kernel lookup' '50 kernel steady'
	record new ns 600 '' '202 kernel same' '190 kernel lookup' '155 kernel check' \
		'50 kernel steady'
	compare
	has "$T/out" '^    check \+155, lookup \+40, rest \+5 ns$'
	has "$T/out" 'inlining'
}

a_bandwidth_is_explained_by_the_mb() {
	record old MB/s 10000 '' '90000 kernel copy'
	record new MB/s 5000 '' '90000 kernel copy' '99000 user libslow.so'
	compare
	has "$T/out" '^    libslow.so \(user\) \+99.0, rest \+1.0 us a MB$'
}

only_counters_that_moved_are_named() {
	record old ns 400 'system_ns=300 user_ns=100 faults=0.002 switches=1 all.softirqs=0.4 cycles=9'
	record new ns 800 'system_ns=700 user_ns=100 faults=1 switches=1.01 all.softirqs=0.8 major_faults=0.0002 all.tlb_shootdowns=2'
	compare --all
	tr -s '\n ' '  ' <"$T/out" >"$T/flat"
	has "$T/flat" 'page faults 0 -> 1, machine-wide TLB shootdowns 0 -> 2'
	lacks "$T/out" 'time|switches|softirqs|major|cycles'
}

time_is_split_only_over_several_ticks() {
	for units in 10000 1000000; do
		record old ns 400 'system_ns=300 user_ns=100'
		record new ns 800 'system_ns=700 user_ns=100'
		compare
		[ $units -gt 10000 ] || lacks "$T/out" 'system time'
	done
	has "$T/out" '^    system time 300 -> 700 ns$'
}

an_unchanged_row_is_not_explained() {
	record old ns 400 faults=1 '400 kernel one'
	record new ns 400 faults=2 '400 kernel other'
	compare
	lacks "$T/out" 'faults|other'
}

what_one_side_could_not_see_is_not_new() {
	limit='no kernel functions: they need root' record old ns 400 '' '50 user libc.so'
	limit='' record new ns 600 '' '350 kernel lookup' '250 user libc.so'
	compare
	has "$T/out" ' libc.so \(user\) \+200 ns$'
	has "$T/out" '^p/a: no kernel functions: they need root$'
	lacks "$T/out" lookup
}

a_summary_with_profiles_reads_back() {
	record old ns 400 '' '399.5 kernel lookup' '0.5 kernel rare'
	sed 's|^metric p/a .*|metric p/a ns lower headline - 1 System calls \| null call (getppid)|
		s|p/a|lat_syscall/null|' "$T/old" >"$T/known"
	"$osgauge" summary --all "$T/known" >"$T/mail"
	has "$T/mail" ' rare$'
	expect_status 0 "$osgauge" export --format tsv "$T/mail"
	has "$T/out" 'lat_syscall/null.*400$'
	lacks "$T/err" .
}

names_stay_text() {
	long='<b>|*x*_a_name_that_goes_on_and_on_and_on_and_on_and_on_and_on_and_on'
	record old ns 400 '' '400 kernel one'
	record new ns 600 '' '400 kernel one' "200 kernel $long"
	compare
	has "$T/out" ' <b>\|\*x\*_a_name.*\.\.\. \+200 ns$'
	compare --markdown
	has "$T/out" '\\<b\\>\\\|\\\*x'
	expect_status 0 "$osgauge" summary --all "$T/new"
	has "$T/out" '^ +400 +67%  one$'
	lacks "$T/out" '.{73}'
}

damaged_lines_are_refused() {
	for line in 'counters p/a 5 faults' 'function p/a 1 1 kernel one' 'samples p/a 0 1 1 clock'; do
		record old ns 400 ''
		sed "s|^end|$line\\
end|" "$T/old" >"$T/bad"
		expect_status 1 "$osgauge" summary "$T/bad"
		has "$T/err" "bad:[0-9]+: .*${line%% *}"
	done
}

a_probe_counts_for_each_operation() {
	! sanitized || skip 'a sanitizer has faults of its own'
	expect_status 0 "$BIN/lat_pagefault" --record 1 lat_pagefault/anon
	has "$T/out" '^counters lat_pagefault/anon [0-9.e+]+ (.* )?faults=(0\.99[0-9]*|1|1\.00[0-9])( |$)'
	expect_status 0 "$BIN/lat_pagefault" --record 40 lat_pagefault/anon
	lacks "$T/out" '^counters [^ ]+ [^ ]+$'
}

work_on_two_cpus_gets_their_distance() {
	"$BIN/lat_pipe" --record 1 lat_pipe/rtt/cpus=core >"$T/out" || skip 'needs two cores'
	has "$T/out" '^value .* distance=[1-9][0-9]*$'
	expect_status 0 "$BIN/lat_pipe" --record 1 lat_pipe/rtt/cpus=same
	lacks "$T/out" distance
}

a_probe_profiles_or_says_why_not() {
	"$BIN/lat_syscall" --why --record 1 lat_syscall/null >"$T/out"
	grep -q '^samples' "$T/out" || {
		has "$T/out" '^unsampled lat_syscall/null no profile: .*needs'
		skip 'sampling is not allowed here'
	}
	has "$T/out" '^function lat_syscall/null [0-9.e+-]+ [0-9.e+-]+ user .'
	lacks "$T/out" '^value|ffffff'
	expect_status 77 "$BIN/mhz" --why
	has "$T/err" 'no profile: its figure is not the cost of an operation'
}

# A fake whose row one/a is slower under SLOW, and which can profile only that.
a_pinned_case_is_sampled_on_its_own_cpu() {
	needs_tracing
	strace -f -v -qq -o "$T/calls" -e trace=perf_event_open "$BIN/lat_proc" --why procedure \
		>/dev/null 2>&1
	grep -q ') = [0-9]' "$T/calls" || skip 'cannot sample'
	has "$T/calls" 'exclude_guest=1'
	[ "$(sed -n 's/.*}, 0, \([0-9]*\), -1.*/\1/p' "$T/calls" | sort -u | wc -l)" -eq 1 ] ||
		fail "$(cat "$T/calls")"
}

profiling_fakes() {
	usual_fakes
	mv "$T/probes/one" "$T/one"
	cat >"$T/probes/one" <<'END'
#!/bin/sh
if [ "$1" != --why ]; then
	"$T/one" "$@" | sed "/^value .* one.a/s/100/${SLOW:-100}/"
elif echo "why $6" >>"$T/calls" && [ "$6" = one/a ]; then
	echo "samples $6 ${SLOW:-100} 5000 5 clock"
	echo "function $6 ${SLOW:-100} 1 kernel work"
else
	echo 'unknown option' >&2
	exit 2
fi
END
	chmod +x "$T/probes/one"
}

ab_profiles_only_the_changed_rows_and_last() {
	profiling_fakes
	expect_status 0 "$osgauge" ab '' 'env SLOW=150' ROUNDS=8 ONLY=one WHY=yes
	has "$T/out" ' work \+50.0 ns$'
	count 2 '^why' "$T/calls"
	[ "$(tail -n 2 "$T/calls" | sort -u)" = 'why one/a' ] || fail 'not last'
}

a_missing_profile_fails_no_run() {
	profiling_fakes
	run 0 ROUNDS=1 ONLY=one WHY=yes
	count 1 '^function one/a '
	count 1 '^unsampled one/b no profile: .*unknown option'
	run 2 WHY=perhaps
	has "$T/err" 'WHY=perhaps: expected yes or no'
}

run_tests work_on_two_cpus_gets_their_distance \
	the_parts_add_up a_bandwidth_is_explained_by_the_mb \
	time_is_split_only_over_several_ticks a_summary_with_profiles_reads_back \
	only_counters_that_moved_are_named an_unchanged_row_is_not_explained \
	what_one_side_could_not_see_is_not_new names_stay_text damaged_lines_are_refused \
	a_probe_counts_for_each_operation a_probe_profiles_or_says_why_not \
	a_pinned_case_is_sampled_on_its_own_cpu \
	ab_profiles_only_the_changed_rows_and_last a_missing_profile_fails_no_run
