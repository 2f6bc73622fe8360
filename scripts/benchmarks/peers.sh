#!/bin/sh
# Usage: peers.sh [kernel|memory|cpu|disk|latency|libc]...
# Each probe beside its twin, in alternation; versus in common.sh explains the columns.
#   kernel   perf bench         memory   likwid-bench, perf bench and sysbench
#   cpu      sysbench           disk     sysbench and fio, in OSGAUGE_SCRATCH or /var/tmp
#   latency  cyclictest and sockperf    libc     the plain loops of libc_loops.c
# Each peer runs for about a second, which is less than its own default.
# TITLES, a regular expression, chooses rows; PAIRS is the number of tries.
: "${PAIRS:=7}" "${PORT:=27399}"
. scripts/benchmarks/common.sh
BIN=$(cd "$BIN" && pwd)

# perf_ns CPUS ARGUMENT...
perf_ns() {
	cpus=$1
	shift
	taskset -c "$cpus" perf bench "$@" | awk '/usecs\/op/ { print $1 * 1000 }'
}

perf_message_ns() {
	perf bench sched messaging -g 2 -l 200 | awk '/Total time/ { print $3 * 1e9 / (2 * 400 * 200) }'
}

kernel() {
	needs perf taskset
	versus 'null call, ns' 'ours lat_syscall --cpus 1 null' 'perf_ns 1 syscall basic -l 2000000'
	versus 'pipe, one CPU, ns' 'ours lat_pipe --cpus 1' 'perf_ns 1 sched pipe -l 100000'
	versus 'pipe, unpinned, ns' 'ours lat_pipe cpus=any' 'perf_ns 0-4095 sched pipe -l 50000'
	versus 'group message, ns' 'ours sched_groups groups=2' perf_message_ns
}

# likwid KERNEL BYTES THREADS: it counts a copied byte twice, and its size is that of
# all threads' buffers together.
likwid() {
	buffers=1 vector=sse
	case $1 in copy*) buffers=2 ;; esac
	grep -qw avx /proc/cpuinfo && vector=avx
	grep -qw avx512f /proc/cpuinfo && vector=avx512
	likwid-bench -t "$1_$vector" -w "S0:$(($2 * buffers * $3))B:$3" \
		-i $((8000000000 / buffers / ($2 + $2 * ($2 > 4000000) * 2) + 1)) 2>/dev/null |
		awk -v buffers="$buffers" '/^MByte\/s/ { print $2 / buffers }'
}

# Its GB is 2^30 bytes.
perf_rate() {
	perf bench mem "$1" -f default -s 128MB -l 30 | awk '/GB\/sec/ { print $1 * 1073.74 }'
}

sysbench_memory() {
	sysbench memory --time=1 --memory-oper="$1" --memory-scope=local run |
		awk -F '[( ]+' '/MiB\/sec/ { print $4 * 1.048576 }'
}

memory() {
	needs likwid-bench perf sysbench
	for bytes in 16384 134217728; do
		for kind in rd:load wr:store cp:copy; do
			versus "${kind%:*} $((bytes / 1024))k, MB/s" "ours bw_mem --cpus 0 $bytes ${kind%:*}" \
				"likwid ${kind#*:} $bytes 1"
		done
	done
	versus 'wr_nt, MB/s' "ours bw_mem --cpus 0 $bytes wr_nt" "likwid store_mem $bytes 1"
	versus 'rd, 2 threads, MB/s' "ours bw_mem -P 2 $bytes rd" "likwid load $bytes 2"
	versus 'memcpy, MB/s' 'ours bw_mem 128m bcopy' 'perf_rate memcpy'
	versus 'memset, MB/s' 'ours bw_mem 128m bzero' 'perf_rate memset'
	versus '1k blocks, MB/s' 'ours mem_blocks write threads=1 scope=private' \
		'sysbench_memory write'
}

sysbench_primes() {
	sysbench cpu --time=1 --cpu-max-prime=20000 run | awk '/events per second/ { print $4 }'
}

cpu() {
	needs sysbench
	versus 'primes/s' 'ours cpu_prime threads=1' sysbench_primes
}

evict() {
	for file in test_file.*; do
		dd if="$file" iflag=nocache count=0 status=none
	done
}

