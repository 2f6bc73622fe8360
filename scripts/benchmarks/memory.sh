#!/bin/sh
# bw_mem beside likwid-bench, and the cache levels. Usage: memory.sh [KIND...]
: "${PAIRS:=5}"
. scripts/benchmarks/common.sh
needs likwid-bench time

vector=sse
grep -qw avx /proc/cpuinfo && vector=avx
grep -qw avx512f /proc/cpuinfo && vector=avx512

# peer KERNEL BYTES THREADS: MB/s over some 4 GB. It counts a copied byte
# twice, and its size is that of all threads' buffers together.
peer() {
	buffers=1
	case $1 in copy*) buffers=2 ;; esac
	likwid-bench -t "$1" -w "S0:$(($2 * buffers * $3))B:$3" \
		-i $((4000000000 / buffers / ($2 + $2 * ($2 > 4000000) * 2) + 1)) 2>/dev/null |
		awk -v buffers="$buffers" '/^MByte\/s/ { print $2 / buffers }'
}

bytes_of() {
	"$BIN/bw_mem" --list rd "size=$1" | sed 's/.*size=//; s/ .*//' |
		awk '{ print $1 * (/k/ ? 2^10 : /m/ ? 2^20 : 2^30) }'
}

[ $# -gt 0 ] || set -- rd:load wr:store cp:copy wr_nt:store_mem cp_nt:copy_mem levels
for kind; do
	[ "$kind" != levels ] || continue
	for level in L1 L2 MEM; do
		case $kind:$level in *_nt:*:L?) continue ;; esac
		bytes=$(bytes_of $level)
		versus "${kind%:*} $level, 1 thread" "ours bw_mem --cpus 0 $bytes ${kind%:*}" \
			"peer ${kind#*:}_$vector $bytes 1"
		versus "${kind%:*} $level, 2 threads" "ours bw_mem -P 2 $bytes ${kind%:*}" \
			"peer ${kind#*:}_$vector $bytes 2"
	done
done

case " $* " in *' levels '*) ;; *) exit 0 ;; esac
for figure in l1/stat=cycles l1/stat=size l2/stat=size; do
	printf '%-32s' "$figure"
	for _ in 1 2 3 4 5 6 7 8 9 10; do
		"$BIN/lat_mem_rd" --tsv "${figure%/*}" | awk -v name="lat_mem_rd/$figure" \
			'$1 == name { printf($2 < 99 ? " %.2f" : " %dk", $2 < 99 ? $2 : $2 / 1024) }'
	done
	echo
done
cost 'dense curve, normal pages' "$BIN/lat_mem_rd" random pages=normal size=512..MEM+
cost 'every default point' "$BIN/lat_mem_rd"
