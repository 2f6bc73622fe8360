#!/bin/sh
# The summary and the export, on fixed results.
. scripts/tests/common.sh

report() {
	expect_status 0 "$BIN/tools/report" "$@"
}

fits_mail() {
	LC_ALL=C grep -En '.{73}|[^ -~]| $' "$T/out" && fail 'not fit for mail'
	return 0
}

# sample LABEL: a run with one of everything.
sample() {
	cat <<-END
		osgauge-results 1
		env label $1
		env cpu Some CPU
		env only p,b
		env backend posix
		env note debug kernel
		job headline 40 p/first p/second
		metric b/copy MB/s higher headline - 50 Bandwidth | copy
		metric p/second ns lower headline - 10 Calls | second call
		metric p/first ns lower headline - 10 Calls | a label of all thirty-four columns
		metric p/first/stat=p99 ns lower beside - 10 Calls | first, p99
		metric p/tiny ns lower headline - 10 Calls | tiny
		metric control/chain ns lower control - 99 Controls | chain
		metric s/size=1m ns lower detail size 60 Sweeps | 1m | By size
		metric s/size=64k ns lower detail size 60 Sweeps | 64k | By size
		metric g/procs=16/size=0k ns lower detail procs,size 60 Sweeps | 16 | Grid
		metric g/procs=2/size=0k ns lower detail procs,size 60 Sweeps | 2 | Grid
	END
	for round in 1 2 3 4 5 6 7; do
		echo "value $round p/first $((96 + round)) 50"
		echo "value $round p/first/stat=p99 2500 50"
		echo "value $round p/second ${round}000 50 busy"
		echo "value $round control/chain 10 50"
	done
	cat <<-END
		value 1 b/copy 3000 50
		value 2 b/copy 3200 50
		value 1 p/tiny 0.5 - bound
		value 1 s/size=1m 9 -
		value 1 s/size=64k 3 -
		value 1 g/procs=16/size=0k 800 -
		value 1 g/procs=2/size=0k 700 -
		note p/first a remark
		skip q/a no static libc
		skip q/b no static libc
		fail 1 q/c timed out
		fail 2 q/c timed out
		end complete 3
	END
}

one_run_shows_every_kind_of_row() {
	sample one >"$T/a"
	report summary "$T/a"
	fits_mail
	has "$T/out" 'columns +ns +100 +\+/-3%'
	has "$T/out" '  p99 2.50 us$'
	has "$T/out" '^  machine  Some CPU$'
	has "$T/out" '^  build    posix back end$'
	has "$T/out" '^  cases    only p,b$'
	has "$T/out" 'second call +us +4.00 \+/-75% !b$'
	has "$T/out" 'copy +GB/s +3.10 +~4%$'
	has "$T/out" 'tiny +ns  <0.500 +n=1$'
	has "$T/out" '^NOTE: debug kernel'
	has "$T/out" '^The machine was steady'
	has "$T/out" '^Skipped: q/a, q/b: no static libc$'
	has "$T/out" '^FAILED: q/c \(2 times\): timed out$'
	has "$T/out" '^Note: p/first: a remark$'
	lacks "$T/out" 'PARTIAL|chain|By size'
	tr -d '\n' <"$T/out" >"$T/flat"
	has "$T/flat" 'Calls \(lower is better\).*columns.*second.*tiny.*Bandwidth \(higher'
}

all_adds_grids_and_controls() {
	sample one >"$T/a"
	report summary --all "$T/a"
	fits_mail
	tr -d '\n' <"$T/out" >"$T/flat"
	has "$T/flat" 'p99 2.50 us.*chain.*By size.*size=64k.*size=1m.*Grid.*procs=2 +procs=16'
	has "$T/out" 'size=0k +ns +700 n=1 +800 n=1$'
}

any_labels_fit_side_by_side() {
	for i in 1 2 3 4 5; do
		sample "$(printf '%0150d caf\303\251 %%s' "$i")" >"$T/$i.txt"
	done
	report summary --all "$T"/?.txt
	fits_mail
	has "$T/out" '\[1\] +\[2\] +\[3\] +\[4\]$'
	has "$T/out" '^ +\[5\]$'
	has "$T/out" '^Skipped: q/a, q/b: '
	has "$T/out" 'ns( +100 3%){4}$'
}

