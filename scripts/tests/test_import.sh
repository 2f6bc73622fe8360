#!/bin/sh
# Reading what other tools wrote, and results that came by mail.
. scripts/tests/common.sh

RAW=lib/tests/fuzz/seeds/lmbench.txt
POSTED=lib/tests/fuzz/seeds/lmbench-summary.txt
GO=lib/tests/fuzz/seeds/go.txt

report() {
	expect_status 0 "$BIN/tools/report" "$@"
}

# Leaves lines of METRIC UNIT VALUE in $T/rows.
rows() {
	report export --format tsv "$@"
	awk -F '\t' 'NR > 1 { print $3, $4, $6 + 0 }' "$T/out" | LC_ALL=C sort >"$T/rows"
}

ours() {
	cat <<-END
		osgauge-results 1
		env label new
		metric lat_syscall/null ns lower headline - 10 System calls | null call
		metric lat_proc/fork/link=static ns lower headline - 20 Processes | fork
		value 1 lat_syscall/null 500 -
		value 1 lat_proc/fork/link=static 100000 -
		end complete 1
	END
}

each_line_becomes_its_metric() {
	rows "$RAW"
	has "$T/err" 'passed over 2 lines'
	lacks "$T/err" 'cut off'
	diff - "$T/rows" <<-END || fail 'other rows'
		lat_ctx/switch/procs=2/size=16k/cpus=any ns 1500
		lat_ctx/switch/procs=8/size=16k/cpus=any ns 2500
		lat_mem_rd/stride/stride=128/size=30k ns 1.75
		lat_mem_rd/stride/stride=128/size=4k ns 1.5
		lat_mem_rd/stride/stride=128/size=64m ns 30
		lat_pipe/rtt/cpus=any ns 4000
		lat_select/tcp/fds=100 ns 5000
		lat_syscall/null ns 250
		lat_tcp/rtt/cpus=any ns 12000
		lmbench/bw_mem/frd/size=1m MB/s 15000
		lmbench/bw_mem/frd/size=512 MB/s 19000
		lmbench/bw_tcp/writes/size=10m MB/s 7000
		lmbench/bw_tcp/writes/size=1437 MB/s 1800
		lmbench/lat_fs/create/size=0k ops/s 100000
		lmbench/lat_fs/delete/size=0k ops/s 200000
		lmbench/lat_fs/delete/size=4k ops/s 150000
		lmbench/lat_mem_rd/random/stride=16/size=64m ns 90
		lmbench/lat_proc/fork ns 300000
		lmbench/lat_tcp/rtt/peer=remote1 ns 90000
		lmbench/lmdd/write MB/s 50
		lmbench/par_ops/integer_add count 2
		lmbench/stream/copy MB/s 16000
		mhz/clock MHz 2000
	END
}

no_host_or_user_is_shown() {
	cp "$RAW" "$T/quince.0"
	report summary --all "$T/quince.0"
	has "$T/out" '5\.4\.0-x, 1 run, 2020-03-03'
	has "$T/out" '^Skipped: .*lat_syscall/read'
	lacks "$T/out" 'quince|tester|medlar'
	sed 's/^\[VERSION: #1/[VERSION: #2/' "$RAW" >"$T/quince.1"
	report compare "$T/quince.0" "$T/quince.1"
	lacks "$T/out" 'quince|tester|medlar|builder|forge'
}

only_one_machines_runs_are_repeats() {
	sed 's/0.2500/0.2600/' "$RAW" | cat "$RAW" - >"$T/twice"
	report summary "$T/twice"
	has "$T/out" ', 2 runs'
	sed 's/quince/rowan/g' "$RAW" >"$T/other"
	report summary "$RAW" "$T/other"
	has "$T/out" 'kept apart'
}

other_settings_give_other_names() {
	sed 's/SYNC_MAX: 1/SYNC_MAX: 8/; s/DEFAULT/BALANCED/' "$RAW" >"$T/in"
	rows "$T/in"
	has "$T/rows" '^lat_syscall/null/copies=8 '
	has "$T/rows" '^lat_pipe/rtt/cpus=placed/copies=8 '
	sed 's/lmbench3.0/lmbench1.1/' "$RAW" >"$T/in"
	rows "$T/in"
	lacks "$T/rows" '^lat_'
}

