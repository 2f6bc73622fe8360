#!/bin/sh
# Reading our own summaries and comparisons back, as they arrive in mail.
. scripts/tests/common.sh

OLD=scripts/tests/release

report() {
	expect_status 0 "$BIN/tools/report" "$@"
}

# save FILE COMMAND...
save() {
	saved=$1
	shift
	report "$@"
	cp "$T/out" "$T/$saved"
}

# results LABEL FACTOR [UNIT]: 11 rounds. The null call is undisturbed at 100 times
# FACTOR, and half as much again in whole spans. rename has three rounds.
results() {
	awk -v label="$1" -v factor="$2" -v unit="${3:-ns}" 'BEGIN {
		print "osgauge-results 1\nenv label " label "\nenv version 0.1"
		print "env profile quick\nenv cpu Some CPU\nenv cpus 6\nenv calm_level.1 1"
		if (unit == "insn")
			print "env accel count"
		head = " " unit " lower headline - 10 System calls | "
		print "metric lat_syscall/null" head "null call (getppid)"
		print "metric lat_select/tcp/fds=37" head "select, TCP, 37 fds"
		print "metric lat_path/rename" head "rename"
		for (round = 1; round <= 11; round++) {
			value = 100 * factor * (round < 7 ? 1 : 1 + (round - 6) / 1000)
			calm = unit == "ns" ? " calm=" value ",50,3004,1,1" : ""
			print "value " round " lat_syscall/null " 1.5 * value " -" calm
			print "counters lat_syscall/null 1000 minor_faults=" factor
			print "value " round " lat_select/tcp/fds=37 " 10.049 * value " -"
			if (round <= 3)
				print "value " round " lat_path/rename " 80 * value " -"
		}
		print "end complete 1"
	}' >"$T/$1"
}

# quoted FILE: twice, amid prose, and with a reply between two rows.
quoted() {
	printf 'Subject: Re: slow\n\nOn Monday, someone wrote:\n> > Here, about 5%% worse:\n'
	sed -e 's/^/> > /' -e '/null call.*[0-9]/a\
I would like this one to be better' "$1"
	printf '\nThanks, +/-3%% will do.\n-- \nMe\n'
}

# verdict METRIC WORD: in the table that compare --tsv left.
verdict() {
	has "$T/out" "^$1	.*	$2\$"
}

# agrees MAIL RESULTS
agrees() {
	report compare --tsv "$1" "$2"
	lacks "$T/err" .
	lacks "$T/out" '	(better|worse|missing|failed)$'
	awk -F '\t' 'NR > 1 && $NF != "untested" && ($7 > 0.7 || $7 < -0.7) { exit 1 }' "$T/out" ||
		fail 'a figure differs by more than its rounding'
}

a_summary_agrees_with_its_results() {
	results calm 1
	results counted 1 insn
	for file in results/example.txt "$T/calm" "$T/counted"; do
		for style in -- --all; do
			save plain summary "$style" "$file"
			quoted "$T/plain" >"$T/mail"
			agrees "$T/plain" "$file"
			agrees "$T/mail" "$file"
		done
		save want export --format tsv "$file"
		report export --format tsv "$T/mail"
		[ "$(cut -f 3-5 "$T/want" | sort -u)" = "$(cut -f 3-5 "$T/out" | sort -u)" ] ||
			fail "--all does not give every row of $file"
	done
}

a_summary_of_the_first_release_is_read() {
	report export --format tsv "$OLD/example.summary"
	lacks "$T/err" unknown
	has "$T/out" '	lat_pipe/rtt/cpus=same/copies=2	ns	lower	10600$'
	has "$T/out" '	bw_pipe/stream/cpus=core	MB/s	higher	1470$'
	has "$T/out" '	lat_path/lookup/depth=16	ns	lower	2800$'
	has "$T/out" '	lat_mem_rd/l1/stat=cycles	cycles	lower	3.97$'
	has "$T/out" '	mem_blocks/write/threads=8/scope=shared/stat=p99	ns	lower	310$'
}

# A new label needs a row in lib/results/printed/label_names.c.
every_label_is_its_own_and_leads_to_its_name() {
	for source in bench/*.c; do
		"$BIN/$(basename "$source" .c)" --list --profile full
	done >"$T/list"
	{
		printf 'osgauge 0.1: all, 1 run\nAny section (lower is better)\n'
		sed 's/^[^ ]* *\(.*\)/  \1 ns 1.00 n=1/' "$T/list"
	} >"$T/summary"
	report export --format tsv "$T/summary"
	lacks "$T/err" .
	sed 1d "$T/out" | cut -f 3 | sort >"$T/found"
	sed 's/ .*//' "$T/list" | sort | diff - "$T/found" || fail 'other names'
	sed 's/^[^ ]* *//' "$T/list" | sort | uniq -d >"$T/shared"
	lacks "$T/shared" .
}

