#!/bin/sh
# On unusual systems a figure keeps to its name, and what cannot be done is a skip.
# shellcheck disable=SC2016 # inner shells expand these
. scripts/tests/common.sh

needs_stand_in() {
	! sanitized || skip 'a sanitizer must be the first library'
	# shellcheck disable=SC2086 # CC may be several words
	${CC:-cc} -shared -fPIC -o "$T/other.so" lib/tests/preload/other_system.c -ldl ||
		skip 'needs Linux and glibc'
	like kernel=imitated "$BIN/tools/env" / | grep -q imitated || skip 'needs a dynamic build'
}

# like HOW COMMAND...
like() {
	how=$1
	shift
	IMITATE=$how LD_PRELOAD=$T/other.so "$@"
}

needs_disk() {
	"$BIN/lmdd" read move=1m bs=64k >/dev/null 2>&1 || skip 'needs a scratch disk'
}

needs_huge_pages() {
	"$BIN/lat_pagefault" -N 1 huge >/dev/null 2>&1 || skip 'needs huge pages'
}

needs_namespaces() {
	unshare -rmn true 2>/dev/null || skip 'needs unshare -rmn'
}

# skips REASON COMMAND...
skips() {
	reason=$1
	shift
	expect_status 77 "$@"
	has "$T/err" "skipped: .*$reason"
}

# on_overlay tmpfs|disk COMMAND...: as in a container, the layers cannot be seen.
on_overlay() {
	layers=$(mktemp -d "$T/layers.XXXXXX")
	mkdir -p "$T/overlay"
	OSGAUGE_SCRATCH=$T/overlay unshare -rm sh -c '
		[ "$1" = disk ] || mount -t tmpfs none "$0" || exit
		mkdir "$0/lower" "$0/upper" "$0/work" &&
			mount -t overlay -o "lowerdir=$0/lower,upperdir=$0/upper,workdir=$0/work" \
				none "$OSGAUGE_SCRATCH" &&
			mount -t tmpfs none "$0" && shift && "$@"
		status=$?
		[ -z "$(ls -A "$OSGAUGE_SCRATCH")" ] || exit 99
		exit $status' "$layers" "$@"
}

an_overlay_on_tmpfs_is_no_disk() {
	needs_namespaces
	on_overlay tmpfs true || skip 'cannot mount an overlay'
	for command in lat_fsync 'io_phases write' 'io_matrix write' io_clients 'lmdd write'; do
		# shellcheck disable=SC2086 # several words
		skips 'in memory' on_overlay tmpfs "$BIN"/$command
	done
	expect_status 0 on_overlay tmpfs sh scripts/osgauge env
	has "$T/out" 'scratch in memory'
}

an_overlay_on_a_disk_is_one() {
	needs_namespaces
	needs_disk
	on_overlay disk true || skip 'cannot mount an overlay'
	expect_status 0 on_overlay disk "$BIN/lmdd" read move=1m bs=64k
}

cold_means_that_the_whole_pass_was_read() {
	needs_stand_in
	needs_disk
	for command in 'lat_paging forward' 'lat_pagefault disk' 'lmdd read move=1m' \
		'io_random read size=32m files=2'; do
		# shellcheck disable=SC2086 # several words
		{
			expect_status 0 like evicts_by_msync "$BIN"/$command
			skips 'read too little' like second_cache "$BIN"/$command
			skips 'no I/O accounting' like no_accounting "$BIN"/$command
			posix_back_end || skips 'ZFS.*ARC' like zfs "$BIN"/$command
		}
	done
}

a_coarse_clock_bounds_or_skips() {
	needs_stand_in
	expect_status 0 like coarse_clock=1 "$BIN/mem_blocks" --record 1 --profile quick mem_blocks/read/ms=50
	has "$T/out" 'stat=min 2000000 .*bound'
	skips 'too coarse' like coarse_clock=100 "$BIN/lmdd" count=1
	expect_status 0 like coarse_clock=1 "$BIN/lat_wakeup" idle samples=20
	expect_status 0 like coarse_clock=1 "$BIN/lat_fs" --record 1 --profile quick lat_fs/create/size=0k
}

the_kernels_revision_is_kept_and_paths_are_not() {
	needs_stand_in
	while IFS='|' read -r version wanted; do
		expect_status 0 like "kernel=$version" "$BIN/tools/env" /
		grep -Fqx "env kernel $wanted" "$T/out" || fail "$(grep 'env kernel' "$T/out")"
	done <<-EOF
		FreeBSD releng/14.1-n267679-10e31f0946d8 GENERIC|FreeBSD releng/14.1-n267679-10e31f0946d8 GENERIC
		#0 stable/13-n25-ab12cd34-dirty: me@box:/usr/obj/X|#0 stable/13-n25-ab12cd34-dirty: ...
		#1 joe/fix-n271234-0123456789ab: Mon|#1 ...-n271234-0123456789ab: Mon
		2023; root:xnu-8796.141.3~6/RELEASE_ARM64_T6000|2023; root:xnu-8796.141.3~6/RELEASE_ARM64_T6000
		#2 /home/joe-n1-0123456789ab joe/tree stable/1/joe|#2 ... ... ...
	EOF
}

timer_slack_is_stated() {
	[ -w /proc/self/timerslack_ns ] || skip 'needs Linux'
	expect_status 0 sh -c 'echo 12345 >/proc/self/timerslack_ns && exec "$0" /' "$BIN/tools/env"
	has "$T/out" '^env timer_slack 12345 ns$'
}