a_cut_file_gives_no_half_number() {
	{
		sed '/^1.05 /,$d' "$RAW"
		printf '1.05 150\000\000\000'
	} >"$T/in"
	rows "$T/in"
	has "$T/err" 'cut off'
	has "$T/rows" 'frd/size=512 '
	lacks "$T/rows" 'frd/size=1m'
	head -n 2 "$RAW" >"$T/in"
	expect_status 1 "$BIN/tools/report" summary "$T/in"
	has "$T/err" 'no usable figure'
}

a_lost_title_loses_its_series() {
	sed '/^Random load/d' "$RAW" >"$T/in"
	printf 'bad \000\377 bytes\n' >>"$T/in"
	rows "$T/in"
	lacks "$T/rows" 'stride=16'
	has "$T/err" 'passed over 4 lines'
}

only_like_is_set_against_like() {
	ours >"$T/ours"
	report compare --tsv "$RAW" "$T/ours"
	has "$T/out" '^lat_syscall/null.*250.*500'
	has "$T/out" '^lmbench/lat_proc/fork.*missing$'
	report summary --classic --best "$T/ours" "$RAW"
	has "$T/out" '\^ null proc in .*: lmbench/lat_proc/fork'
	has "$T/out" ' 300\^'
	report summary --classic "$RAW"
	has "$T/out" '^  null proc: lmbench/lat_proc/fork$'
}

mail_reads_like_the_original() {
	ours >"$T/ours"
	for file in "$RAW" "$T/ours"; do
		report summary --all "$file"
		mv "$T/out" "$T/original"
		for quote in '' '> ' '>> ' '> > '; do
			{
				printf 'Subject: results\n\nvalue these:\n'
				sed "s/^/$quote/; s/ \$//" "$file"
				printf '\nvalue your time\nend of story\n-- \nme\n'
			} | awk '{ print $0 "\r" }' >"$T/mail"
			report summary --all "$T/mail"
			cmp "$T/out" "$T/original" || fail "quoted with '$quote'"
		done
	done
	awk '{ print "\033[1;32m" $0 "\033[0m" }' lib/tests/fuzz/seeds/mail.txt >"$T/mail"
	rows "$T/mail"
	has "$T/rows" '^a/size=4k ns 5$'
}

a_pasted_summary_asks_for_the_results() {
	report summary "$RAW"
	sed -e 1d -e 's/^/> /' "$T/out" >"$T/ours"
	expect_status 1 "$BIN/tools/report" summary "$T/ours"
	has "$T/err" 'summary table.*results file'
}

# Leaves lines of LABEL:RUN METRIC VALUE in $T/cells.
cells() {
	report export --format tsv "$@"
	awk -F '\t' -v OFMT=%.10g 'NR > 1 { print $1 ":" $2, $3, $6 + 0 }' "$T/out" |
		LC_ALL=C sort >"$T/cells"
}

# refused PATTERN: the text on standard input is, with one line that says why.
refused() {
	cat >"$T/bad"
	expect_status 1 "$BIN/tools/report" summary "$T/bad"
	has "$T/err" "$1"
	[ "$(wc -l <"$T/err")" -eq 1 ] || fail 'more than one line'
}

# wrap WIDTH: as a mailer does it, dropping the blanks at each break.
wrap() {
	fold -s -w "$1" | sed 's/ *$//' | awk -v width="$1" '
		/^ / && cut { sub(/^ */, "") }
		{ cut = length($0) > width - 12 && !/Host/; print }'
}

