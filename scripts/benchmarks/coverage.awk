# For each headline row of some results files: the spread of the runs' medians,
# the usual width of a run's own interval, and in how many runs that interval,
# as the summary prints it, held the median of all.

function sort(list, n,    i, j, held) {
	for (i = 2; i <= n; i++) {
		held = list[i]
		for (j = i; j > 1 && list[j - 1] > held; j--)
			list[j] = list[j - 1]
		list[j] = held
	}
}

function median(list, n) {
	sort(list, n)
	return (list[int((n + 1) / 2)] + list[int(n / 2) + 1]) / 2
}

function reach(middle, low, high) {
	return 100 * (middle - low > high - middle ? middle - low : high - middle) / middle
}

# The sign test's rank for 95%; 1, the whole range, with too few values.
function rank(n,    k, term, tail) {
	term = tail = 0.5 ^ n
	for (k = 1; 2 * (tail += term *= (n - k + 1) / k) <= 0.05; k++)
		continue
	return k
}

FNR == 1 { runs++ }
$1 == "metric" && $5 == "headline" && !($2 in known) { known[$2]; names[++rows] = $2 }
$1 == "value" { value[$3, runs, ++count[$3, runs]] = $4 + 0 }

END {
	printf "%-47s %7s %8s %6s\n", "row", "between", "interval", "held"
	for (row = 1; row <= rows; row++) {
		name = names[row]
		seen = 0
		for (run = 1; run <= runs; run++) {
			if (!(n = count[name, run]))
				continue
			for (i = 1; i <= n; i++)
				list[i] = value[name, run, i]
			seen++
			ordered[seen] = middles[seen] = median(list, n)
			width = reach(middles[seen], list[rank(n)], list[n + 1 - rank(n)])
			sorted[seen] = widths[seen] = int(width) + (width > int(width) || !width)
			few = n < 6
		}
		all = median(ordered, seen)
		held = 0
		for (run = 1; run <= seen; run++)
			held += reach(middles[run], all, all) <= widths[run]
		usual = median(sorted, seen)
		printf "%-47s %6.0f%% %7s%% %3d/%d\n", name, reach(all, ordered[1], ordered[seen]),
			(few ? "~" : "") sprintf("%.0f", usual), held, seen | "sort"
		tried[few] += seen
		holds[few] += held
		tight += usual <= 3
	}
	fflush()
	close("sort")
	printf "intervals held %d of %d; ranges (~) held %d of %d\n", holds[0], tried[0],
		holds[1], tried[1]
	printf "%d of %d rows are usually within 3%%\n", tight, rows
}