huge_pages_are_not_called_normal() {
	needs_stand_in
	needs_huge_pages
	for command in 'lat_mem_rd random pages=normal size=16m' 'lat_proc fork_large size=16m' 'tlb size=16m'; do
		# shellcheck disable=SC2086 # several words
		skips 'huge pages unasked' like superpages "$BIN"/$command
	done
}

# On a kernel with larger pages, the usual size too is less than one huge page.
a_huge_fault_is_shared_by_all_of_its_pages() {
	! sanitized || skip 'a sanitizer has faults of its own'
	needs_huge_pages
	pages=$(($(cat /sys/kernel/mm/transparent_hugepage/hpage_pmd_size) / $(getconf PAGESIZE)))
	expect_status 0 "$BIN/lat_pagefault" --tsv huge size=256k
	awk -v pages="$pages" '$1 ~ /stat=page$/ { page = $2 } $1 ~ /256k$/ { fault = $2 }
		END { exit !(fault / page > 0.9 * pages && fault / page < 1.1 * pages) }' "$T/out" ||
		fail "$(cat "$T/out")"
}

noexec_scratch_skips_the_compiler() {
	needs_namespaces
	needs cc
	skips noexec unshare -rm sh -c 'mount -t tmpfs -o noexec none "$OSGAUGE_SCRATCH" &&
		exec "$0" compile' "$BIN/lat_cmd"
}

no_loopback_skips_the_network() {
	needs_namespaces
	for command in 'lat_select tcp' lat_tcp lat_udp lat_rpc lat_connect bw_tcp 'cpu_recv packets'; do
		# shellcheck disable=SC2086 # several words
		skips 'no loopback' unshare -rn "$BIN"/$command
	done
}

no_locked_memory_skips_io_uring() {
	needs strace
	! sanitized || skip 'a sanitizer cannot be traced'
	"$BIN/lat_uring" -N 1 nop >/dev/null 2>&1 || skip 'needs io_uring'
	strace -qq -o /dev/null true || skip 'cannot trace'
	skips 'ulimit -l' strace -f -qq -o /dev/null -e trace=io_uring_setup \
		-e inject=io_uring_setup:error=ENOMEM "$BIN/lat_uring" nop
}

part_of_a_sector_skips_direct_io() {
	needs_stand_in
	needs_disk
	"$BIN/lmdd" read direct=1 bs=4k move=64k >/dev/null 2>&1 || skip 'needs direct I/O'
	expect_status 0 like 4k_sectors "$BIN/lmdd" read direct=1 bs=4k move=64k
	for command in 'lmdd read bs=512 move=64k' 'lmdd write bs=512 move=64k' \
		'lmdd read bs=512 move=64k rand=64k' 'io_random read size=1m block=512'; do
		# shellcheck disable=SC2086 # several words
		skips 'whole sectors' like 4k_sectors "$BIN"/$command direct=1
	done
	skips 'refuses direct I/O' like no_direct "$BIN/lmdd" write direct=1 bs=4k move=64k
	skips 'refuses direct I/O' like no_direct "$BIN/io_random" read direct=1 size=1m
}

socket_buffers_are_as_large_as_allowed() {
	needs_stand_in
	"$BIN/lat_udp" -N 1 size=60000 >/dev/null 2>&1 || skip 'needs large datagrams on loopback'
	expect_status 0 like buffer_cap=233000 "$BIN/lat_udp" -N 1 size=60000
	skips 'socket buffers' like buffer_cap=16000 "$BIN/lat_udp" size=60000
	skips 'socket buffers' like buffer_cap=16000 "$BIN/cpu_recv" packets size=60000
}

# shellcheck disable=SC3045 # every shell that we know has this limit
a_small_stack_is_enough() {
	! sanitized || skip 'a sanitizer needs more stack'
	ulimit -s 128 || skip 'cannot limit the stack'
	for source in bench/*.c; do
		probe=$BIN/$(basename "$source" .c)
		name=$(OSGAUGE_MEMORY=16m OSGAUGE_DISK=16m "$probe" --plan | awk 'NR == 1 { print $4 }')
		case $name in
		'' | cpu_* | lat_wakeup/* | lat_cmd/* | io_* | lmdd/* | mem_blocks/* | sched_* | tlb/*) continue ;; # slow
		esac
		OSGAUGE_MEMORY=16m OSGAUGE_DISK=16m "$probe" --record 1 --profile quick "$name" >"$T/out"
		has "$T/out" '^(value|skip) '
	done
	expect_status 0 sh scripts/osgauge run ONLY=lat_syscall/null ROUNDS=3 "OUT=$T/run.txt"
	results=scripts/tests/release/results.txt
	for command in env list "summary $results" "compare $results -- $T/run.txt" \
		"export --format json $results" "plot $results -o $T/plot.html" "trend $results $T/run.txt"; do
		# shellcheck disable=SC2086 # several words
		expect_status 0 sh scripts/osgauge $command
	done
}

run_tests an_overlay_on_tmpfs_is_no_disk an_overlay_on_a_disk_is_one \
	cold_means_that_the_whole_pass_was_read a_coarse_clock_bounds_or_skips \
	the_kernels_revision_is_kept_and_paths_are_not timer_slack_is_stated \
	huge_pages_are_not_called_normal a_huge_fault_is_shared_by_all_of_its_pages \
	noexec_scratch_skips_the_compiler no_loopback_skips_the_network \
	no_locked_memory_skips_io_uring part_of_a_sector_skips_direct_io \
	socket_buffers_are_as_large_as_allowed a_small_stack_is_enough
