#!/bin/sh
# Usage: guests.sh MODE KERNEL [NEW-KERNEL]
# What do counted guests find, and how soon? The kernels are Debian's, and all modes
# but self, memset, pti and one need QEMU 10 or later to show what they should.
#   self      a kernel against itself: every row is the same
#   memset    init_on_alloc=0 spares stat a memset
#   pti       pti=on switches the address space twice in a system call
#   one       one probe, on two kernels
#   all       the default set; from 6.1.0-47 to -59, mremap loses in move_page_tables
#   faults    from 6.1 to 6.12, threads' page faults lose a move in down_read_trylock
#   coverage  the share of headline rows that are counted, with a scratch disk
#   scaling   line moves against this machine's slowdown with two copies
#   disk      the seconds that a scratch disk and its modules add to a boot
# KEEP names a directory in which to keep the results, and to reuse them.
# shellcheck disable=SC2016 # code for awk
set -u
. scripts/benchmarks/common.sh
mode=${1-} old=${2-} new=${3-${2-}}
case $#:$mode in
[23]:self | 2:memset | 2:pti | 3:one | 3:all | 3:faults | 2:coverage | 2:scaling | 2:disk) ;;
*) echo 'usage: guests.sh MODE KERNEL [NEW-KERNEL]; its first lines list the modes' >&2 && exit 2 ;;
esac

work=${KEEP:-${TMPDIR:-/tmp}/osgauge-guests.$$}
mkdir ${KEEP:+-p} "$work" || exit 1
trap '[ -n "${KEEP-}" ] || rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
out=$work/$mode

# measure RESULTS-FILE ARGUMENT...
measure() {
	[ ! -f "$1" ] || return 0
	shift
	began=$(date +%s)
	scripts/osgauge "$@" >/dev/null || exit 1
	echo "$mode: $(($(date +%s) - began)) s"
}

# compare ONLY [BOOT]: prints the rows that are not the same, and the tally.
compare() {
	measure "$out-B.txt" ab "KERNEL=\"$old\"" "KERNEL=\"$new\"${2:+ BOOT=$2}" "ONLY=$1" "OUT=$out"
	"$BIN/tools/report" compare --tsv "$out-A.txt" -- "$out-B.txt" | awk -F '\t' 'NR > 1 {
		rows++
		verdicts[$10]++
		if ($1 ~ /^lat_syscall\// && $1 !~ /stat=/ && $7 * $7 > widest * widest)
			widest = $7
		if ($10 != "same")
			printf "  %-56s %+7.2f%% %s\n", $1, $7, $10
	}
	END {
		printf "%d rows:", rows
		for (verdict in verdicts)
			printf " %d %s", verdicts[verdict], verdict
		printf "; the largest change in a system call is %+.3f%%\n", widest
	}'
}

# blame ROW PATTERN: how much of the row's change is in the functions that match.
blame() {
	awk -v row="$1" -v pattern="$2" 'FNR == 1 { side++ }
	$2 == row && $1 == "samples" { boots[side]++; all[side] += $3 }
	$2 == row && $1 == "function" && $6 ~ pattern { part[side] += $3 }
	END {
		for (i = 1; i <= 2; i++) {
			all[i] /= boots[i]
			part[i] /= boots[i]
		}
		printf "%s: %.6g to %.6g; %s: %.6g to %.6g, %.0f%% of the change\n", row, all[1],
			all[2], pattern, part[1], part[2], 100 * (part[2] - part[1]) / (all[2] - all[1])
	}' "$out-A.txt" "$out-B.txt"
}