the_printed_spread_gives_a_verdict_or_a_ratio() {
	results old 1
	results new 1.2
	save mail summary "$T/old"
	report compare --tsv "$T/mail" "$T/new"
	has "$T/out" '^lat_syscall/null	old	new	ns	100	1(19\.9|20)[.0-9]*	.*	worse$'
	verdict lat_select/tcp/fds=37 worse
	verdict lat_path/rename untested
	sed 's,+/-1%,+/-30%,' "$T/mail" >"$T/wide"
	report compare --tsv "$T/wide" "$T/new"
	verdict lat_syscall/null unclear
}

a_lost_margin_gives_no_verdict() {
	printf 'osgauge 0.2: b against a: 0 worse\n\nm ns 100 300 +200%% +/->999 unclear\n' >"$T/mail"
	report compare --tsv "$T/mail"
	verdict m untested
	printf 'osgauge 0.2: b against a: 0 worse\n\nm ns 100 300 +200%%\n+/-9 WORSE\n' >"$T/mail"
	expect_status 1 "$BIN/tools/report" compare "$T/mail"
	has "$T/err" wrapped
}

like_is_compared_with_like() {
	results calm 1
	sed 's/ calm=.*//' "$T/calm" >"$T/spans"
	save spans.mail summary "$T/spans"
	report compare --tsv "$T/spans.mail" "$T/calm"
	has "$T/out" '^lat_syscall/null	.*	150	150	'
	save calm.mail summary "$T/calm"
	report compare --tsv "$T/calm.mail" "$T/spans"
	verdict lat_syscall/null untested
	sed '/^Figures are from/d' "$T/calm.mail" >"$T/cut"
	expect_status 1 "$BIN/tools/report" summary "$T/cut"
	has "$T/err" 'is cut or wrapped'
}

several_tables_in_one_mail() {
	for n in 1 2 3 4 5 8; do
		results "a-name-that-makes-two-lines-of-a-title-v$n" "$n"
	done
	save five summary "$T"/a-*[1-5]
	save one summary "$T"/a-*8
	{ quoted "$T/five" && quoted "$OLD/comparison.txt" && cat "$T/one" && quoted "$T/one"; } >"$T/mail"
	report export --format tsv "$T/mail"
	lacks "$T/err" .
	for n in 1 2 3 4 5 8; do
		has "$T/out" "^a-name-that-makes-two-lines-of-a-title-v$n	1	lat_syscall/null	ns	lower	${n}00$"
	done
	lacks "$T/out" 'v8	2	'
	has "$T/out" '^new	1	lat_syscall/null	ns	lower	200$'
	report trend "$T/mail"
	report plot "$T/mail" -o "$T/plot.html"
	report summary "$T/mail"
	has "$T/out" '8 configurations'
}

the_comparisons_of_the_release_are_read() {
	report export --format tsv "$OLD/comparison.txt" "$OLD/guests.txt"
	lacks "$T/err" .
	[ "$(grep -c '^old	' "$T/out")" -eq 3 ] || fail 'the remarks below a row are no rows'
	has "$T/out" '^new	1	lat_select/tcp/fds=37	ns	lower	2010$'
	has "$T/out" '^6\.1\.0-59-cloud-amd64	1	lat_clock/monotonic	insn	lower	78\.3$'
	has "$T/out" '^6\.12.*	lat_ctx/switch/procs=2/size=0k/cpus=same/stat=overhead	insn	lower	2370$'
	# Two comparisons show the one base.
	sed 's/new/third/; s/ 200 / 300 /' "$OLD/comparison.txt" | cat "$OLD/comparison.txt" - >"$T/both"
	report export --format tsv "$T/both"
	[ "$(grep lat_syscall/null "$T/out" | cut -f 6 | xargs)" = '100 200 300' ] || fail "$(cat "$T/out")"
}