caveats_come_first() {
	sample same >"$T/a"
	sample same | sed 's/Some CPU/Other CPU/; /^skip q.b/d; s/^end.*/env concurrent yes/' >"$T/b"
	report summary "$T/a" "$T/b"
	has "$T/out" 'kept apart from "same", as they differ in cpu'
	has "$T/out" '^Skipped in same: q/b: '
	has "$T/out" PARTIAL
	has "$T/out" CONCURRENT
	has "$T/err" '^osgauge: warning: .*/b:[0-9]+: cut off'
}

a_whole_suite_is_under_160_lines() {
	sample one >"$T/a"
	awk 'BEGIN { for (m = 0; m < 106; m++) {
		printf "metric m%d ns lower headline - %d S%d | %034d\n", m, m % 10, m % 10, m
		for (r = 1; r <= 11; r++) print "value", r, "m" m, 100 + r, 50
	} }' >>"$T/a"
	report summary "$T/a"
	[ "$(grep -c '' "$T/out")" -lt 160 ] || fail 'too long'
}

a_long_list_of_cases_is_whole() {
	only=$(awk 'BEGIN { while (i++ < 14) printf "lat_probe/case%d,", i }')
	sample one | sed "s|^env only .*|env only $only|" >"$T/a"
	report summary "$T/a"
	fits_mail
	[ "$(sed -n '/^  cases/,/^[^ ]/s/^   *\(lat_.*,\)$/\1/p' "$T/out" | tr -d '\n')" = "$only" ] ||
		fail "$(cat "$T/out")"
}

what_wanders_is_said() {
	sample one >"$T/r"
	report summary "$T/r"
	lacks "$T/out" 'shared host|some rounds'
	sample one | awk '{ print } NR == 1 { print "env virtual kvm\nskip b/copy no plateau" }
		NR == 1 { print "skip s/size=1m no step" }' >"$T/r"
	report summary "$T/r"
	has "$T/out" '^Note: on a shared host'
	has "$T/out" '^Skipped: b/copy \(in some rounds\): no plateau$'
	lacks "$T/out" 'no step'
	fits_mail
}

# The example is a default run.
the_example_opens_whole() {
	# With undisturbed values, only those would be exported.
	sed 's/ calm=[^ ]*//' results/example.txt >"$T/whole"
	report export --format tsv "$T/whole"
	[ "$(sed 1d "$T/out" | wc -l)" -eq "$(grep -c '^value ' results/example.txt)" ] ||
		fail 'values were lost'
	report summary results/example.txt
	lacks "$T/err" .
	fits_mail
	[ "$(wc -l <"$T/out")" -lt 160 ] || fail 'the summary is too long'
	diff results/example.summary "$T/out" || fail 'write results/example.summary again'
}

export_reads_back() {
	printf 'label metric unit better value\na p/x us lower 1.6942\n' >"$T/table"
	report export --format tsv "$T/table"
	has "$T/out" '	1694\.2$'
	sample '"quoted"; a,b' >"$T/a"
	sed 's/ 3000 / 3001 /' "$T/a" >"$T/b"
	report export --format tsv "$T/a" "$T/b"
	has "$T/out" '	2	b/copy	MB/s	higher	3200$'
	sort "$T/out" >"$T/first"
	mv "$T/out" "$T/table"
	report export --format=tsv - <"$T/table"
	sort "$T/out" | cmp - "$T/first"
}

mistakes_have_their_own_status() {
	expect_status 1 "$BIN/tools/report" summary "$T/absent"
	has "$T/err" '^osgauge: .*/absent: No such file'
	expect_status 2 "$BIN/tools/report" summary
	expect_status 2 "$BIN/tools/report" summary --al x
	expect_status 2 "$BIN/tools/report" export --format xml x
	has "$T/err" '^osgauge: unknown format xml'
}

a_short_label_leaves_room_for_two_figures() {
	sample one | sed '$d' >"$T/a"
	cat >>"$T/a" <<-END
		metric m/l1 ns lower headline - 70 Memory | L1 cache
		metric m/l1/stat=cycles cycles lower beside - 70 Memory | L1 cache
		metric m/l1/stat=size bytes none beside - 70 Memory | L1 cache, size
		value 1 m/l1 1.25 -
		value 1 m/l1/stat=cycles 4 -
		value 1 m/l1/stat=size 32768 -
	END
	report summary "$T/a"
	fits_mail
	has "$T/out" '^  L1 cache +ns +1.25 +n=1 +4.00 cycles  size 32 KiB$'
}

