#!/bin/sh
# What reading costs: up to 1,000 invented results files of 4,000 values each.
# The target is under 5 s and 200 MiB, and a cost in step with the input.
. scripts/benchmarks/common.sh
needs time

work=${TMPDIR:-/tmp}/osgauge-reading.$$
mkdir "$work" || exit 1
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# invent LABELS: 1,000 runs, named 1000 to 1999, with that many labels in turn.
invent() {
	WORK=$work awk -v labels="$1" 'BEGIN {
		for (run = 0; run < 1000; run++) {
			file = ENVIRON["WORK"] "/" 1000 + run
			printf "osgauge-results 1\nenv label v%d\n", run % labels >file
			for (m = 0; m < 364; m++)
				printf "metric probe/case%d/cpus=same ns lower %s - %d S%d | case %d\n",
					m, m < 120 ? "headline" : "detail", m % 12, m % 12, m >file
			for (round = 1; round <= 11; round++)
				for (m = 0; m < 364; m++)
					printf "value %d probe/case%d/cpus=same %d.%d %d\n", round, m,
						1000 + m + 20 * rand(), 100 * rand(), 500 + 5 * rand() >file
			print "end complete 60" >file
			close(file)
		}
	}'
}

# measure TITLE FILES ARGUMENT...
measure() {
	title=$1 files=$2
	shift 2
	env time -o "$work/cost" -f '%e %M' "$BIN/tools/report" "$@" >/dev/null || exit 1
	awk -v title="$title" -v files="$files" '{
		printf "%-30s %4d files %6.2f s %4.0f MiB %5.2f ms a file%s\n", title, files,
			$1, $2 / 1024, 1000 * $1 / files, $1 < 5 && $2 < 200 * 1024 ? "" : "  MISS"
	}' "$work/cost"
}

for labels in ${LABELS:-1 10 1000}; do
	invent "$labels"
	measure "summary, $labels labels" 200 summary "$work"/1[01]??
	measure "summary, $labels labels" 500 summary "$work"/1[0-4]??
	measure "summary, $labels labels" 1000 summary "$work"/1???
	measure "--all --best, $labels labels" 1000 summary --all --best "$work"/1???
done
