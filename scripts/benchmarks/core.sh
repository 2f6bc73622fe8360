#!/bin/sh
# The core probes beside perf bench, and what the build and one case cost.
. scripts/benchmarks/common.sh
needs perf taskset time

perf_ns() {
	taskset -c 1 perf bench "$@" | awk '/usecs\/op/ { print $1 * 1000 }'
}

versus 'null call, ns' 'ours lat_syscall --cpus 1 null' 'perf_ns syscall basic -l 300000'
versus 'pipe round trip, ns' 'ours lat_pipe --cpus 1' 'perf_ns sched pipe -l 30000'

for case in 'lat_syscall null' lat_pipe 'lat_proc shell' 'lat_ctx -s 0 16' lat_tcp bw_tcp \
	'bw_file_rd 16m io_only'; do
	# shellcheck disable=SC2086 # several words
	cost "$case" "$BIN"/$case
done

build=${TMPDIR:-/tmp}/osgauge-build.$$
cost 'clean build' make O="$build"
make O="$build" clean