slips_in_the_arguments_get_a_warning() {
	sample base >"$T/a"
	sample Base >"$T/b"
	report summary "$T/a" "$T/./a"
	has "$T/out" 'base, 1 run'
	has "$T/err" 'a: named twice'
	report summary "$T/a" "$T/b"
	has "$T/err" '"base" and "Base" differ only in letter case'
}

# memory LABEL: cache levels, a sweep with cycles beside it, and a sweep of one point.
memory() {
	printf 'osgauge-results 1\nenv label %s\n' "$1"
	for level in 1 2; do
		cat <<-END
			metric m/l$level ns lower headline - 1 Memory | L$level
			metric m/l$level/stat=size bytes none beside - 1 Memory | L$level size
			value 1 m/l$level $level -
			value 1 m/l$level/stat=size $((level * 32768)) -
			note m/l$level/stat=size the system reports $((96 / level))k
		END
	done
	for k in 1 2 4 8 16 32 64 128; do
		cat <<-END
			metric m/size=${k}k ns lower detail size 1 Memory | load, ${k}k | load
			metric m/size=${k}k/stat=cycles cycles lower beside size 1 Memory | load, ${k}k | load
			value 1 m/size=${k}k $((k > 8 ? 100 : 1)) -
			value 1 m/size=${k}k/stat=cycles $((k > 8 ? 300 : 3)) -
		END
	done
	cat <<-END
		metric one/size=4k ns lower detail size 1 Memory | lone, 4k | lone
		metric pages count none detail - 1 Memory | pages
		metric rate MB/s higher detail - 1 Memory | rate
		value 1 one/size=4k 5 -
		value 1 pages 1536 -
		value 1 rate 20 -
		end complete 1
	END
}

a_long_sweep_is_drawn_and_nothing_is_shown_twice() {
	memory a >"$T/a"
	report summary --all "$T/a"
	fits_mail
	has "$T/out" '^ +100 ns \| {31}\* +\* +\* +\*$'
	has "$T/out" '^ +1.00 ns \|\* +\* +\* +\*$'
	has "$T/out" '^ {12}1k +2k .* 128k$'
	has "$T/out" '^  size=16k +ns +100 +n=1 +300 cycles$'
	has "$T/out" '^  lone, 4k +ns +5.00'
	has "$T/out" '^  pages \(neither\) +count +1536 '
	has "$T/out" '^Memory \(lower times and higher rates are better\)$'
	has "$T/out" '^Note: m/l1/stat=size: the system reports 96k$'
	lacks "$T/out" 'size=4k +ns +5.00|cycles +300'
	memory b >"$T/b"
	report summary --all "$T/a" "$T/b"
	fits_mail
	has "$T/out" '^Memory: load, in cycles '
	has "$T/out" '1 is a; 2 is b; # is'
}

only_chooses_rows_and_keeps_the_header() {
	expect_status 0 scripts/osgauge summary --only lat_syscall/null results/example.txt
	has "$T/out" getppid
	has "$T/out" 'controls within'
	lacks "$T/out" 'fork|Controls|Skipped'
	expect_status 0 scripts/osgauge summary --only='lat_wakeup/*=p99' results/example.txt
	has "$T/out" 'p99 +[mun]s '
	expect_status 2 scripts/osgauge summary --only absent results/example.txt
	has "$T/err" 'no measured row'
}

run_tests only_chooses_rows_and_keeps_the_header \
	the_example_opens_whole a_long_list_of_cases_is_whole what_wanders_is_said \
	a_long_sweep_is_drawn_and_nothing_is_shown_twice \
	a_short_label_leaves_room_for_two_figures slips_in_the_arguments_get_a_warning \
	one_run_shows_every_kind_of_row all_adds_grids_and_controls \
	any_labels_fit_side_by_side caveats_come_first a_whole_suite_is_under_160_lines \
	export_reads_back mistakes_have_their_own_status
