#!/bin/sh
# Where settings come from, and which are refused.
# shellcheck disable=SC2016 # text that must stay text
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

awkward='a  "b" '\''c'\'' $HOME $(echo d) `e`; \n * #f=é'

use_own_config() {
	mkdir -p "$T/top/scripts"
	cp scripts/osgauge scripts/bisect-step.sh "$T/top/scripts"
	osgauge=$T/top/scripts/osgauge
}

bad_settings_are_refused_before_anything_runs() {
	usual_fakes
	for setting in PROFIL=quick PROFILE=fast ROUNDS=0 ROUNDS=1001 ROUNDS=x TIMEOUT=-1 \
		ROUNDS=99999999999999999999 MEMORY=lots DISK=0 ONLY=on ONLY=one,three \
		SKIP=three 'PEER=a;b' "SCRATCH=$T/none" "BIN=$T/none" "LIKE=$T/none" \
		"OUT=$T/none/r" "LIKE=$T/probes/one" 'LABEL=a
b'; do
		run 2 "$setting"
		has "$T/err" "${setting%%=*}"
		count 1 . "$T/err"
		if [ -e "$T/calls" ] || [ -e "$T/r.txt" ]; then fail "ran with $setting"; fi
	done
	run 2 'SKIP=*'
	# shellcheck disable=SC2046 # a word each
	run 2 $(awk 'BEGIN { while (n++ < 17) print "CMD_" n "=true" }')
	has "$T/err" '17 CMD_ settings'
	expect_status 2 "$osgauge" run "RESULTS=$T/probes/one/below"
}

awkward_text_stays_text() {
	fake one 'job headline 1 one/a' 'printf "%s\n" "$OSGAUGE_SCRATCH" >"$T/seen"'
	mkdir "$T/$awkward"
	expect_status 0 "$osgauge" run ROUNDS=1 "LABEL=$awkward" "SCRATCH=$T/$awkward" \
		"RESULTS=$T/$awkward/new"
	cp "$T/$awkward"/new/*.txt "$T/r.txt"
	has_line "env label $awkward"
	[ "$(cat "$T/seen")" = "$T/$awkward" ] || fail "the probe got $(cat "$T/seen")"
}

config_may_be_untidy() {
	usual_fakes
	use_own_config
	printf '\357\273\277ROUNDS = 1 # few\r\n\r\n # x\r\nLABEL="a # b" # c\r\n%s' \
		'NOTE=$(exit 1); x#y' >"$T/top/CONFIG"
	run 0
	has_line 'env rounds 1'
	has_line 'env label a # b'
	has_line 'env note $(exit 1); x#y'
	printf '\nROUND=1\n' >>"$T/top/CONFIG"
	run 2
	has "$T/err" "line 6: unknown setting 'ROUND'"
	printf '# not all comment\rROUNDS=1\r' >"$T/top/CONFIG"
	run 2
	has "$T/err" 'line 1: .*CR alone'
}

arguments_beat_the_environment_which_beats_config() {
	usual_fakes
	use_own_config
	printf '%s\n' ROUNDS=1 LABEL=config NOTE=config >"$T/top/CONFIG"
	export OSGAUGE_LABEL=environment OSGAUGE_NOTE=environment ONLY=none PROFILE=none
	run 0 NOTE=argument
	has_line 'env label environment'
	has_line 'env note argument'
}

# through_make MAKE
through_make() {
	usual_fakes
	use_own_config
	cp Makefile "$T/top"
	cp scripts/make-*.mk "$T/top/scripts"
	echo 'mkdir -p "$1/obj"' >"$T/top/scripts/build.sh"
	mkdir "$T/top/bin"
	ln -s "$(cd "$BIN" && pwd)/tools" "$T/top/bin"
	cd "$T/top" || return
	unset MAKEFLAGS
	fake one 'job headline 1 one/a' 'echo "env seen ${OUT-nothing}"; echo "env make ${MAKEFLAGS-}."'
	expect_status 0 "$1" results ROUNDS=1 "OUT=$T/r.txt" CFLAGS='-O1 -g' "NOTE=$awkward"
	has_line 'env seen nothing'
	lacks "$T/r.txt" '^env make .*OUT='
	has_line "env note $awkward"
	expect_status 0 env MAKEFLAGS=-j4 "$1" results ROUNDS=1 "OUT=$T/parallel.txt"
	has "$T/parallel.txt" '^env make .*-j ?4'
	lacks "$T/parallel.txt" '^env make .*(jobserver|-J|[0-9],[0-9])'
	for key in LABLE name GIVEN; do
		"$1" results $key=x >"$T/out" 2>&1 && fail "$key passed for a setting"
		has "$T/out" "unknown setting '$key'"
	done
}

settings_come_through_gnu_make() {
	for make in gmake make; do
		if $make --version 2>/dev/null | grep -q GNU; then
			through_make $make
			return
		fi
	done
	skip 'needs GNU make'
}

settings_come_through_bmake() {
	needs bmake
	through_make bmake
}

a_misspelt_variable_gets_a_warning() {
	usual_fakes
	export OSGAUGE_LABLE=x
	run 0 ROUNDS=1
	has "$T/err" 'OSGAUGE_LABLE is not a setting'
	lacks "$T/err" 'OSGAUGE_B'
}

run_tests bad_settings_are_refused_before_anything_runs awkward_text_stays_text \
	config_may_be_untidy arguments_beat_the_environment_which_beats_config \
	settings_come_through_gnu_make settings_come_through_bmake \
	a_misspelt_variable_gets_a_warning
