# Each command's help, and that it names only options and keys that exist.
. scripts/tests/common.sh

commands='run ab bisect-step see summary compare trend export plot probe list env selfcheck'

each_command_has_one_screen_with_an_example() {
	scripts/osgauge help >"$T/overview"
	for command in $commands help; do
		expect_status 0 scripts/osgauge help "$command"
		mv "$T/out" "$T/screen"
		[ "$(wc -l <"$T/screen")" -le 24 ] || fail "$command: over 24 lines"
		LC_ALL=C lacks "$T/screen" '.{73}|[^ -~]| $|^=='
		expect_status 0 scripts/osgauge "$command" --help
		cmp "$T/screen" "$T/out" || fail "$command --help differs"
		[ "$command" != help ] || continue
		has "$T/overview" "^  $command "
		has "$T/screen" "^usage: osgauge $command "
		has "$T/screen" "^  (.* )?osgauge $command( |\$)"
	done
	expect_status 0 scripts/osgauge compare --check a.txt -h
	expect_status 2 scripts/osgauge help '.*'
}

its_keys_and_options_exist() {
	scripts/osgauge help run | tr -c 'A-Za-z_' '\n' | sed 's/_name$/_build/' >"$T/words"
	sed -n 's/^#\{0,1\}\([A-Z][A-Za-z_]*\)=.*/\1/p' CONFIG | grep -Fvx -f "$T/words" &&
		fail 'the help of run lacks those keys'
	for command in summary compare trend plot export; do
		for option in $(scripts/osgauge help $command | tr -c 'a-z-' '\n' | grep -e '^--[a-z]'); do
			scripts/osgauge $command "$option" 1 >"$T/out" 2>&1
			lacks "$T/out" 'unknown option'
		done
	done
}

run_tests each_command_has_one_screen_with_an_example its_keys_and_options_exist
