#!/bin/sh
# summary --classic and --best, the order of sections, and copies of files.
. scripts/tests/common.sh

summary() {
	expect_status 0 "$BIN/tools/report" summary "$@"
	LC_ALL=C grep -En '.{73}|[^ -~]| $' "$T/out" && fail 'not fit for mail'
	return 0
}

# results LABEL: from lines of NAME UNIT VALUE [LABEL].
results() {
	printf 'osgauge-results 1\nenv label %s\n' "$1"
	while read -r name unit value label; do
		better=higher
		[ "$unit" != ns ] || better=lower
		echo "metric $name $unit $better headline - 1 $unit | $label"
		echo "value 1 $name $value -"
	done
	echo 'end complete 1'
}

two_machines() {
	results old >"$T/a" <<-END
		lat_syscall/null ns 100
		lat_pipe/rtt/cpus=any ns 9000
		lat_pipe/rtt/cpus=same ns 3000
		lat_udp/rtt/cpus=same ns 4000
		lat_udp/rtt/cpus=any ns 7000
		lat_tcp/rtt/cpus=same ns 5000
		bw_mem/rd/size=64m MB/s 111 read (RAM)
		bw_mem/rd/size=128m MB/s 400 read (RAM)
		bw_mem/rd/size=256m/copies=2 MB/s 111 read (RAM)
		bw_mem/wr/size=8m MB/s 111 write (L3)
	END
	results new >"$T/b" <<-END
		lat_syscall/null ns 250
		lat_pipe/rtt/cpus=same ns 6000
		lat_udp/rtt/cpus=any ns 3500
		lat_tcp/rtt/cpus=any ns 8000
		bw_mem/rd/size=512m MB/s 800 read (RAM)
	END
}

classic_says_what_fills_each_column() {
	two_machines
	summary --classic "$T/a"
	has "$T/out" '^old +3.00 +4.00 +- +5.00 +-$'
	has "$T/out" '^old( +-){6} +400 +-$'
	has "$T/out" 'pipe, UDP: cpus=same'
	has "$T/out" 'mem read: size=128m'
	has "$T/out" 'mem write: sizes that may fit in a cache'
	lacks "$T/out" 111
	summary --classic "$T/a" "$T/b"
	has "$T/out" '^old +3.00 +7.00 +- +5.00 +-$'
	has "$T/out" '^new +6.00 +3.50 +- +8.00\^ +-$'
	has "$T/out" '\^ TCP in new is lat_tcp/rtt/cpus=any'
}

a_size_that_fits_one_machines_cache_is_left_out() {
	echo 'bw_mem/rd/size=64m MB/s 111 read (RAM)' | results a >"$T/a"
	printf 'tlb/miss ns 5\nbw_mem/rd/size=64m MB/s 999 read (L3)\n' | results b >"$T/b"
	summary --classic "$T/a" "$T/b"
	lacks "$T/out" 999
}

classic_ranks_only_like_with_like() {
	two_machines
	summary --classic --best "$T/a" "$T/b"
	has "$T/out" '^old +\*3 +2.0x +- +\*5 +-$'
	has "$T/out" '^new +2.0x +\*3.5 +- +8.00\^ +-$'
	has "$T/out" '^old( +-){6} +50%\^ +-$'
	expect_status 2 "$BIN/tools/report" summary --classic --all "$T/a"
}

best_spans_all_columns_and_passes_over_zeros() {
	cat >"$T/table" <<-END
		label metric unit better value
		a time us lower 30
		b time us lower 0
		c time us lower 60
		d time us lower 45
		e time us lower 15
		a rate MB/s higher 50
		c rate MB/s higher 2
		a level count none 7
		c level count none 9
	END
	summary --best "$T/table"
	has "$T/out" 'time +us +2.0x +- +4.0x +3.0x$'
	has "$T/out" 'time +us +\*15 '
	has "$T/out" 'rate +MB/s +\*50 +- +4% +-$'
	has "$T/out" 'level +count +7 n=1 +- +9 '
	summary --best --classic "$T/table"
	has "$T/out" '^No metric belongs in the classic tables'
}

any_figures_and_labels_fit() {
	awk 'BEGIN {
		n = split("mhz/clock lat_syscall/null lat_syscall/write lat_proc/fork/link=static " \
			"lat_proc/exec/link=static lat_proc/shell/link=static lat_mmap/map/size=4m " \
			"lat_ctx/switch/procs=2/size=0k/cpus=any lat_ctx/switch/procs=8/size=0k/cpus=any", names)
		srand(1)
		print "label metric unit better value"
		for (i = 0; i < 80; i++)
			for (m = 1; m <= n; m++)
				printf "%090d %s ns lower %g\n", i % 40, names[m], 10 ^ (24 * rand() - 9)
	}' >"$T/table"
	summary --classic "$T/table"
	has "$T/out" '^\[40\] .*!'
	summary --classic --best "$T/table"
	summary --best "$T/table"
}

one_title_is_one_section_in_order_of_rank() {
	cat >"$T/a" <<-END
		osgauge-results 1
		job headline 1 late other early
		metric late ns lower headline - 30 Calls | late
		metric other ns lower headline - 20 Files | other
		metric early ns lower headline - 10 Calls | early
		value 1 late 1 -
		value 1 other 1 -
		value 1 early 1 -
		end complete 1
	END
	summary "$T/a"
	tr -d '\n' <"$T/out" >"$T/flat"
	has "$T/flat" 'Calls.*early.*late.*Files.*other'
	lacks "$T/flat" 'Calls.*Calls'
}

a_copy_counts_once() {
	two_machines
	cp "$T/a" "$T/copy"
	sed 's/ 100 / 101 /' "$T/a" >"$T/again"
	summary "$T/a" "$T/copy" "$T/again"
	has "$T/out" 'old, 2 runs'
	has "$T/err" 'copy: .*counted once'
}

run_tests classic_says_what_fills_each_column classic_ranks_only_like_with_like \
	a_size_that_fits_one_machines_cache_is_left_out \
	best_spans_all_columns_and_passes_over_zeros any_figures_and_labels_fit \
	one_title_is_one_section_in_order_of_rank a_copy_counts_once