# sysbench_rate FILES SIZE OPTION...: reads and writes a second, on fresh files.
sysbench_rate() {
	layout="fileio --file-num=$1 --file-total-size=$2 --rand-type=uniform"
	shift 2
	# shellcheck disable=SC2086 # several words
	sysbench $layout prepare >/dev/null && $before_run &&
		sysbench $layout "$@" run | awk '/^ *(reads|writes)\/s:/ { rate += $2 } END { print rate }'
	rm -f test_file.*
}

# fio_figure FIELD OPTION...: from its terse line, on a new file.
fio_figure() {
	field=$1
	shift
	# Our buffers are aligned. Into fio's, which are not, the kernel can copy slowly.
	set -- --name=job --filename=fio.data --fallocate=none --iomem_align=4096 --minimal "$@"
	# A cold read: fio would time its own eviction, and in a guest the first read
	# of its file also pays for new host pages.
	if [ "$field" = 7 ]; then
		fio "$@" >/dev/null
		dd if=fio.data iflag=nocache count=0 status=none
	fi
	fio "$@" |
		awk -F ';' -v field="$field" '{ print $field * (field == 8 ? 1 : 0.001024) }'
	rm -f fio.data
}

disk() (
	needs sysbench fio
	work=${OSGAUGE_SCRATCH:-/var/tmp}/osgauge-peers.$$
	mkdir "$work" && cd "$work" || exit 1
	trap 'rm -rf "$work"' EXIT
	trap 'exit 130' HUP INT TERM

	# sysbench counts each fsync as an event: 8 for every 100 requests.
	random='threads=16 size=256m files=8 requests=8000'
	before_run=evict
	versus 'random mix, requests/s' "ours io_random mixed $random" \
		'sysbench_rate 8 256M --threads=16 --file-test-mode=rndrw --events=8640 --time=0'
	versus 'random read, requests/s' "ours io_random read $random" \
		'sysbench_rate 8 256M --threads=16 --file-test-mode=rndrd --events=8000 --time=0'
	versus 'block write, MB/s' 'ours io_phases write size=256m' \
		'fio_figure 48 --rw=write --bs=8k --size=256m --end_fsync=1'
	versus 'cold block read, MB/s' 'ours io_phases read size=256m' \
		'fio_figure 7 --rw=read --bs=8k --size=256m --invalidate=0 --fadvise_hint=0'
	versus 'the same by 1m, MB/s' 'ours io_phases read size=256m block=1m' \
		'fio_figure 7 --rw=read --bs=1m --size=256m --invalidate=0 --fadvise_hint=0'

	cached='ours io_random cached threads=1 size=32m files=1 block=4k'
	before_run=:
	versus 'cached 4k reads/s, sysbench' "$cached" \
		'sysbench_rate 1 32M --file-test-mode=rndrd --file-block-size=4K --time=1'
	versus 'cached 4k reads/s, fio' "$cached" \
		'fio_figure 8 --rw=randread --bs=4k --size=32m --invalidate=0 --pre_read=1 --time_based --runtime=1 --norandommap'
)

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

latency() {
	needs cyclictest sockperf taskset
	versus 'wake-up median, ns' 'ours lat_wakeup --cpus 1 idle' cyclictest_ns
	versus 'UDP round trip, ns' 'ours lat_udp --cpus 1 -m 14' sockperf_ns
	versus 'TCP round trip, ns' 'ours lat_tcp --cpus 1 -m 14' 'sockperf_ns --tcp'
}

libc() {
	needs cc taskset
	cc -O2 -fno-builtin -o "$BIN/obj/libc_loops" scripts/benchmarks/libc_loops.c || exit
	loop="taskset -c 1 '$BIN/obj/libc_loops'"
	versus 'calloc of 4k, ns' 'ours lat_malloc --cpus 1 calloc 4k' "$loop calloc"
	versus 'malloc + fill of 256k, ns' 'ours lat_malloc --cpus 1 large 256k' "$loop large"
	versus 'strlen to 1k, ns' 'ours lat_string --cpus 1 strlen 1k' "$loop strlen"
	versus 'memcpy to 1k, ns' 'ours lat_string --cpus 1 memcpy 1k' "$loop memcpy"
}

[ $# -gt 0 ] || set -- kernel memory cpu disk latency libc
for group; do
	case $group in
	kernel) kernel ;;
	memory) memory ;;
	cpu) cpu ;;
	disk) disk ;;
	latency) latency ;;
	libc) libc ;;
	*) echo 'usage: peers.sh [kernel|memory|cpu|disk|latency|libc]...' >&2 && exit 2 ;;
	esac
done
