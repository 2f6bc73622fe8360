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

# phases LABEL FACTOR
phases() {
	printf 'osgauge-results 1\nenv label %s\n' "$1"
	while read -r name unit rate cpu label; do
		name=io_phases/$name/size=64m
		echo "metric $name $unit higher headline - 80 Disk and files | $label, 64m"
		echo "metric $name/stat=cpu % none beside - 80 Disk and files | $label, 64m: CPU"
		echo "value 1 $name $((rate * $2)) -"
		echo "value 1 $name/stat=cpu $cpu -"
	done <<-END
		seek ops/s 6000 160 cold seeks
		read MB/s 500 50 cold block read
		getc MB/s 400 40 cold getc
		rewrite MB/s 300 30 rewrite + fsync
		write MB/s 200 20 block write + fsync
		putc MB/s 100 10 putc + fsync
	END
	echo 'end complete 1'
}

bonnie_has_a_row_a_machine() {
	phases old 1 >"$T/a"
	phases a-longer-name 30 >"$T/b"
	summary --bonnie "$T/a" "$T/b"
	has "$T/out" '^old +64m +100 +10 +200 +20 +300 +30 +400 +40 +500 +50 +6000 +160$'
	has "$T/out" '^ +64m +3000 +10 .* 180000 +160$'
	cp "$T/out" "$T/mail"
	expect_status 1 "$BIN/tools/report" summary "$T/mail"
	has "$T/err" 'with --bonnie'
	expect_status 2 "$BIN/tools/report" summary --bonnie --best "$T/a"
	two_machines
	summary --bonnie "$T/a"
	has "$T/out" '^No row is from io_phases'
}

cpu_shares_stay_side_by_side_and_read_back() {
	phases old 1 >"$T/a"
	phases new 2 >"$T/b"
	summary "$T/a" "$T/b"
	has "$T/out" '^  cold seeks, 64m: CPU +% +160 n=1 +160 n=1$'
	cp "$T/out" "$T/mail"
	summary --bonnie "$T/mail" "$T/a"
	has "$T/out" ' 64m +200 +10 +400 +20 +600 +30 +800 +40 +1000 +50 +12000 +160$'
}

classic_says_what_fills_each_column() {
	two_machines
	summary --classic "$T/a"
	has "$T/out" '^old +3.00 +4.00 +- +5.00 +-$'
	has "$T/out" '^old( +-){6} +400 +-$'
	has "$T/out" 'pipe, UDP, TCP: cpus=same'
	has "$T/out" 'mem read: size=128m'
	has "$T/out" 'mem write: sizes that may fit in a cache'
	lacks "$T/out" 111
	summary --classic "$T/a" "$T/b"
	has "$T/out" '^old +3.00 +7.00 +- +5.00 +-$'
	has "$T/out" '^new +6.00 +3.50 +- +8.00\^ +-$'
	has "$T/out" '\^ TCP in new: lat_tcp/rtt/cpus=any'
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
				printf "%090d %s ns lower %e\n", i % 40, names[m], 10 ^ (24 * rand() - 9)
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
	one_title_is_one_section_in_order_of_rank a_copy_counts_once \
	bonnie_has_a_row_a_machine cpu_shares_stay_side_by_side_and_read_back
