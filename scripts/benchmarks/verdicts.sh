#!/bin/sh
# How often compare cries wolf, and how often it finds a planted 20%.
# usage: verdicts.sh RECORDING [METRIC]
# RECORDING is a plain table of an unchanged machine's runs, numbered from 1:
# label, run, metric, unit, better and value, parted by tabs.
# The slowdown is planted in METRIC, or else in each row in turn.
# RUNS lists the numbers of runs a side. "If calm": the controls agree within 2%.
set -eu
. scripts/benchmarks/common.sh
: "${RUNS:=1 2 3 5}"
recording=${1:?name a recording}
work=${TMPDIR:-/tmp}/osgauge-verdicts.$$
mkdir "$work"
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# judge TAG BASE NEW: a line for the comparison, then one for each row.
judge() {
	echo "$1"
	"$BIN/tools/report" compare --tsv "$2" -- "$3"
}

# Counts what judge printed. A pair is calm if no control moved by over 2%.
count() {
	awk -F '\t' -v title="$1" '
		function close_pair() {
			pairs++; alarms += alarm; calm_pairs += !moved
			if (!moved) { calm_same += same; calm_rows += rows }
			all_same += same; all_rows += rows
		}
		NF == 1 {
			if (tag == "unchanged") close_pair()
			tag = $1
			if (tag == "unchanged") alarm = moved = same = rows = 0
			next
		}
		$1 == "metric" { next }
		tag == $1 {
			plants++; found += $10 == "worse"
			if (!moved) { calm_plants++; calm_found += $10 == "worse" }
		}
		tag != "unchanged" { next }
		$1 ~ /^control\// { if ($7 > 2 || $7 < -2) moved = 1; next }
		{ rows++; same += $10 == "same"; if ($10 ~ /worse|better/) alarm = 1 }
		END {
			if (tag == "unchanged") close_pair()
			if (!all_rows) exit 1
			printf "%-13s %9s %10s %10s %6.0f%% %7s\n", title, alarms "/" pairs,
				found + 0 "/" plants + 0, calm_found + 0 "/" calm_plants + 0,
				100 * all_same / all_rows,
				calm_rows ? sprintf("%.0f%%", 100 * calm_same / calm_rows) : "-"
		}'
}

# cut_runs FIRST COUNT [METRIC]: those runs, with METRIC a fifth worse.
cut_runs() {
	awk -F '\t' -v OFS='\t' -v first="$1" -v count="$2" -v metric="${3-}" '
		$3 == metric { $6 = $5 == "higher" ? $6 / 1.2 : $6 * 1.2 }
		NR == 1 || ($2 >= first && $2 < first + count)' "$recording"
}

# Every two stretches of $1 consecutive runs that do not overlap.
recorded() {
	base=0
	while [ $((base += 1)) -le "$last" ]; do
		cut_runs "$base" "$1" >"$work/base"
		new=$((base + $1 - 1))
		while [ $((new += 1)) -le $((last - $1 + 1)) ]; do
			for metric in unchanged $metrics; do
				cut_runs "$new" "$1" "$metric" | judge "$metric" "$work/base" -
			done
		done
	done
}

printf '%-13s %9s %10s %10s %7s %7s\n' 'runs a side' alarms '20% found' 'if calm' same 'if calm'
last=$(awk -F '\t' 'NR > 1 && $2 > last { last = $2 } END { print last }' "$recording")
metrics=${2-$(awk -F '\t' 'NR > 1 && $3 !~ /^control\// && !seen[$3]++ { print $3 }' "$recording")}
for runs in $RUNS; do recorded "$runs" | count "$runs"; done
