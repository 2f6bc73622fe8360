#!/bin/sh
# Probes that misbehave, and runs that are cut short.
# shellcheck disable=SC2016 # code for the fake probes
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

each_way_of_ending_has_its_reason() {
	fake one 'job headline 1 one/a one/b' '[ $name != one/a ] || kill -KILL $$'
	fake cut 'job headline 1 cut/a' 'printf "value 1 cut/a 1"; exit'
	fake sad 'job headline 1 sad/a' 'echo "out of luck" >&2; exit 1'
	fake shy 'job headline 1 shy/a' 'echo "needs luck" >&2; exit 77'
	fake loud 'job headline 1 loud/a' 'yes alive'
	run 1 ROUNDS=1
	count 1 '^value'
	has "$T/r.txt" '^fail 1 one/a crashed: signal 9'
	has "$T/r.txt" '^fail 1 cut/a gave no answer'
	has "$T/r.txt" '^fail 1 sad/a .*out of luck'
	has "$T/r.txt" '^fail 1 loud/a printed too much'
	has_line 'skip shy/a needs luck'
}

# The job first overfills its pipe, so that the supervisor has begun to watch it.
a_killed_supervisor_leaves_no_child() {
	fake one 'job headline 1 one/a' '[ $round = 1 ] || { yes alive | head -n 30000
		sleep 600 & echo $! >"$T/pid"; kill -KILL $PPID; wait; }'
	expect_status 137 "$osgauge" ab --check '' '' "OUT=$T/r"
	is_gone "$(cat "$T/pid")" || fail 'the job is still there'
	has "$T/r-B.txt" '^value 1 '
	lacks "$T/r-B.txt" '^(fail|end complete)'
}

a_hang_is_ended_and_not_repeated() {
	fake one 'job headline 1 one/a one/b' \
		'[ $name != one/a ] || { sleep 600 & echo $! >"$T/pid"
		while :; do echo retrying; echo retrying >&2; sleep 0.1; done; }'
	run 1 ROUNDS=2 TIMEOUT=1
	count 1 '^fail 1 one/a timed out'
	count 1 one/a "$T/calls"
	count 2 '^value . one/b '
	eventually is_gone "$(cat "$T/pid")"
}

a_probe_without_a_plan_is_named() {
	usual_fakes
	printf '#!/bin/sh\nkill -KILL $$\n' >"$T/probes/two"
	run 1 ROUNDS=1
	has "$T/r.txt" '^fail 1 two crashed'
	has "$T/r.txt" '^value 1 one/a '
	run 1 ROUNDS=1 ONLY=two/a
	run 0 ROUNDS=1 ONLY=one
	run 0 ROUNDS=1 SKIP=two
}

# Starts a run that waits in round 2, with a child, until that child is ended.
start_stuck_run() {
	fake one 'job headline 1 one/a' \
		'[ $round = 1 ] || { sleep 600 & echo $! >"$T/pid"; wait; }'
	"$osgauge" run ROUNDS=2 TIMEOUT=600 "OUT=$T/r.txt" >"$T/log" 2>&1 &
	driver=$!
	eventually test -s "$T/pid"
}

sigterm_leaves_a_partial_result() {
	start_stuck_run
	kill $driver
	wait $driver && fail 'status 0'
	eventually is_gone "$(cat "$T/pid")"
	has "$T/r.txt" '^value 1 one/a '
	has "$T/r.txt" '^end partial'
	count 0 '^fail'
	grep -qi partial "$T/r.summary" || fail 'the summary is not marked'
}

sigkill_leaves_no_child() {
	start_stuck_run
	kill -KILL $driver
	eventually is_gone "$(cat "$T/pid")"
	expect_status 0 "$osgauge" summary "$T/r.txt"
	[ -z "$(ls -A "$T/.scratch")" ] || fail 'a file was left'
}

two_runs_notice_each_other() {
	start_stuck_run
	"$osgauge" run ROUNDS=1 >/dev/null 2>"$T/second"
	kill "$(cat "$T/pid")"
	wait $driver || fail 'the first run failed'
	has "$T/second" 'another run'
	has "$T"/results/*.txt '^env concurrent yes'
	has "$T/r.txt" '^env concurrent yes'
}

a_failed_write_stops_the_run() {
	fake one 'job headline 1 one/a' \
		'[ $round = 1 ] || yes "value $round $name 100 -" | head -n 9000'
	(ulimit -f 64 && run 1 ROUNDS=3)
	has "$T/err" 'cannot write .*r.txt'
	count 1 '^value'
	has "$T/r.txt" '^end partial'
}

run_tests each_way_of_ending_has_its_reason a_killed_supervisor_leaves_no_child \
	a_hang_is_ended_and_not_repeated a_probe_without_a_plan_is_named \
	sigterm_leaves_a_partial_result sigkill_leaves_no_child \
	two_runs_notice_each_other a_failed_write_stops_the_run
