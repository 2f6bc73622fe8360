# scripts/tests/run.sh itself, on test files made up for it.
. scripts/tests/common.sh

enter_empty_tree() {
	unset TEST_JOBS
	mkdir -p "$T/a tree/scripts/tests" "$T/a tree/bin/tests"
	cp scripts/tests/run.sh scripts/tests/common.sh "$T/a tree/scripts/tests"
	cd "$T/a tree" || fail "no tree"
	OSGAUGE_BUILD=bin
}

every_outcome_is_counted() {
	enter_empty_tree
	cat >scripts/tests/test_mixed.sh <<-'END'
		. scripts/tests/common.sh
		good() { [ -d "$OSGAUGE_SCRATCH" ] && [ -z "$OSGAUGE_LABEL" ]; }
		bad() { fail piped | cat; }
		absent() { needs no-such-tool; }
		run_tests good bad absent
	END
	echo 'echo ok early; exit 3' >scripts/tests/test_dies.sh
	: >scripts/tests/test_silent.sh
	expect_status 1 env OSGAUGE_LABEL=x sh scripts/tests/run.sh
	has "$T/out" '^skip absent: needs no-such-tool$'
	has "$T/out" '^1 skipped$'
	has "$T/out" '^2 passed, 3 failed$'
	expect_status 1 sh scripts/tests/run.sh misspelt
	has "$T/out" '^0 passed, 1 failed$'
	expect_status 2 env TEST_JOBS=0 sh scripts/tests/run.sh
}

# Each waits for the other between its two lines.
files_run_at_once_and_print_apart() {
	enter_empty_tree
	for pair in a:b b:a; do
		cat >"scripts/tests/test_${pair%:*}.sh" <<-END
			echo ok ${pair%:*}
			: >${pair%:*}
			tries=0
			until [ -e ${pair#*:} ]; do
				[ \$((tries += 1)) -le 60 ] && sleep 1 || exit 1
			done
			echo ok ${pair%:*}
		END
	done
	expect_status 0 env TEST_JOBS=2 sh scripts/tests/run.sh
	[ "$(grep '^ok' "$T/out" | uniq | wc -l)" -eq 2 ] || fail "mixed: $(cat "$T/out")"
	has "$T/out" '^== scripts/tests/test_a.sh \([0-9]+ s\)$'
}

the_slowest_starts_first() {
	enter_empty_tree
	for entry in 2:a 30:b 7:c; do
		echo "echo ok ${entry#*:}" >"scripts/tests/test_${entry#*:}.sh"
		echo "${entry%:*} scripts/tests/test_${entry#*:}.sh" >>bin/tests/seconds
	done
	expect_status 0 env TEST_JOBS=1 sh scripts/tests/run.sh
	[ "$(sed -n 's/^ok //p' "$T/out" | tr -d '\n')" = bca ] || fail "$(cat "$T/out")"
	lacks bin/tests/seconds '^30 '
}

run_tests every_outcome_is_counted files_run_at_once_and_print_apart \
	the_slowest_starts_first
