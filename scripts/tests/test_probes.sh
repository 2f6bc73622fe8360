#!/bin/sh
# What every probe must do. A new probe is covered without an edit.
. scripts/tests/common.sh

probes=$(for source in bench/*.c; do basename "$source" .c; done)

every_probe_describes_itself() {
	for probe in $probes; do
		expect_status 0 "$BIN/$probe" --help
		has "$T/out" "^usage: $probe "
		lacks "$T/out" '^.{73}'
		expect_status 0 "$BIN/$probe" --version
		expect_status 0 "$BIN/$probe" --list --profile full
		has "$T/out" "^$probe/"
		if grep -Ev "^$probe(/[A-Za-z0-9_.+=-]+)+ " "$T/out"; then
			fail 'not a metric name'
		fi
	done
}

# From a summary of the record in $T/out. Further figures need a line in label_names.c.
labels_lead_back() {
	grep -q '^value' "$T/out" || return 0
	{ echo 'osgauge-results 1' && grep -E '^(metric|value) ' "$T/out" && echo end; } >"$T/record"
	"$BIN/tools/report" summary --all "$T/record" >"$T/summary"
	for form in record summary; do
		"$BIN/tools/report" export --format tsv "$T/$form" | cut -f 3-5 | sort -u >"$T/$form.names"
	done
	diff "$T/record.names" "$T/summary.names" || fail 'a label does not lead to its name'
}

# The first name of each case: a true number, or a skip with a reason.
every_job_measures_or_says_why_not() {
	export OSGAUGE_MEMORY=16m OSGAUGE_DISK=8m OSGAUGE_TIMEOUT=120
	for probe in $probes; do
		expect_status 0 "$BIN/$probe" --plan
		names=$(awk '$1 == "job" && split($4, part, "/") && !seen[part[2]]++ { print $4 }' "$T/out" |
			sed 's,^lat_wakeup.*,&/samples=1000,')
		[ -n "$names" ] || continue
		# shellcheck disable=SC2086 # names have no blanks
		"$BIN/$probe" --record 1 --profile quick $names >"$T/out" || [ $? = 77 ] ||
			fail "$probe: $(grep '^fail' "$T/out")"
		for name in $names; do
			has "$T/out" "^(value 1|skip) $name(/stat=[a-z0-9_]+)? [^ ]"
		done
		awk '$1 == "value" && !($4 ~ /^[0-9.]+$/ && $4 > 0) { exit 1 }' "$T/out" ||
			fail "$probe gave an impossible value"
		labels_lead_back
	done
	[ -z "$(ls -A "$T/.scratch")" ] || fail 'scratch files were left'
}

a_users_file_is_read_and_left_alone() {
	file="$T/it's a \$file;"
	awk 'BEGIN { for (i = 0; i < 100000; i++) print i }' >"$file"
	before=$(cksum <"$file")
	for command in 'lat_syscall stat' 'lat_sig prot' 'lat_mmap -r 12k' 'lat_pagefault file' \
		'bw_file_rd 12345 open2close' 'bw_mmap_rd -C 8k mmap_only'; do
		# shellcheck disable=SC2086 # several words
		expect_status 0 "$BIN"/$command -N 1 "$file"
	done
	[ "$(cksum <"$file")" = "$before" ] || fail 'the file changed'
	expect_status 2 "$BIN/bw_file_rd" 1m io_only "$file"
	has "$T/err" 'smaller than 1m'
	expect_status 2 "$BIN/bw_file_rd" 1m io_only "$T/missing"
	has "$T/err" 'missing.*No such file'
}

a_program_that_could_not_be_linked_is_skipped() {
	cp "$BIN/lat_proc" "$T/lat_proc"
	expect_status 77 "$T/lat_proc" exec link=static
	has "$T/err" 'skipped: .*nothing-static'
	cp "$BIN/lat_tls" "$T/lat_tls"
	expect_status 77 "$T/lat_tls" dlopen
	has "$T/err" 'skipped: .*(tls-first.so|no dlopen)'
}

# The probe's trace names the directory that it made.
tmpfs_files_are_in_memory_and_removed() {
	needs strace
	! sanitized || skip 'a sanitizer cannot be traced'
	"$BIN/lat_tmpfs" -N 1 truncate >/dev/null 2>&1 || [ $? != 77 ] || skip 'no tmpfs'
	strace -qq -o /dev/null true || skip 'cannot trace'
	expect_status 0 strace -f -e trace=chdir -o "$T/calls" "$BIN/lat_tmpfs" -N 1 truncate
	made=$(sed -n 's|.*chdir("\(.*/osgauge-scratch-[^/]*\)/0").*|\1|p' "$T/calls")
	stat -f -c %T "${made%/*}" >"$T/type"
	has "$T/type" '^(tmpfs|ramfs)$'
	[ ! -e "$made" ] || fail "$made was left"
}

no_option_is_ignored_in_silence() {
	expect_status 0 "$BIN/lat_proc" --list fork size=1g
	has "$T/err" 'size is ignored: it is only for fork_large'
	expect_status 0 "$BIN/cpu_prime" -N 3 limit=100 ms=200
	has "$T/err" 'N and -W are ignored'
	expect_status 2 "$BIN/lat_proc" lat_proc/fork/size=1g
	expect_status 2 "$BIN/lat_pipe" peer=remote
}

the_full_plan_allows_for_long_points() {
	expect_status 0 "$BIN/cpu_prime" --profile full --plan
	has "$T/out" '^job detail 5[0-9]{3} .*ms=5000'
	expect_status 0 env OSGAUGE_DISK=16m "$BIN/lat_cmd" --list copy
	has "$T/out" 'size=4m'
}

run_tests no_option_is_ignored_in_silence the_full_plan_allows_for_long_points \
	tmpfs_files_are_in_memory_and_removed \
	every_probe_describes_itself every_job_measures_or_says_why_not \
	a_users_file_is_read_and_left_alone a_program_that_could_not_be_linked_is_skipped
