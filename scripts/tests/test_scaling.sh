#!/bin/sh
# Lists of copies, threads, counters and --for.
. scripts/tests/common.sh
specimen=$BIN/tests/specimen

a_list_of_copies_gives_rates_and_efficiency() {
	expect_status 0 "$specimen" --tsv slowing -P 1,2,4
	has "$T/out" '^specimen/slowing/copies=1/stat=rate.1000000.ops/s$'
	has "$T/out" '^specimen/slowing/copies=4.2500.00.ns$'
	has "$T/out" '^specimen/slowing/copies=4/stat=rate.1600000.ops/s$'
	has "$T/out" '^specimen/slowing/copies=4/stat=efficiency.40.0000.%$'
	lacks "$T/out" 'copies=1/stat=efficiency'
}

threads_share_a_process_where_the_case_allows() {
	expect_status 0 "$specimen" --tsv slowing -P 3 --threads
	has "$T/out" '^specimen/slowing/copies=3/as=threads.2000.00.ns$'
	[ "$(sort -u "$T/err" | wc -l)" -eq 1 ] || fail "$(cat "$T/err")"
	expect_status 0 "$specimen" slowing -P 3
	[ "$(sort -u "$T/err" | wc -l)" -eq 3 ] || fail "$(cat "$T/err")"
	expect_status 2 "$BIN/lat_pipe" --threads
	has "$T/err" 'cannot run as threads'
	for command in 'lat_syscall open' 'lat_mmap 64k' 'lat_pagefault anon' 'lat_mprotect 4k'; do
		# shellcheck disable=SC2086 # several words
		expect_status 0 "$BIN"/$command -N 1 -P 2 --threads
	done
}

blocks_must_really_be_freed_by_another_thread() {
	expect_status 0 "$BIN/lat_parallel" -N 1 -P 2 remote
	expect_status 77 "$BIN/lat_parallel" -N 1 -P 2 remote as=processes
	expect_status 77 "$BIN/lat_parallel" -N 1 -P 1 remote
	has "$T/err" 'needs two or more threads'
}

the_plan_has_two_counts_however_many_cpus() {
	"$BIN/lat_syscall" --plan | grep 'null/copies' >"$T/jobs"
	has "$T/jobs" '^job slow [0-9]+ [^ ]*/copies=1( [^ ]*/copies=[0-9]+)?$'
}

counters_count_what_the_probe_claims() {
	expect_status 0 "$BIN/lat_pagefault" --tsv --counters anon
	awk '/stat=faults/ { seen = $2 } END { exit !(seen > 0.95 && seen < 1.3) }' "$T/out" ||
		fail "$(cat "$T/out")"
	cat "$T/out" "$T/err" >"$T/both"
	has "$T/both" 'stat=instructions(.[0-9]|: skipped)'
	expect_status 0 "$BIN/lat_ctx" --tsv --counters 2
	has "$T/out" stat=switches
	# Its figure is per switch, and every other switch is the second party's.
	"$BIN/lat_yield" --tsv --counters switch >"$T/out"
	case $? in 0) ;; 77) return 0 ;; *) fail 'lat_yield failed' ;; esac
	awk '/stat=switches/ { seen = $2 } END { exit !(seen > 0 && seen < 0.8) }' "$T/out" ||
		fail "$(cat "$T/out")"
}

a_case_keeps_running_for_a_profiler() {
	start=$(date +%s)
	expect_status 0 "$BIN/lat_syscall" --tsv --for 2 null
	[ $(($(date +%s) - start)) -ge 2 ] || fail 'it ended early'
	has "$T/err" 'process [0-9]+ runs for 2 s'
}

a_percentile_needs_its_samples() {
	expect_status 0 "$BIN/lat_wakeup" --tsv idle samples=1000
	has "$T/out" 'stat=p99[^9]'
	has "$T/err" 'stat=p999: skipped: needs ten samples'
}

semaphores_are_removed() {
	needs ipcs
	unshare -ri true 2>/dev/null || skip 'needs unshare -ri'
	# shellcheck disable=SC2016 # the inner shell expands it
	expect_status 0 unshare -ri sh -c '"$1" -N 1 -P 2 && ipcs -s' sh "$BIN/lat_sem"
	lacks "$T/out" '^0x'
}

run_tests a_list_of_copies_gives_rates_and_efficiency \
	threads_share_a_process_where_the_case_allows the_plan_has_two_counts_however_many_cpus \
	blocks_must_really_be_freed_by_another_thread \
	counters_count_what_the_probe_claims a_case_keeps_running_for_a_profiler \
	a_percentile_needs_its_samples semaphores_are_removed
