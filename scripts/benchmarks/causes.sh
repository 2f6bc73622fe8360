#!/bin/sh
# Usage: causes.sh known|nothing [TRIES]|perf|cost OTHER-BIN
# Does WHY=yes name a known cause, and nothing else?
#   known    a seccomp filter, a library that burns time, and huge pages switched off
#   nothing  how many comparisons of like sides name a function or a counter
#   perf     the five largest functions' shares beside perf record's; needs perf
#   cost     the time of the same jobs, and their figures, beside a build without counters
set -u
. scripts/benchmarks/common.sh
work=${TMPDIR:-/tmp}/osgauge-causes.$$
mkdir "$work" || exit 1
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# with_cause CAUSE ROW
with_cause() {
	preload="env LD_PRELOAD=$work/known_cause.so"
	scripts/osgauge ab "LABEL=plain $preload" "LABEL=$1 $preload CAUSE=$1" "ONLY=$2" \
		ROUNDS=20 WHY=yes "OUT=$work/$1" 2>/dev/null | sed -n '/ change$/,/^$/p'
}

known() {
	needs "${CC:=cc}"
	"$CC" -O2 -shared -fPIC -o "$work/known_cause.so" lib/tests/preload/known_cause.c ||
		exit 1
	with_cause seccomp lat_syscall/null
	with_cause library lat_syscall/null
	with_cause huge lat_pagefault/fill
}

nothing() {
	try=0 named=0
	while [ $((try += 1)) -le "$1" ]; do
		scripts/osgauge ab '' '' ROUNDS=10 WHY=yes "OUT=$work/$try" 2>/dev/null \
			'ONLY=lat_syscall/stat lat_pipe/rtt/cpus=same lat_pagefault/anon' >"$work/out" ||
			exit 1
		! grep -E '^    [^ ].*( -> | [-+][0-9.]+ [mun]?s$)' "$work/out" || named=$((named + 1))
	done
	echo "something was named in $named of $1"
}

# beside_perf METRIC: the two may choose different aliases, such as __pi_memset.
beside_perf() {
	probe=$BIN/${1%%/*}
	echo "$1: ours, then perf's"
	"$probe" --why "$1" | grep -v '(user)$' | sed -n 2,6p >"$work/ours"
	perf record -q -o "$work/data" "$probe" --for 2 "$1" >/dev/null 2>&1
	perf report -i "$work/data" --stdio --sort symbol 2>/dev/null |
		awk 'function plain(name) { gsub(/^_*(pi_)?|\..*/, "", name); return name }
			NR == FNR { if ($2 == "[k]") { share[plain($3)] += $1 }; next }
			{ printf "  %5.1f%% %5.1f%%  %s\n", $1, share[plain($3)], $3 }' - "$work/ours"
}

# seconds DIRECTORY: of the system calls' rows.
seconds() {
	env time -o /dev/fd/3 -f %e scripts/osgauge run "BIN=$1" ONLY=lat_syscall ROUNDS=6 \
		OUT=- 3>&1 >/dev/null 2>&1
}

case ${1-} in
known) known ;;
nothing) nothing "${2:-20}" ;;
perf)
	needs perf
	for metric in lat_syscall/stat lat_pipe/rtt/cpus=same lat_mmap/map; do
		beside_perf "$metric"
	done
	;;
cost)
	other=${2:?needs a directory of probes}
	# shellcheck disable=SC2016 # versus expands them
	versus 'seconds of a run' 'seconds "$BIN"' 'seconds "$other"'
	scripts/osgauge ab "$other" "$BIN" 'ONLY=lat_syscall lat_pipe/rtt/cpus=same lat_proc/fork' \
		"OUT=$work/cost"
	;;
*)
	echo 'usage: causes.sh known|nothing [TRIES]|perf|cost OTHER-BIN' >&2
	exit 2
	;;
esac
