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
	has "$T/out" 'second call +us +4.00  \+/-75% !b$'
	has "$T/out" 'copy +GB/s +3.10 {5}~4%$'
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
	has "$T/flat" 'first, p99.*chain.*By size.*size=64k.*size=1m.*Grid.*procs=2 +procs=16'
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
	has "$T/out" 'Kept apart from "same": they differ in cpu'
	has "$T/out" '^Skipped in same #2: q/a: '
	has "$T/out" PARTIAL
	has "$T/out" CONCURRENT
	has "$T/err" '^osgauge: warning: .*/b:[0-9]+: cut off'
}

a_whole_suite_is_under_150_lines() {
	sample one >"$T/a"
	awk 'BEGIN { for (m = 0; m < 106; m++) {
		printf "metric m%d ns lower headline - %d S%d | %034d\n", m, m % 10, m % 10, m
		for (r = 1; r <= 11; r++) print "value", r, "m" m, 100 + r, 50
	} }' >>"$T/a"
	report summary "$T/a"
	[ "$(grep -c '' "$T/out")" -lt 150 ] || fail 'too long'
}

export_reads_back() {
	sample '"quoted"; a,b' >"$T/a"
	sed 's/^end.*/end complete 4/' "$T/a" >"$T/b"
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

run_tests a_short_label_leaves_room_for_two_figures slips_in_the_arguments_get_a_warning \
	one_run_shows_every_kind_of_row all_adds_grids_and_controls \
	any_labels_fit_side_by_side caveats_come_first a_whole_suite_is_under_150_lines \
	export_reads_back mistakes_have_their_own_status
