#!/bin/sh
# What the release offered keeps working, and its files and ours stay readable
# both ways. The files in release/ are the release's own: never renew them.
#
#   results.txt, summary.txt   one run's two files
#   comparison.txt, guests.txt two comparisons, the second snipped
#   names.txt                  the names from every probe's --list
. scripts/tests/common.sh

kept=$PWD/scripts/tests/release
osgauge=$PWD/scripts/osgauge

# all_lines_in PART WHOLE
all_lines_in() {
	[ -s "$1" ] || fail "$1 is empty"
	grep -Fxv -f "$2" "$1" >"$T/lost"
	[ $? -eq 1 ] || fail "not in $2: $(head "$T/lost")"
}

# exports_every_value RESULTS COMMAND...
exports_every_value() {
	awk '$1 == "value" { printf "%s %.6g\n", $3, $4 }' "$1" | sort >"$T/written"
	results=$1
	shift
	expect_status 0 "$@" export --format tsv "$results"
	[ ! -s "$T/err" ] || fail "a complaint: $(cat "$T/err")"
	awk -F '\t' 'NR > 1 { printf "%s %.6g\n", $3, $6 }' "$T/out" | sort >"$T/read"
	[ -s "$T/read" ] || fail 'no values'
	diff "$T/written" "$T/read" || fail 'the values differ'
}

# Down to its remarks; the wording of the key is free.
shows_the_kept_summary() {
	sed '/^$/d; /^Skipped: /q' "$kept/summary.txt" >"$T/rows"
	all_lines_in "$T/rows" "$T/out"
}

its_results_are_read_whole() {
	exports_every_value "$kept/results.txt" "$osgauge"
	expect_status 0 "$osgauge" summary "$kept/results.txt"
	shows_the_kept_summary
}

its_summary_is_shown_and_read() {
	cp "$kept/results.txt" "$T/run.txt"
	cp "$kept/summary.txt" "$T/run.summary"
	expect_status 0 "$osgauge" see RESULTS="$T"
	shows_the_kept_summary
	expect_status 0 "$osgauge" compare --tsv "$T/run.summary" "$T/run.txt"
	lacks "$T/err" .
	lacks "$T/out" '	(better|worse|missing)$'
}

its_run_can_be_repeated() {
	expect_status 0 "$osgauge" run LIKE="$kept/results.txt" ROUNDS=1 OUT="$T/new.txt"
	awk '$1 == "metric" { print $2 }' "$kept/results.txt" >"$T/then"
	# A skipped name stands for its further metrics too.
	awk 'NR == FNR { if ($1 == "metric" || $1 == "skip") seen[$2] = $1; next }
		{ name = $1; sub("/stat=.*", "", name) }
		$1 in seen || name in seen && seen[name] == "skip"' \
		"$T/new.txt" "$T/then" >"$T/now"
	all_lines_in "$T/then" "$T/now"
}

# Sizes follow the machine, so a name need not be a default one here.
its_metric_names_are_planned() {
	while read -r name; do
		"$BIN/${name%%/*}" --plan --profile default "$name"
	done <"$kept/names.txt" | tr ' ' '\n' >"$T/planned"
	all_lines_in "$kept/names.txt" "$T/planned"
}

its_settings_are_taken() {
	set -- PROFILE=quick ROUNDS=2 'ONLY=lat_syscall/[nr]* lat_cmd/user*' \
		SKIP=lat_syscall/read LABEL=mine NOTE=caveat SCRATCH="$T" MEMORY=64m \
		DISK=64m RESULTS="$T" OUT="$T/new.txt" BIN="$BIN" PEER= LIKE= TIMEOUT=60
	for setting; do
		has CONFIG "^${setting%%=*}="
	done
	expect_status 0 "$osgauge" run "$@" CMD_x=": >'$T/ran'" PREPARE_x=": >'$T/prepared'"
	printf 'env %s\n' 'profile quick' 'rounds 2' 'label mine' 'note caveat' >"$T/env"
	all_lines_in "$T/env" "$T/new.txt"
	has "$T/new.txt" '^value 2 lat_syscall/null '
	lacks "$T/new.txt" '^value . lat_syscall/(read|write) '
	[ -f "$T/ran" ] || fail 'CMD_x did not run'
	[ -f "$T/prepared" ] || fail 'PREPARE_x did not run'
}

