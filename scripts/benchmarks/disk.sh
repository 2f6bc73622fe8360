#!/bin/sh
# The disk probes beside sysbench and fio, in OSGAUGE_SCRATCH or /var/tmp.
: "${PAIRS:=7}"
. scripts/benchmarks/common.sh
needs sysbench fio

BIN=$(cd "$BIN" && pwd)
work=${OSGAUGE_SCRATCH:-/var/tmp}/osgauge-peers.$$
mkdir "$work" && cd "$work" || exit 1
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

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

cached='ours io_random cached threads=1 size=32m files=1 block=4k ms=1000'
before_run=:
versus 'cached 4k reads/s, sysbench' "$cached" \
	'sysbench_rate 1 32M --file-test-mode=rndrd --file-block-size=4K --time=1'
versus 'cached 4k reads/s, fio' "$cached" \
	'fio_figure 8 --rw=randread --bs=4k --size=32m --invalidate=0 --pre_read=1 --time_based --runtime=1 --norandommap'
