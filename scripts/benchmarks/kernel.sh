#!/bin/sh
# The scheduler and socket probes beside perf bench, cyclictest and sockperf.
: "${PAIRS:=7}" "${PORT:=27399}"
. scripts/benchmarks/common.sh
needs perf cyclictest sockperf taskset

perf_message_ns() {
	perf bench sched messaging -g 2 -l 200 | awk '/Total time/ { print $3 * 1e9 / (2 * 400 * 200) }'
}

# The median of its histogram. Its own timer slack is taken away, as ours is.
cyclictest_ns() {
	sh -c 'echo 1 >/proc/self/timerslack_ns
		cyclictest -q -a 1 -i 100 -l 10000 -N -h 100000 --policy=other --default-system
		exit' 2>/dev/null |
		awk '/^[0-9]/ && (seen += $2) >= 5000 { print $1 + 0; exit }'
}

# sockperf_ns [--tcp]: the mean round trip, with both ends on one CPU.
sockperf_ns() {
	taskset -c 1 sockperf server -i 127.0.0.1 -p "$PORT" "$@" >/dev/null 2>&1 &
	server=$!
	sleep 1
	taskset -c 1 sockperf ping-pong -i 127.0.0.1 -p "$PORT" -m 14 -t 1 --full-rtt "$@" 2>&1 |
		awk '/Summary: Round trip is/ { print $(NF - 1) * 1000 }'
	kill "$server"
	wait "$server" 2>/dev/null
}

versus 'group message, ns' 'ours sched_groups groups=2 loops=200' perf_message_ns
versus 'pipe, unpinned, ns' 'ours lat_pipe cpus=any' \
	"perf bench sched pipe -l 10000 | awk '/usecs.op/ { print \$1 * 1000 }'"
versus 'wake-up median, ns' 'ours lat_wakeup --cpus 1 idle' cyclictest_ns
PAIRS=5
versus 'UDP round trip, ns' 'ours lat_udp --cpus 1 -m 14 -N 40' sockperf_ns
versus 'TCP round trip, ns' 'ours lat_tcp --cpus 1 -m 14 -N 40' 'sockperf_ns --tcp'