each_cell_becomes_its_metric() {
	cells "$POSTED"
	diff - "$T/cells" <<-END || fail 'other cells'
		Linux 5.4.0:1 lat_pipe/rtt/cpus=any 4100
		Linux 5.4.0:1 lat_select/file/fds=100 1250
		Linux 5.4.0:1 lat_syscall/null 250
		Linux 5.4.0:1 lat_tcp/rtt/cpus=any 12500
		Linux 5.4.0:1 lmbench/lat_fs/create_time/size=0k 11500
		Linux 5.4.0:1 lmbench/lat_fs/create_time/size=10k 31500
		Linux 5.4.0:1 lmbench/lat_fs/delete_time/size=0k 21500
		Linux 5.4.0:1 lmbench/lat_fs/delete_time/size=10k 41500
		Linux 5.4.0:1 lmbench/lat_mem_rd/l1 1.5
		Linux 5.4.0:1 lmbench/lat_mem_rd/memory 30.5
		Linux 5.4.0:1 lmbench/lat_mmap/map 12500000
		Linux 5.4.0:1 lmbench/lat_pagefault/file 312.5
		Linux 5.4.0:1 lmbench/lat_proc/shell 13000000
		Linux 5.4.0:1 lmbench/lat_tcp/rtt/peer=remote1 90500
		Linux 5.4.0:1 mhz/clock 2000
		Linux 5.4.0:2 lat_syscall/null 260
		Linux 5.4.0:2 mhz/clock 2001
		SunOS 5.11:1 bw_pipe/stream/cpus=any 800
		SunOS 5.11:1 lmbench/bw_file_rd/io_only 1234567.5
		SunOS 5.11:1 lmbench/bw_mem/fwr 950.5
		SunOS 5.11:1 lmbench/lat_proc/fork 900000
	END
	report summary --all "$POSTED"
	lacks "$T/out" 'quince|rowan'
	mv "$T/cells" "$T/plain"
	for quote in '> ' '> > ' '    '; do
		sed "s/^/$quote/; s/ *\$//" "$POSTED" >"$T/in"
		cells "$T/in"
		cmp "$T/cells" "$T/plain" || fail "behind '$quote'"
	done
}

a_summarys_version_and_load_give_other_names() {
	sed 's/3 \. 0/1 . 1/' "$POSTED" >"$T/in"
	cells "$T/in"
	has "$T/cells" ' lmbench/lat_syscall/null/version=1 250$'
	report summary --classic "$T/in"
	has "$T/out" 'pipe: lmbench/lat_pipe/rtt/version=1'
	{
		sed '/^Processor,/,$d' "$POSTED"
		printf '%s\n' 'Host                 OS Description  Mhz scal' \
			'                                         load' \
			'--------- ------------- ----------- ---- ----' \
			'quince      Linux 5.4.0   x86-linux 2000    8' ''
		sed -n '/^Processor,/,$p' "$POSTED"
	} >"$T/loaded"
	cells "$T/loaded"
	has "$T/cells" '^Linux 5.4.0:1 lat_syscall/null/copies=8 250$'
}

only_one_hosts_rows_in_one_table_are_repeats() {
	sed 's/0\.25 /0.75 /' "$POSTED" | cat "$POSTED" - >"$T/in"
	cells "$T/in"
	has "$T/cells" '^Linux 5.4.0:1 lat_syscall/null 250$'
	has "$T/cells" '^Linux 5.4.0 \(2\):1 lat_syscall/null 750$'
	sed '/ 2001 /s/quince/medlar/' "$POSTED" >"$T/in"
	cells "$T/in"
	has "$T/cells" '^medlar Linux 5.4.0:1 lat_syscall/null 260$'
	has "$T/cells" '^quince Linux 5.4.0:1 lat_syscall/null 250$'
}

a_wrapped_table_is_read_right_or_refused() {
	sed -n '/^File & VM/,/^$/p' "$POSTED" >"$T/table"
	cells "$T/table"
	mv "$T/cells" "$T/plain"
	wrap 74 <"$T/table" >"$T/in"
	cmp -s "$T/in" "$T/table" && fail 'nothing was wrapped'
	cells "$T/in"
	cmp "$T/cells" "$T/plain" || fail 'misread'
	sed 's/0\.31250/    0.3/' "$T/table" | wrap 66 | refused 'mailer has wrapped'
	tr -s ' ' <"$POSTED" | refused 'mailer has wrapped'
	cells "$POSTED"
	mv "$T/cells" "$T/plain"
	for width in 40 48 56 60 62 64 66 68 70 72 74 76 78; do
		wrap $width <"$POSTED" >"$T/in"
		if "$BIN/tools/report" summary "$T/in" >"$T/out" 2>"$T/err"; then
			cells "$T/in"
			cmp "$T/cells" "$T/plain" || fail "misread at $width"
		else
			has "$T/err" 'mailer has wrapped'
		fi
	done
}

