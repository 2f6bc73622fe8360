#!/bin/sh
# One run in several files and forms, and labels that go through CSV.
. scripts/tests/common.sh

SEEDS=lib/tests/fuzz/seeds

report() {
	expect_status 0 "$BIN/tools/report" "$@"
}

# counts_once FILE COPY: in either order, both read as the first alone.
counts_once() {
	report export --format tsv "$1"
	cut -f 2- "$T/out" | sort >"$T/alone"
	for order in "$1 $2" "$2 $1"; do
		# shellcheck disable=SC2086 # two files
		report export --format tsv $order
		cut -f 2- "$T/out" | sort | cmp - "$T/alone" || fail "$order"
		has "$T/err" 'counted once'
	done
}

a_mailed_copy_counts_once() {
	for seed in results lmbench lmbench-probe lmbench-summary go ministat summary; do
		awk '{ print "> " $0 "\r" }' "$SEEDS/$seed.txt" >"$T/mail"
		counts_once "$SEEDS/$seed.txt" "$T/mail"
	done
}

# run ID: a results file, with this id if there is one.
run() {
	echo 'osgauge-results 1' && echo 'env label a'
	[ -z "$1" ] || echo "env id $1"
	for name in m n; do
		echo "metric $name ns lower headline - 1 S | $name"
		printf "value %d $name 1%d.5 -\n" 1 1 2 2 3 3
	done
	echo 'end complete 1'
}

an_export_counts_once() {
	run 0123456789abcdef >"$T/new"
	run '' >"$T/old"
	for file in "$T/new" "$T/old" "$SEEDS/calm.txt" "$SEEDS/lmbench.txt"; do
		for format in tsv csv benchstat; do
			report export --format $format "$file"
			mv "$T/out" "$T/exported"
			counts_once "$file" "$T/exported"
		done
	done
}

an_id_tells_a_run_whatever_was_edited() {
	run 0123456789abcdef >"$T/whole"
	sed '/^value 3/d; /^end/d; s/^env label.*/&\
env note cut/' "$T/whole" >"$T/cut"
	counts_once "$T/whole" "$T/cut"
	for other in 's/^env id 0/env id 1/' 's/^env label a/env label b/'; do
		sed "$other" "$T/whole" >"$T/other"
		report export --format tsv "$T/whole" "$T/other"
		[ "$(wc -l <"$T/out")" -eq 13 ] || fail "$other"
	done
}

parts_of_one_run_lose_no_metric() {
	printf 'label,run,metric,unit,better,value\na,0123456789abcdef,m,ns,lower,5\n' >"$T/m"
	sed 's/,m,/,n,/' "$T/m" >"$T/n"
	report export --format tsv "$T/m" "$T/n" "$T/m"
	[ "$(sed 1d "$T/out" | cut -f 3 | xargs)" = 'm n' ] || fail "$(cat "$T/out")"
}

a_file_and_its_summary_still_compare() {
	report summary results/example.txt
	mv "$T/out" "$T/summary"
	report compare results/example.txt "$T/summary"
	lacks "$T/err" 'counted once'
	report compare results/example.txt -- results/example.txt
}

a_summary_and_a_comparison_of_one_run_count_once() {
	printf 'label metric unit better value\n' >"$T/table"
	printf 'a p/%s ns lower %s\n' m 5 n 6 o 7 >>"$T/table"
	sed 's/^a/b/' "$T/table" >"$T/other"
	report summary "$T/table"
	mv "$T/out" "$T/summary"
	report compare "$T/table" "$T/other"
	mv "$T/out" "$T/comparison"
	report export --format tsv "$T/summary" "$T/comparison"
	[ "$(grep -c '^a	' "$T/out")" -eq 3 ] || fail "$(cat "$T/out")"
}

labels_come_back_from_csv() {
	for label in -O2 =1+1 @x +1 "'-O2" "''=x" "'tis" 'a;b' '#1' '> a'; do
		printf 'label\tmetric\tunit\tbetter\tvalue\n%s\t%s\tns\tlower\t5\n' "$label" "$label" >"$T/in"
		report export --format csv "$T/in"
		lacks "$T/out" '(^|,)"?[-=+@]'
		mv "$T/out" "$T/csv"
		report export --format tsv "$T/csv"
		grep -Fqx -e "$label	1	$label	ns	lower	5" "$T/out" || fail "$label"
	done
}

run_tests a_mailed_copy_counts_once an_export_counts_once \
	an_id_tells_a_run_whatever_was_edited parts_of_one_run_lose_no_metric \
	a_file_and_its_summary_still_compare a_summary_and_a_comparison_of_one_run_count_once \
	labels_come_back_from_csv