the_remarks_of_the_release_are_no_rows() {
	sed '/^Skipped: /s|: .*|: lat_numa/remote,\
  lat_tcp/rtt/cpus=core, lat_udp/rtt/cpus=core:\
  needs two cores that share a cache|' "$OLD/summary.txt" >"$T/summary"
	sed '/ WORSE$/s|$|\
  and 38 more changed details, which --tsv lists|' "$OLD/comparison.txt" >"$T/comparison"
	for kind in summary comparison; do
		! cmp -s "$OLD/$kind.txt" "$T/$kind" || fail "the $kind got no remark"
		"$BIN/tools/report" export --format tsv "$OLD/$kind.txt" >"$T/wanted"
		report export --format tsv "$T/$kind"
		diff "$T/wanted" "$T/out" || fail "the $kind reads otherwise"
	done
	sed '/^$/q' "$OLD/comparison.txt" >"$T/comparison"
	expect_status 1 "$BIN/tools/report" compare "$T/comparison"
	has "$T/err" 'shows no rows'
}

other_styles_are_refused_by_name() {
	sed 's/^env release.*/env label other/' results/example.txt >"$T/other"
	for style in --best --classic --bonnie; do
		save mail summary $style results/example.txt "$T/other"
		expect_status 1 "$BIN/tools/report" summary "$T/mail"
		has "$T/err" "a summary with $style "
	done
}

an_unknown_row_is_listed() {
	results old 1
	report summary "$T/old"
	sed 's/rename/remove/' "$T/out" >"$T/mail"
	report export --format tsv "$T/mail"
	has "$T/err" 'mail:[0-9]+: unknown row, left out: System calls: remove$'
	lacks "$T/out" lat_path
	# lmbench's own measures must not pass for ours.
	report summary --all lib/tests/fuzz/seeds/lmbench.txt
	mv "$T/out" "$T/mail"
	report export --format tsv "$T/mail"
	has "$T/out" '	lat_syscall/null	'
	lacks "$T/out" '	(lat_fs|lat_proc|bw_mem)/'
}

# wrap WIDTH PREFIX: as a mailer would, with the prefix before what it moves down.
wrap() {
	awk -v width="$1" -v prefix="$2" '{
		while (length($0) > width && match(substr($0, 1, width + 1), / [^ ]*$/)) {
			print substr($0, 1, RSTART - 1)
			rest = substr($0, RSTART)
			sub(/^ */, prefix, rest)
			$0 = rest
		}
		print
	}'
}

a_wrapped_table_is_read_right_or_refused() {
	save plain summary results/example.txt
	for width in 60 64 68 72 74 76; do
		for prefix in '' '> > '; do
			sed 's/^/> > /' "$T/plain" | wrap $width "$prefix" >"$T/mail"
			if "$BIN/tools/report" export --format tsv "$T/mail" >"$T/got" 2>"$T/err"; then
				report export --format tsv "$T/plain"
				cmp "$T/out" "$T/got" || fail "misread at $width"
			else
				has "$T/err" 'wrapped'
			fi
		done
	done
	results old 1
	cp "$OLD/comparison.txt" "$T/pair"
	save one summary "$T/old"
	# Only a row's last word moves down, and keeps its indent.
	for file in pair one; do
		sed -E '/^  select/s/ +(w|[^ ]+ +WORSE)$/\
  \1/' "$T/$file" >"$T/mail"
		expect_status 1 "$BIN/tools/report" summary "$T/mail"
		has "$T/err" 'wrapped'
	done
	needs fmt
	fmt "$T/plain" >"$T/mail"
	expect_status 1 "$BIN/tools/report" summary "$T/mail"
	has "$T/err" 'wrapped|reflowed'
}

like_repeats_the_rows_of_a_mail() {
	results old 1
	save plain summary "$T/old"
	quoted "$T/plain" >"$T/mail"
	expect_status 0 scripts/osgauge run LIKE="$T/mail" ROUNDS=1 OUT="$T/mine.txt"
	names=$(awk '$1 == "value" && $3 !~ /^control/ { print $3 }' "$T/mine.txt" | sort -u | xargs)
	[ "$names" = 'lat_path/rename lat_select/tcp/fds=37 lat_syscall/null' ] || fail "ran $names"
	has "$T/mine.txt" '^env profile quick$'
}

run_tests a_summary_agrees_with_its_results a_summary_of_the_first_release_is_read \
	every_label_is_its_own_and_leads_to_its_name \
	the_printed_spread_gives_a_verdict_or_a_ratio like_is_compared_with_like \
	a_lost_margin_gives_no_verdict other_styles_are_refused_by_name \
	the_remarks_of_the_release_are_no_rows \
	several_tables_in_one_mail the_comparisons_of_the_release_are_read \
	an_unknown_row_is_listed a_wrapped_table_is_read_right_or_refused \
	like_repeats_the_rows_of_a_mail
