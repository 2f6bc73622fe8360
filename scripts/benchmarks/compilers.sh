#!/bin/sh
# The memory probes from other compilers and flags, each against the default build.
: "${PAIRS:=9}"
. scripts/benchmarks/common.sh
needs gcc clang

other=${TMPDIR:-/tmp}/osgauge-build.$$
trap 'make O="$other" clean' EXIT

for build in 'gcc:-O3 -flto' clang:-O2 'clang:-O3 -flto'; do
	echo "peer: ${build%:*} ${build#*:}"
	make O="$other" CC="${build%:*}" CFLAGS="${build#*:}" 2>/dev/null || exit 1
	for case in 'bw_mem rd size=L1' 'bw_mem wr size=L2' 'bw_mem cp size=L1' \
		'bw_mem cp_scalar size=L1' 'bw_mem rd size=MEM' 'stream triad size=L2' \
		'lat_mem_rd l1' 'lat_mem_rd l2' mhz 'lat_ops int64_mul' 'lat_ops double_div'; do
		case $case in lat_mem_rd* | mhz) batches= ;; *) batches='-N 2' ;; esac
		versus "  $case" "ours $case $batches" "BIN=$other ours $case $batches"
	done
done
