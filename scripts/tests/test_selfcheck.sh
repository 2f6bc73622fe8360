#!/bin/sh
# The judgement of osgauge selfcheck, with stand-ins that give it fixed figures.
. scripts/tests/common.sh

stand_in() {
	rm "$T/build/tools/$1"
	printf '#!/bin/sh\n%s\n' "$2" >"$T/build/tools/$1"
	chmod +x "$T/build/tools/$1"
}

# selfcheck STATUS [VARIABLE=value...]: with these figures in place of perfect ones.
# shellcheck disable=SC2016 # code for the stand-ins
selfcheck() {
	selfcheck_status=$1
	shift
	if [ ! -d "$T/build" ]; then
		mkdir -p "$T/build/tools"
		ln -s "$BIN"/tools/* "$T/build/tools"
		stand_in planted 'printf "planted/%s\t%s\t-\n" clock "${clock-30}" \
			clock/stat=step "${step-20}" delay "${delay-100}" \
			doubling "${doubling-100}" faults "${faults-100}" \
			switches "${switches-100}" bytes "${bytes-100}"'
		stand_in run '[ -z "${broken-}" ] || { echo "$broken"; exit 1; }
			echo "heads
lat_syscall/null,a,b,ns,100,100,0.1,${ab--0.7,1.2},same" | tr , "\t"'
	fi
	expect_status "$selfcheck_status" env OSGAUGE_BUILD="$T/build" "$@" \
		sh scripts/osgauge selfcheck
}

good_figures_are_trusted() {
	selfcheck 0 delay=101.9 doubling=97.1 faults=98.1 switches=101.9 bytes=99.1 \
		clock=9999 step=9999
	has "$T/out" '^The harness can be trusted here'
	has "$T/out" 'by osgauge ab +about 1.2%$'
	lacks "$T/out" FAILED
	cp "$T/build/tools/planted" "$T/whole"
	stand_in planted "'$T/whole' | grep -v bytes; echo 'planted/bytes: skipped: no count'"
	selfcheck 0
	has "$T/out" 'no count'
}

one_wrong_figure_is_enough() {
	for wrong in delay=102.1 delay=97.9 delay=200 doubling=103.1 doubling=50 \
		faults=97.9 switches=102.1 bytes=101.1 bytes= clock=10001 step=10001 'ab=,'; do
		selfcheck 1 "$wrong"
		has "$T/out" '^Do NOT trust'
		[ "$(grep -c FAILED "$T/out")" -eq 1 ] || fail "$wrong: $(cat "$T/out")"
	done
	selfcheck 1 'broken=no probes'
	has "$T/err" 'no probes'
	has "$T/out" '^Do NOT trust'
}

a_stopped_check_gives_no_verdict() {
	selfcheck 0
	cp "$T/build/tools/planted" "$T/steady"
	stopped='echo "planted/delay: stopped or suspended meanwhile: not to be trusted" >&2'
	stand_in planted "$stopped; exec '$T/steady'"
	selfcheck 1
	has "$T/err" 'no verdict'
	lacks "$T/out" 'FAILED|trust'
}

# With real figures, its verdict depends on the machine.
selfcheck_runs_and_leaves_nothing() {
	sh scripts/osgauge selfcheck ROUNDS=8 >"$T/out" 2>&1
	has "$T/out" 'planted delay.* [0-9.]+%'
	has "$T/out" 'by osgauge ab +about [0-9.]+%'
	lacks "$T/out" 'no figure|^.{73}'
	[ -z "$(ls -A "$T/.scratch")" ] || fail 'files were left'
}

# A stand-in for the first program that selfcheck runs holds it up.
selfcheck_scratch_is_removed_after_sigkill() {
	mkfifo "$T/pipe"
	mkdir -p "$T/build/tools"
	ln -s "$(cd "$BIN" && pwd)"/tools/* "$T/build/tools"
	rm "$T/build/tools/planted"
	# shellcheck disable=SC2016 # for the stand-in
	printf '#!/bin/sh\nkill -STOP $PPID; echo >"%s/pipe"\n' "$T" \
		>"$T/build/tools/planted"
	chmod +x "$T/build/tools/planted"
	OSGAUGE_BUILD=$T/build sh scripts/osgauge selfcheck >/dev/null 2>&1 &
	read -r work <"$T/pipe"
	work=$(echo "$T"/.scratch/*)
	expect_status 0 "$BIN/lat_syscall" stat
	[ -d "$work" ] || fail 'it was removed while in use'
	kill -9 $!
	wait
	[ -d "$work" ] || fail 'nothing was left to remove'
	expect_status 0 "$BIN/lat_syscall" stat
	[ -z "$(ls -A "$T/.scratch")" ] || fail 'files were left'
}

run_tests good_figures_are_trusted one_wrong_figure_is_enough \
	a_stopped_check_gives_no_verdict selfcheck_runs_and_leaves_nothing \
	selfcheck_scratch_is_removed_after_sigkill
