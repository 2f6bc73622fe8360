#!/bin/sh
# Reading lmbench's raw files, results that came by mail, and pasted summaries.
. scripts/tests/common.sh

RAW=lib/tests/fuzz/seeds/lmbench.txt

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
	has "$T/out" 'Kept apart'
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
	has "$T/err" 'passed over 5 lines'
}

only_like_is_set_against_like() {
	ours >"$T/ours"
	report compare --tsv "$RAW" "$T/ours"
	has "$T/out" '^lat_syscall/null.*250.*500'
	has "$T/out" '^lmbench/lat_proc/fork.*missing$'
	report summary --classic --best "$T/ours" "$RAW"
	has "$T/out" '\^ null proc in .* is lmbench/lat_proc/fork'
	has "$T/out" ' 300\^'
	report summary --classic "$RAW"
	has "$T/out" '^  null proc: lmbench/lat_proc/fork$'
}

only_a_file_with_jobs_is_offered_to_like() {
	for time in 0.1 0.3 0.9; do
		sed "s/^Simple syscall: [0-9.]*/Simple syscall: $time/" "$RAW" >"$T/old$time"
		sed "s/^Simple syscall: [0-9.]*/Simple syscall: ${time}5/" "$RAW" >"$T/new$time"
	done
	report compare "$T"/old0.* -- "$T"/new0.*
	has "$T/out" '^  osgauge run .*ONLY=.lat_syscall/null'
	lacks "$T/out" LIKE=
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
	sed 's/^/> /' "$T/out" >"$T/ours"
	printf 'Context switching - times in microseconds - smaller is better\n' >"$T/theirs"
	for file in ours theirs; do
		expect_status 1 "$BIN/tools/report" summary "$T/$file"
		has "$T/err" 'summary table.*results file'
	done
}

run_tests each_line_becomes_its_metric no_host_or_user_is_shown \
	only_one_machines_runs_are_repeats other_settings_give_other_names \
	a_cut_file_gives_no_half_number a_lost_title_loses_its_series \
	only_like_is_set_against_like mail_reads_like_the_original \
	a_pasted_summary_asks_for_the_results \
	only_a_file_with_jobs_is_offered_to_like
