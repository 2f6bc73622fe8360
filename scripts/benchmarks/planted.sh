#!/bin/sh
# Usage: planted.sh runs DIRECTORY [UNCHANGED [PLANTED]] | check|rare|competitor [TRIES]
# How often is a planted loss found, and an unchanged row blamed?
#   runs        makes default runs until DIRECTORY has so many unchanged (9) and
#               planted (3) ones, and compares them in every way
#   check       "ab --check --threshold 1" for at most 10 s, with 0% and with 2% planted
#   rare        one run a side, where one call in 500,000 makes 250,000 more
#   competitor  one run a side, the second beside a busy loop on every CPU
# Both sides preload the library that repeats the calls.
set -u
. scripts/benchmarks/common.sh
needs "${CC:=cc}"
losses='getppid=5 stat=5 poll=5 fstat=3 sigaction=3 select=3'
five='lat_syscall/null lat_syscall/stat lat_poll/poll/idle=100'
three='lat_syscall/fstat lat_sig/install lat_select/tcp/fds=100'
work=${TMPDIR:-/tmp}/osgauge-planted.$$ competitors=
mkdir "$work" || exit 1
trap 'stop_competitors; rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
export PLANTED_LIBRARY="$work/slow_calls.so"
"$CC" -O2 -shared -fPIC -o "$PLANTED_LIBRARY" lib/tests/preload/slow_calls.c || exit 1

# record FILE LOSSES [SETTING...]
record() {
	file=$1 planted=$2
	shift 2
	[ -f "$file" ] || PLANTED=$planted LD_PRELOAD=$PLANTED_LIBRARY \
		scripts/osgauge run "OUT=$file" "$@" >/dev/null 2>"$work/log" ||
		{ cat "$work/log" >&2 && exit 1; }
}

verdicts() {
	scripts/osgauge compare --tsv "$@" | cut -f 1,10
}

# The headlines of a run that kept to one CPU, and off the disk.
one_cpu_rows() {
	awk '$1 == "job" && ($2 == "headline" || $2 == "slow") { row[$4] }
		$1 == "metric" && $5 == "headline" && $2 in row { wanted[$2] }
		$1 == "value" && / distance=/ { shared[$3] }
		END { for (name in wanted) if (!(name in shared)) print name }' "$1"
}

# found TITLE ROWS: how many of those rows on standard input are worse.
found() {
	awk -v title="$1" -v rows=" $2 " 'index(rows, " " $1 " ") { all++; worse += $2 == "worse" }
		END { printf "%-36s %d of %d\n", title, worse, all }'
}

score_unchanged() {
	one_cpu_rows "$1" >"$work/rows"
	for base; do
		shift
		for new; do verdicts "$base" -- "$new"; done
	done | awk 'NR == FNR { one_cpu[$1]; next }
		$1 == "metric" { pairs++ }
		$2 == "worse" || $2 == "better" { alarms += !alarmed[pairs]++; print "blamed:", $1 }
		$1 in one_cpu { rows++; same += $2 == "same" }
		END {
			printf "%-36s %.0f%%\n", "one-CPU rows that are the same", 100 * same / rows
			printf "%-36s %d of %d\n", "pairs with a false alarm", alarms, pairs
		}' "$work/rows" -
}

score_planted() {
	for base in "$1"/unchanged-*.txt; do
		for new in "$1"/planted-*.txt; do verdicts --threshold 2 "$base" -- "$new"; done
	done >"$work/lone"
	found '5% found, one run a side' "$five" <"$work/lone"
	found '3% found, one run a side' "$three" <"$work/lone"
	directory=$1
	set -- "$1"/unchanged-*.txt
	while [ $# -ge 3 ]; do
		verdicts --threshold 2 "$1" "$2" "$3" -- "$directory"/planted-[123].txt
		shift 3
	done | found '3% found, three runs a side' "$three"
}

runs() {
	mkdir -p "$1" || exit 1
	run=0
	while [ $((run += 1)) -le "${2:-9}" ]; do
		record "$1/unchanged-$run.txt" ''
		[ "$run" -gt "${3:-3}" ] || record "$1/planted-$run.txt" "$losses"
	done
	printf '%-36s %s\n' 'seconds of a run' "$(awk '$1 == "end" { print $3 }' "$1"/*.txt | sort -nu | xargs)"
	score_unchanged "$1"/unchanged-*.txt
	score_planted "$1"
}

check() {
	# shellcheck disable=SC2016 # the wrapper's shell expands it
	preload='env LD_PRELOAD="$PLANTED_LIBRARY" PLANTED=getppid'
	for percent in 0 2; do
		scripts/osgauge ab --check --threshold 1 "$preload=0" "$preload=$percent" \
			ONLY=lat_syscall/null LIMIT=10 "OUT=$work/$try-$percent" >/dev/null 2>&1
		echo "$percent% planted: status $?, $(tail -n 1 "$work/$try-$percent-A.txt") s"
	done
}

rare() {
	record "$work/$try-base.txt" '' ONLY=lat_syscall/null
	PLANTED_EVERY=500000 record "$work/$try-new.txt" getppid=50 ONLY=lat_syscall/null
	verdicts "$work/$try-base.txt" -- "$work/$try-new.txt" | grep '^lat_syscall/null	'
}

stop_competitors() {
	# shellcheck disable=SC2086 # a list of ids
	[ -z "$competitors" ] || kill $competitors
	competitors=
}

competitor() {
	rows='ONLY=lat_syscall/null,lat_syscall/stat,lat_sig,lat_pipe'
	record "$work/$try-base.txt" '' "$rows" ROUNDS=11
	cpus=$(getconf _NPROCESSORS_ONLN)
	while [ $((cpus -= 1)) -ge 0 ]; do
		sh -c 'while :; do :; done' &
		competitors="$competitors $!"
	done
	record "$work/$try-new.txt" '' "$rows" ROUNDS=11
	stop_competitors
	verdicts "$work/$try-base.txt" -- "$work/$try-new.txt" | sed 1d | cut -f 2 | sort | uniq -c | xargs
}

case ${1-}:${2:+given} in
runs:given) "$@" ;;
check:* | rare:* | competitor:*)
	try=0
	while [ $((try += 1)) -le "${2:-5}" ]; do "$1"; done
	;;
*)
	sed -n 's/^# \(Usage.*\)/\1/p' "$0" >&2
	exit 2
	;;
esac