a_probes_output_is_read_if_it_is_named() {
	printf '$ lat_syscall null\nSimple syscall: 0.25 microseconds\n\n%s\n2 1.50\n' \
		'"size=0k ovr=1.00' >"$T/old.txt"
	cells "$T/old.txt"
	has "$T/cells" '^old:1 lat_syscall/null 250$'
	has "$T/cells" '^old:1 lat_ctx/switch/procs=2/size=0k/cpus=any 1500$'
	printf '"stride=64\n0.00391 1.500\n' >"$T/in"
	cells "$T/in"
	has "$T/cells" ' lmbench/lat_mem_rd/load/stride=64/size=4k 1.5$'
	printf '1.05 900.00\n2.10 800.00\n' | refused 'title.*"Memory read bandwidth"'
	echo 'Memory read bandwidth' | cat - "$T/bad" >"$T/in"
	cells "$T/in"
	has "$T/cells" ' lmbench/bw_mem/frd/size=2m 800$'
}

go_benchmarks_are_read() {
	cells "$GO"
	diff - "$T/cells" <<-END || fail 'other cells'
		go:1 Copy/size=4k-8 105.5
		go:1 Copy/size=4k-8/stat=B_per_op 64
		go:1 Copy/size=4k-8/stat=MB_per_s 38824.64
		go:1 Copy/size=4k-8/stat=allocs_per_op 0
		go:2 Copy/size=4k-8 107
		go:2 Copy/size=4k-8/stat=B_per_op 64
		go:2 Copy/size=4k-8/stat=MB_per_s 38280.37
		go:2 Copy/size=4k-8/stat=allocs_per_op 0
	END
	has "$T/out" 'MB_per_s	MB/s	higher'
	has "$T/out" 'B_per_op	B/op	lower'
	mv "$T/cells" "$T/plain"
	for width in 50 60 72; do
		expand "$GO" | wrap $width | sed 's/^/> /' >"$T/go.txt"
		cells "$T/go.txt"
		cmp "$T/cells" "$T/plain" || fail "misread at $width"
	done
	report summary "$GO"
	has "$T/out" 'Broken'
	sed 's/^cpu: .*/cpu: Other/' "$GO" | cat "$GO" - >"$T/go.txt"
	cells "$T/go.txt"
	has "$T/cells" '^go \(2\):1 Copy/size=4k-8 105.5$'
	sed 's/^pkg: .*/pkg: other/' "$GO" | cat "$GO" - >"$T/go.txt"
	cells "$T/go.txt"
	has "$T/cells" '^go:1 other/Copy/size=4k-8 105.5$'
	printf 'goos: linux\nBenchmarkA 5 7 ns/op 12\n' | refused 'cut, or wrapped'
}

# go_run POP: eight lines of Push, and eight times that text for Pop.
go_run() {
	echo 'goos: linux'
	for ns in 50.1 49.9 50.2 50.0 49.8 50.1 50.0 49.9; do
		printf 'BenchmarkPush-2\t900\t%s ns/op\n' $ns
		printf '%b' "$1" | sed "s/NS/$ns/"
	done
}

what_a_go_benchmark_loses_fails_the_gate() {
	pop='BenchmarkPop-2\t'
	go_run "${pop}900\tNS ns/op\t0 allocs/op\n" >"$T/old"
	while read -r status text; do
		go_run "$text" >"$T/new"
		expect_status "$status" "$BIN/tools/report" compare --check "$T/old" -- "$T/new"
	done <<-END
		0 ${pop}log\n900\tNS ns/op\t0 allocs/op\n
		1 ${pop}log\n900\t1NS ns/op\t0 allocs/op\n
		1 ${pop}900\tNS ns/op\t2 allocs/op\n
		1 ${pop}panic: nil map\nexit status 2\n
		1 panic: nil map\nexit status 2\n
		125 FAIL\tp [build failed]\n
	END
}