its_commands_answer() {
	old=$kept/results.txt
	for options in --all --classic --best --markdown; do
		expect_status 0 "$osgauge" summary $options "$old"
		has "$T/out" release
	done
	for format in tsv csv json benchstat ministat; do
		expect_status 0 "$osgauge" export --format $format --only lat_syscall/null "$old"
		has "$T/out" '739\.444'
	done
	sed 's/^env label .*/env label later/' "$old" >"$T/later.txt"
	expect_status 0 "$osgauge" compare --tsv --threshold 5 "$old" -- "$T/later.txt"
	has "$T/out" '^lat_syscall/null	release	later	ns	'
	expect_status 0 "$osgauge" trend --tsv "$old" "$T/later.txt"
	has "$T/out" '^metric	base	new	unit	base_value	new_value	change_percent	low	high	verdict$'
	expect_status 0 "$osgauge" plot "$old" "$T/later.txt" -o "$T/plot.html"
	has "$T/plot.html" '<svg'
	expect_status 0 "$osgauge" ab '' env ONLY=lat_syscall/null PROFILE=quick ROUNDS=2 OUT="$T/ab"
	has "$T/ab-B.txt" '^value 2 lat_syscall/null '
	expect_status 0 "$osgauge" list ONLY=lat_pipe
	placed=same
	! posix_back_end || placed=any
	has "$T/out" "^lat_pipe/rtt/cpus=$placed "
	expect_status 0 "$osgauge" probe lat_pipe --list
	has "$T/out" "^lat_pipe/rtt/cpus=$placed "
	for command in env help --version 'selfcheck --help'; do
		# shellcheck disable=SC2086 # a list of words
		expect_status 0 "$osgauge" $command
		has "$T/out" .
	done
}

its_exit_codes_stand() {
	expect_status 1 "$osgauge" run PROFILE=quick ROUNDS=1 'ONLY=lat_cmd/user*' \
		CMD_x=false OUT="$T/failed.txt"
	expect_status 2 "$osgauge" run NO_SUCH_KEY=1
	expect_status 2 "$osgauge" no_such_command
	expect_status 128 "$osgauge" compare --check "$T/absent" -- "$T/absent"
	for value in 100 101 102 103 104 105; do
		printf '%s\tm\tns\tlower\t%s\n' old $value new $((2 * value))
	done >"$T/rows"
	for label in old new; do
		printf 'label\tmetric\tunit\tbetter\tvalue\n' >"$T/$label"
		grep "^$label" "$T/rows" >>"$T/$label"
	done
	expect_status 1 "$osgauge" compare --check "$T/old" -- "$T/new"
	expect_status 0 "$osgauge" compare --check "$T/new" -- "$T/old"
	sed 2q "$T/new" >"$T/one"
	sed 2q "$T/old" >"$T/other"
	expect_status 125 "$osgauge" compare --check "$T/other" -- "$T/one"
	expect_status 1 "$BIN/lat_cmd" run false
	expect_status 2 "$BIN/lat_syscall" --no-such-option
	expect_status 77 "$BIN/lat_core" pair from=0 to=0
}

probes_answer_its_driver() {
	expect_status 0 "$BIN/lat_syscall" --plan --profile quick
	has "$T/out" '^job headline [0-9]+ lat_syscall/null$'
	expect_status 0 "$BIN/lat_syscall" --list
	has "$T/out" '^lat_syscall/null +null call \(getppid\)$'
	expect_status 0 "$BIN/lat_syscall" --record 7 --profile quick lat_syscall/null
	grep '^metric lat_syscall/null ' "$kept/results.txt" >"$T/metric"
	all_lines_in "$T/metric" "$T/out"
	has "$T/out" '^value 7 lat_syscall/null [1-9][0-9.e+]* [0-9.]+( |$)'
}

run_tests its_results_are_read_whole its_summary_is_shown_and_read \
	its_run_can_be_repeated its_metric_names_are_planned its_settings_are_taken \
	its_commands_answer its_exit_codes_stand probes_answer_its_driver