# Of the names that a run on this machine would have as headlines. A guest's files are smaller.
coverage() {
	for probe in bench/*.c; do
		"$BIN/$(basename "$probe" .c)" --plan
	done | awk '$1 == "job" && $2 !~ /control|detail/ { print $NF }' >"$out.names"
	only=$(sed '/^io_/s/size=[0-9]*m/size=*m/' "$out.names" | tr '\n' ' ')
	measure "$out.txt" run "KERNEL=$old" GUEST_FS=ext4 ROUNDS=1 "ONLY=$only" "OUT=$out.txt"
	awk 'function unsized(name) { sub(/\/size=[0-9]+m/, "", name); return name }
	NR == FNR && $1 == "value" { counted[unsized($3)] = 1 }
	NR == FNR && $1 == "skip" { reason[unsized($2)] = $0 }
	NR == FNR { next }
	unsized($1) in counted { yes++; next }
	reason[unsized($1)] !~ /speed of memory/ { no++; print "  " $1, reason[unsized($1)] }
	END { printf "%d of %d are counted: %.0f%%\n", yes, yes + no, 100 * yes / (yes + no) }
	' "$out.txt" "$out.names"
}

# slowdown ROW: this machine's time with two copies over that with one.
slowdown() {
	pair=0
	while [ $((pair += 1)) -le "$PAIRS" ]; do
		echo "$(ours "${1%%/*}" "$1") $(ours "${1%%/*}" "$(echo "$1" | sed s/copies=2/copies=1/)")"
	done | awk '{ print $1 / $2 }' | median
}

# A move costs a fixed time, so it is set against the instructions that it comes with.
scaling() {
	measure "$out.txt" run "KERNEL=$old" ROUNDS=1 'ONLY=*/copies=2*' "OUT=$out.txt"
	[ -f "$out.table" ] || awk '$1 == "value" { value[$3] = $4 }
	$1 == "value" && sub(/\/stat=line_moves$/, "", $3) { print $3, $4, 1000 * $4 / value[$3] }
	' "$out.txt" | while read -r row figures; do
		echo "$row $figures $(slowdown "$row")"
	done >"$out.table"
	sort -k 4,4n "$out.table" | awk '{ for (i = 1; i <= 4; i++) cell[NR, i] = $i }
	function rank(row, column, i, below) {
		for (i = 1; i <= NR; i++)
			below += (cell[i, column] < cell[row, column]) + (cell[i, column] == cell[row, column]) / 2
		return below - NR / 2
	}
	function spearman(column, row, xy, xx, yy) {
		for (row = 1; row <= NR; row++) {
			xy += rank(row, column) * rank(row, 4)
			xx += rank(row, column) ^ 2
			yy += rank(row, 4) ^ 2
		}
		return xy / sqrt(xx * yy)
	}
	END {
		printf "%-48s %7s %12s %8s\n", "", "moves", "a 1000 insn", "slowdown"
		for (row = 1; row <= NR; row++)
			printf "%-48s %7.2f %12.2f %8.2f%s\n", cell[row, 1], cell[row, 2], cell[row, 3],
				cell[row, 4], ((rank(row, 3) - rank(row, 4)) ^ 2 > (NR / 3) ^ 2 ? " disagrees" : "")
		printf "Rank correlation over %d rows: %.2f by moves, %.2f by moves an instruction\n",
			NR, spearman(2), spearman(3)
	}'
}

# To list one probe's cases is to boot once.
disk() {
	for type in tmpfs ext4 xfs btrfs; do
		timed "scripts/osgauge list 'KERNEL=$old' GUEST_FS=$type ONLY=lat_syscall/null \
			>/dev/null 2>&1 && echo $type" || echo "$type did not boot" >&2
	done | awk 'NR == 1 { plain = $2 } { printf "%-6s %5.1f s %+5.1f s\n", $1, $2, $2 - plain }'
}

case $mode in
self) compare '' ;;
memset) compare lat_syscall/stat init_on_alloc=0 && blame lat_syscall/stat memset ;;
pti) compare lat_syscall/null pti=on && grep -h '^counters lat_syscall/null ' "$out"-?.txt ;;
one) compare lat_syscall ;;
all) compare '' && blame lat_mremap/move/size=1m move_page_tables ;;
faults)
	threads=lat_pagefault/anon/copies=2/as=threads
	compare $threads && blame $threads/stat=line_moves down_read_trylock
	;;
coverage | scaling | disk) $mode ;;
esac