our_exports_read_back() {
	printf 'label\tmetric\tunit\tbetter\tvalue\nold\tx y-8\tMB/s\thigher\t7\n' >"$T/table"
	ours >"$T/ours"
	for files in "$T/ours" "$T/ours $T/table"; do
		for format in benchstat ministat; do
			# shellcheck disable=SC2086 # a list of files
			set -- $files
			report export --format tsv "$@"
			cut -f 1,3- "$T/out" | sort >"$T/before"
			report export --format $format "$@"
			mv "$T/out" "$T/exported"
			report export --format tsv "$T/exported"
			cut -f 1,3- "$T/out" | sort | diff - "$T/before" || fail "$format"
		done
	done
	report export --format tsv results/example.txt
	sort "$T/out" >"$T/before"
	report export --format benchstat results/example.txt
	mv "$T/out" "$T/exported"
	report export --format tsv "$T/exported"
	sort "$T/out" | cmp - "$T/before" || fail 'a whole run'
}

two_lists_of_numbers_compare() {
	printf '%s\n' '# seconds' 10.0 10.1 9.9 10.2 9.8 10.0 >"$T/old"
	printf '%s\n' 12.0 12.1 11.9 '' 12.2 11.8 12.0 >"$T/new"
	report compare --tsv "$T/old" "$T/new"
	has "$T/out" '^value	old	new	units	10	12	\+?(20|19\.9).*untested$'
	for side in old new; do
		echo '# column 1: build (s)' | cat - "$T/$side" >"$T/$side.txt"
	done
	report compare --tsv "$T/old.txt" "$T/new.txt"
	has "$T/out" '^build	old	new	ns	.*worse$'
	printf '1\n2.3.4\n' | refused ':2: "2.3.4" is not a number'
}

json_is_refused_by_name() {
	while IFS='|' read -r tool text; do
		echo "$text" | refused "JSON from $tool is not read.*plain table"
	done <<-END
		hyperfine|{"results": [{"command": "a", "times": [1], "exit_codes": [0]}]}
		Google Benchmark|{"benchmarks": [{"real_time": 1, "cpu_time": 1}]}
		fio|{ "fio version" : "fio-3.33" }
		pytest-benchmark|{"machine_info": {}, "benchmarks": []}
		JMH|[ { "primaryMetric" : {} } ]
		another tool|{"a": 1}
	END
}

classic_takes_caches_and_bandwidths_from_lmbench() {
	sed '/^64\.00000 30/i\
0.18750 4.250' "$RAW" >"$T/in"
	report summary --classic "$T/in"
	has "$T/out" ' 1\.50 +4\.25 +90\.0 '
	has "$T/out" '^  mem read: lmbench/bw_mem/frd/size=1m$'
	has "$T/out" 'buffers may fit'
	sed 's/quince/rowan/g; s/^1\.05 15000\.00/&\
67.11 4000.00/' "$RAW" >"$T/larger"
	report summary --classic "$RAW" "$T/larger"
	has "$T/out" '^  mem read: lmbench/bw_mem/frd/size=64m$'
}

run_tests each_cell_becomes_its_metric a_summarys_version_and_load_give_other_names \
	only_one_hosts_rows_in_one_table_are_repeats \
	a_wrapped_table_is_read_right_or_refused a_probes_output_is_read_if_it_is_named \
	what_a_go_benchmark_loses_fails_the_gate go_benchmarks_are_read our_exports_read_back two_lists_of_numbers_compare \
	json_is_refused_by_name classic_takes_caches_and_bandwidths_from_lmbench \
	each_line_becomes_its_metric no_host_or_user_is_shown \
	only_one_machines_runs_are_repeats other_settings_give_other_names \
	a_cut_file_gives_no_half_number a_lost_title_loses_its_series \
	only_like_is_set_against_like mail_reads_like_the_original \
	a_pasted_summary_asks_for_the_results
