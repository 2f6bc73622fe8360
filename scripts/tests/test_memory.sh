#!/bin/sh
# The memory and paging probes on small machines and odd requests.
. scripts/tests/common.sh

run_memory_probes() {
	expect_status 0 sh scripts/osgauge run PROFILE=quick ROUNDS=1 OUT="$T/run.txt" \
		ONLY='bw_mem lat_mem_rd tlb lat_pagefault bw_file_rd' TIMEOUT=120 "$@"
	lacks "$T/run.txt" '^fail '
	has "$T/run.txt" '^skip lat_mem_rd/memory .*budget'
}

a_small_budget_shrinks_rows_and_calls_no_cache_ram() {
	run_memory_probes MEMORY=8m
	has "$T/run.txt" '^value 1 bw_mem/rd/size=8m '
	has "$T/run.txt" '^value 1 bw_mem/cp/size=4m '
	lacks "$T/run.txt" 'size=(16|32|64|128)m'
	grep -Eq '^env caches .* [0-9]{2,}m$' "$T/run.txt" || return 0
	lacks "$T/run.txt" '\(RAM\)'
}

# shellcheck disable=SC3045 # every shell that we know has ulimit -v
a_run_fits_a_small_address_space() {
	(ulimit -v 65536 && "$BIN/mhz" --version) || skip 'this build needs more address space'
	ulimit -v 65536
	run_memory_probes
}

odd_sizes_and_layouts_are_verified() {
	for case in rd wr rdwr cp cp_scalar bcopy bzero frd; do
		expect_status 0 "$BIN/bw_mem" --tsv -N 1 -W 0 10007 $case unaligned
		has "$T/out" '^bw_mem/[a-z_]+/size=10007/layout=unaligned'
	done
	expect_status 0 "$BIN/bw_mem" -N 1 -W 0 8388617 rd rdwr cp
	expect_status 0 "$BIN/bw_mem" --record 1 bw_mem/cp/size=8k/layout=conflict
	has "$T/out" '^env vector_loop [a-z0-9]+$'
	expect_status 77 "$BIN/bw_mem" 8k wr_nt loop=portable
}

lmbench_strides_and_large_sizes_are_understood() {
	expect_status 0 "$BIN/lat_mem_rd" --list 2 16 256
	has "$T/out" '^lat_mem_rd/stride/stride=256/size=1536k '
	lacks "$T/out" 'size=3m|/random'
	expect_status 0 "$BIN/lat_mem_rd" --list -t 8192 16
	has "$T/out" '^lat_mem_rd/random/pages=normal/size=6g '
}

memory_is_never_called_disk() {
	grep -q '^[^ ]* /dev/shm tmpfs' /proc/mounts 2>/dev/null || skip 'needs a tmpfs'
	for command in 'lat_paging forward' 'lat_pagefault disk'; do
		# shellcheck disable=SC2086 # several words
		expect_status 77 "$BIN"/$command --scratch /dev/shm
		has "$T/err" 'skipped: .*(in memory|stayed in the cache)'
	done
}

# Readings cannot see a neighbour in the shared cache, so they must not vouch for these.
faults_that_fill_the_shared_cache_have_whole_spans_only() {
	l2=$(getconf LEVEL2_CACHE_SIZE 2>/dev/null) l3=$(getconf LEVEL3_CACHE_SIZE 2>/dev/null)
	{ [ "$l2" -lt 4194304 ] && [ "$l3" -gt 0 ]; } 2>/dev/null ||
		skip 'needs an L3, and an L2 under 4m'
	expect_status 0 "$BIN/lat_pagefault" --record 1 anon cow private
	has "$T/out" '^value 1 lat_pagefault/cow '
	lacks "$T/out" ' (calm=|disturbed)'
}

run_tests a_small_budget_shrinks_rows_and_calls_no_cache_ram a_run_fits_a_small_address_space \
	odd_sizes_and_layouts_are_verified lmbench_strides_and_large_sizes_are_understood \
	memory_is_never_called_disk faults_that_fill_the_shared_cache_have_whole_spans_only
