#!/bin/sh
# Other tools' formats, and Markdown, on fixed results.
. scripts/tests/common.sh

osgauge() {
	expect_status 0 scripts/osgauge "$@"
}

# sample LABEL NS: seven rounds of a call from NS + 1 up, and three of a copy.
sample() {
	printf 'osgauge-results 1\nenv label %s\n' "$1"
	cat <<-END
		env cpu Some CPU
		metric disk/copy-8 MB/s higher headline - 1 Disk | copy
		metric lat_syscall/null ns lower headline - 2 Calls | null | call
		metric lat_syscall/null/stat=p99 ns lower beside - 2 Calls | null, p99
		value 1 disk/copy-8 3000.125 -
		value 2 disk/copy-8 3200 - busy
		value 3 disk/copy-8 3100 -
		value 1 lat_syscall/null/stat=p99 900 -
		skip q/a no <b>static</b> libc
	END
	for round in 1 2 3 4 5 6 7; do
		echo "value $round lat_syscall/null $(($2 + round)) -"
	done
	echo 'end complete 1'
}

csv_holds_no_formula_and_reads_back() {
	for label in '=1+1' '+1' '-1' '@SUM(A1)'; do
		sample "$label" 100 >"$T/a"
		osgauge export --format csv "$T/a"
		grep -Fqx "\"'$label\",1,disk/copy-8,MB/s,higher,3000.125" "$T/out" ||
			fail "$label is not defused"
	done
	sample 'a,"b";=c' 100 >"$T/a"
	osgauge export --format csv "$T/a"
	mv "$T/out" "$T/csv"
	osgauge export --format tsv "$T/a"
	sort "$T/out" >"$T/wanted"
	osgauge export --format tsv "$T/csv"
	sort "$T/out" | cmp - "$T/wanted"
}

a_run_beside_its_export_counts_once() {
	for run in 1 2; do
		sample same "${run}00" | awk -v id="0123456789abcde$run" '{ print } NR == 1 { print "env id", id }' >"$T/run$run"
	done
	osgauge export --format tsv "$T"/run?
	sort "$T/out" >"$T/wanted"
	for format in tsv csv benchstat; do
		osgauge export --format $format "$T"/run?
		mv "$T/out" "$T/copy"
		osgauge export --format tsv "$T"/run? "$T/copy"
		sort "$T/out" | diff "$T/wanted" - || fail "$format counts twice"
	done
}

a_count_of_zero_is_exported() {
	printf 'label metric unit better value\na retries count lower 0\n' >"$T/a"
	for format in tsv csv json benchstat ministat; do
		osgauge export --format $format "$T/a"
		has "$T/out" '(^|[	,]|"value": |Retries 1 )0($|}| count)'
	done
}

json_parses_whatever_the_label() {
	needs jq
	sample "$(printf '"\\</script> caf\303\251 \377\355\240\200')" 100 >"$T/a"
	sample b 200 >"$T/b"
	osgauge export --format json "$T/a" "$T/b"
	LC_ALL=C lacks "$T/out" "[<$(printf '\377\355')]"
	jq -e '.configurations as [$a, $b] |
		($a.label | startswith("\"\\</script> caf\u00e9 ")) and
		$b.runs[0].env.cpu == "Some CPU" and $b.metrics[1].median == 204 and
		$b.metrics[0].values[1] == {run: 1, round: 2, value: 3200, busy: true} and
		.remarks[0].text == "no <b>static</b> libc"' "$T/out"
}

benchstat_gets_a_line_per_value() {
	sample old 100 >"$T/a"
	sample new 200 >"$T/b"
	osgauge export --format benchstat "$T/a"
	has "$T/out" '^BenchmarkLat_syscall/null 1 107 ns/op$'
	has "$T/out" '^BenchmarkDisk/copy-8_ 1 3000.125 MB/s$'
	has "$T/out" '^Unit MB/s better=higher$'
	has "$T/out" '^# cpu: Some CPU$'
	lacks "$T/out" '^[a-z]'
	[ "$(grep -c ^Benchmark "$T/out")" -eq 11 ] || fail 'not 11 values'
	osgauge export --format benchstat "$T/a" "$T/b"
	has "$T/out" '^label: new$'
}

ministat_finds_the_difference() {
	needs ministat
	for ns in 100 200; do
		sample "at $ns" "$ns" >"$T/a"
		osgauge export --format ministat --only lat_syscall/null "$T/a"
		lacks "$T/err" .
		mv "$T/out" "$T/$ns"
	done
	expect_status 0 ministat -A "$T/100" "$T/200"
	has "$T/out" '^x +7 +101 +107 +104 +104 '
	has "$T/out" '^	100 \+/- '
	osgauge export --format ministat "$T/a"
	has "$T/err" '3 columns'
	has "$T/out" '^# column 2: disk/copy-8 \(MB/s\) in at 200$'
	mv "$T/out" "$T/all"
	expect_status 0 ministat -n -C 2 "$T/all"
	has "$T/out" '^x +3 +3000.125 +3200 '
}

what_cannot_be_exported_is_refused() {
	awk 'BEGIN { print "label metric unit better value"
		for (m = 0; m < 2000; m++) print "a m" m " ns lower 12345" }' >"$T/a"
	expect_status 2 scripts/osgauge export --format ministat "$T/a"
	lacks "$T/out" .
	has "$T/err" 'too many for ministat'
	expect_status 2 scripts/osgauge export --format csv --only typo "$T/a"
	expect_status 2 scripts/osgauge compare --tsv --markdown "$T/a"
	expect_status 2 scripts/osgauge trend --tsv --markdown "$T/a"
}

# Each table follows an empty line, and its rows have as many cells as its head.
tables_are_whole() {
	sed 's/\\.//g' "$T/out" | awk -F '|' '
		/^\|/ && last !~ /^\|/ { if (last != "") exit 1; cells = NF }
		/^\|/ && NF != cells || /^[^|]/ && last ~ /^\|/ || /[<>]/ { exit 1 }
		{ last = $0 }' || fail "broken Markdown: $(cat "$T/out")"
}

markdown_keeps_text_as_text() {
	sample old 100 >"$T/a"
	sample '<i>|*@x' 200 >"$T/b"
	osgauge summary --markdown "$T/a"
	has "$T/out" '^\| null \| ns \| 104 \| \+/-3% \| p99 900 ns \|$'
	for command in summary 'summary --all --best' 'summary --classic' compare trend; do
		# shellcheck disable=SC2086 # a command and its options
		osgauge $command --markdown "$T/a" "$T/b"
		tables_are_whole
		has "$T/out" '\\<i\\>\\\|\\\*@&#8203;x'
	done
	osgauge compare --markdown "$T/a" "$T/b"
	has "$T/out" '^\| [a-z_/]+ \| ns \| 104 \| 204 \| \+96% \| .* \| WORSE \|$'
}

run_tests a_run_beside_its_export_counts_once a_count_of_zero_is_exported \
	csv_holds_no_formula_and_reads_back json_parses_whatever_the_label \
	benchstat_gets_a_line_per_value ministat_finds_the_difference \
	what_cannot_be_exported_is_refused markdown_keeps_text_as_text
