#!/bin/sh
# A user's commands and wrappers: what they are given, and what becomes of their processes.
# shellcheck disable=SC2016 # code for the commands, the wrappers and the fake probes
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# In $T, with "./linger", which notes its id in pids and stays, and "./leave HOW...",
# which starts one behind those words and returns when it is there.
set_up() {
	cd "$T" || exit
	printf '%s\n' '#!/bin/sh' 'echo $$ >>pids' ': >"${1:-there}"' 'exec sleep 600' >linger
	printf '%s\n' '#!/bin/sh' '"$@" ./linger there.$$ &' \
		'until [ -e there.$$ ]; do sleep 0.01; done' >leave
	chmod +x linger leave
	export OSGAUGE_ROUNDS=1 OSGAUGE_PROFILE=quick
}

needs_descendants() {
	needs setsid timeout
	! posix_back_end || skip 'this back end cannot find them'
}

all_are() {
	[ -s pids ] || fail 'nothing was started'
	while read -r pid; do "$1" "$pid" || return; done <pids
}

none_is_left() {
	all_are is_gone || fail "process $pid is still there"
	rm pids
}

user() {
	user_status=$1
	shift
	run "$user_status" ONLY=lat_cmd/user "$@"
}

commands() {
	commands_status=$1
	shift
	rm -f r-?.txt r.summary
	expect_status "$commands_status" "$osgauge" ab --commands "$@" OUT=r
}

the_environment_is_the_users() {
	set_up
	# Each word of our scripts, as any might be the name of a variable there.
	names=$(tr -cs a-z_ '\n' <"$osgauge" | sort -u |
		sed -n '/^osgauge_/d; s/^[a-z].*/&=mine/p')
	show='env | grep -Ev "^(OSGAUGE_|_=|SHLVL=|OLDPWD=)" | LC_ALL=C sort >'
	for locale in 'LC_ALL=C.UTF-8' '-u LC_ALL'; do
		# shellcheck disable=SC2086 # words for env
		set -- expect_status 0 env $locale $names CDPATH=/nowhere LANG=C.UTF-8
		"$@" sh -c "${show}wanted"
		"$@" "$osgauge" run ONLY=lat_cmd/user OUT=- "CMD_x=${show}cmd" "PREPARE_x=${show}prepare"
		"$@" "$osgauge" ab --commands true "${show}ab" RESULTS=.
		"$@" "$osgauge" ab '' "${show}wrapper;" ONLY=lat_syscall/null RESULTS=.
		"$@" "$osgauge" probe lat_cmd -N 1 sh -c "${show}alone"
		for seen in cmd prepare ab wrapper alone; do
			diff wanted $seen || fail "$seen got another environment"
		done
	done
}

# A sleep is never shorter than asked, whatever the load.
a_rare_slow_try_is_part_of_the_mean() {
	set_up
	slow_at_first='echo >>log; [ -e slept ] || { : >slept; sleep 0.3; }'
	for name in ab user/name=ab; do
		rm -f log slept
		expect_status 0 env "OSGAUGE_CMD_ab=$slow_at_first" "$BIN/lat_cmd" --record 2 lat_cmd/$name
		awk -v name=lat_cmd/$name -v tries="$(wc -l <log)" '$1 == "value" && $3 == name {
			good = $4 * tries >= 3e8 } END { exit !good }' out || fail "$(cat out)"
	done
	rm log
	expect_status 0 env 'OSGAUGE_CMD_ab=echo >>log' "$BIN/lat_cmd" --record 1 lat_cmd/ab
	has out "^value 1 lat_cmd/ab .* work=$(($(wc -l <log)))( |\$)"
}

work_in_the_background_is_noted_and_ended() {
	set_up
	user 0 'CMD_x=./leave' 'CMD_y=sleep 0 & wait'
	has r.txt '^note lat_cmd/user/name=x .*background'
	count 1 '^note lat_cmd'
	has out background
	none_is_left
	commands 0 true ./leave
	has out '^    .*leave: it left work'
	lacks r-A.txt '^note lat_cmd'
	none_is_left
	expect_status 0 "$BIN/lat_cmd" --tsv -N 1 ./leave
	has err background
	none_is_left
}

each_try_ends_those_that_left_the_group() {
	needs_descendants
	set_up
	for how in setsid 'timeout 600' 'setsid ./leave setsid'; do
		# shellcheck disable=SC2086 # several words
		expect_status 0 "$BIN/lat_cmd" -N 2 --prepare \
			'for p in $(cat pids); do ! kill -0 $p || exit 1; done' ./leave $how
		has out background
		none_is_left
	done
	expect_status 1 "$BIN/lat_cmd" sh -c './leave setsid; exit 1'
	none_is_left
	expect_status 1 "$BIN/lat_cmd" sh -c './leave setsid; kill -KILL $PPID'
	none_is_left
}

a_preparations_server_lasts_the_try() {
	set_up
	expect_status 0 "$BIN/lat_cmd" -N 2 --prepare ./leave sh -c 'kill -0 $(tail -n 1 pids)'
	has out 'preparation left work'
	none_is_left
}

a_child_that_came_with_the_shell_is_spared() {
	set_up
	expect_status 0 sh -c 'sleep 600 & echo $! >other; exec "$0" -N 1 ./leave' "$BIN/lat_cmd"
	is_gone "$(cat other)" && fail 'it was ended'
	kill "$(cat other)"
	none_is_left
}

# interrupted SIGNAL COMMAND...
interrupted() {
	signal=$1
	shift
	rm -f there
	start_job "$@"
	eventually test -e there
	kill "-$signal" "$(cat job)"
	wait $! && fail 'status 0'
	[ "$signal" != KILL ] || eventually all_are is_gone
	none_is_left
}

an_interrupt_ends_those_that_left_the_group() {
	needs_descendants
	set_up
	stays='./leave setsid; timeout 600 ./linger; :'
	for signal in INT KILL; do
		interrupted "$signal" "$BIN/lat_cmd" sh -c "$stays"
		interrupted "$signal" "$osgauge" run ONLY=lat_cmd/user OUT=- "CMD_x=$stays"
	done
	interrupted INT "$osgauge" ab --commands true true "PREPARE_ab=$stays" OUT=r
	interrupted INT "$osgauge" ab '' "$stays;" ONLY=lat_syscall/null OUT=r
}

a_wrappers_daemon_ends_with_the_job() {
	needs_descendants
	set_up
	fake one 'job headline 1 one/a'
	expect_status 0 "$osgauge" ab '' './leave setsid;' OUT=r
	none_is_left
}

# suspend_job COMMAND...: returns with it stopped while ./waits runs.
suspend_job() {
	rm -f go pids
	printf '%s\n' '#!/bin/sh' '[ ! -e go ] || exit 0' 'echo $$ >>pids' \
		'until [ -e go ]; do sleep 0.05; done' >waits
	chmod +x waits
	start_job "$@"
	eventually test -s pids
	kill -TSTP "$(cat job)"
	eventually is_stopped "$(cat job)"
	eventually all_are is_held
}

# A shell that has just called vfork waits for its child, which is the one that stops.
# shellcheck disable=SC2009 # pgrep is not everywhere
is_held() {
	is_stopped "$1" || ps -A -o ppid= -o stat= | grep -Eq "^ *$1 +T"
}

resume_job() {
	: >go
	kill -CONT "$(cat job)"
	wait $! || fail "status $?: $(cat err)"
}

ctrl_z_stops_the_command_and_marks_its_value() {
	set_up
	suspend_job "$BIN/lat_cmd" -N 1 ./waits
	resume_job
	has out 'stopped or suspended'
	suspend_job "$osgauge" run ONLY=lat_cmd/user ROUNDS=2 OUT=r.txt CMD_x=./waits
	resume_job
	count 1 '^value [0-9]+ lat_cmd/user/name=x .* stopped'
	count 2 '^value [0-9]+ lat_cmd/user/name=x '
	has r.txt '^end complete'
}

ctrl_z_reaches_those_that_left_the_group() {
	needs_descendants
	set_up
	suspend_job "$BIN/lat_cmd" -N 1 timeout 600 ./waits
	kill -KILL "$(cat job)"
	eventually all_are is_gone
	fake one 'job headline 1 one/a' 'timeout 600 ./waits'
	suspend_job "$osgauge" run ROUNDS=2 OUT=r.txt
	resume_job
	has_line 'value 1 one/a 100 - stopped'
	has_line 'value 2 one/a 100 -'
	suspend_job "$osgauge" run OUT=-
	kill -KILL "$(cat job)"
	eventually all_are is_gone
}

output_goes_to_a_pipe_on_request() {
	sh -c '[ -p /dev/stdout ] && echo' | grep -q '' ||
		skip 'needs a /dev/fd that shows what a descriptor is'
	set_up
	piped='[ -p /dev/stdout ] && dd if=/dev/zero bs=1024 count=300'
	expect_status 1 "$BIN/lat_cmd" -N 1 sh -c "$piped"
	expect_status 0 "$BIN/lat_cmd" -N 1 --output pipe sh -c "$piped"
	user 0 "CMD_x=$piped" COMMAND_OUTPUT=pipe
	has_line 'env command_output pipe'
	commands 0 "$piped" "$piped " COMMAND_OUTPUT=pipe
	for bad in file ' ' 'p*'; do
		expect_status 2 "$BIN/lat_cmd" --output "$bad" true
		user 2 CMD_x=true "COMMAND_OUTPUT=$bad"
		has err 'expected null or pipe'
	done
}

a_failure_shows_its_last_lines() {
	set_up
	fails='yes chatter | head -n 99999 >&2; printf "the cause\n\nits\0end\n\n" >&2; exit 3'
	user 1 "CMD_x=$fails" CMD_y=true 'PREPARE_y=echo unable >&2; false' \
		'CMD_z=printf "%9999s" error >&2; kill $$'
	has r.txt '^fail .*name=x .*status 3: .* the cause \| its end$'
	has r.txt '^fail .*name=y the preparation ended with status 1: unable$'
	has r.txt '^fail .*name=z .* was killed: .* error$'
	has err unable
	commands 1 true "$fails"
	has err 'command B failed: .*the cause \| its end$'
	expect_status 1 "$BIN/lat_cmd" sh -c "$fails"
	has err '^the cause$'
}

standard_error_has_no_limit() {
	set_up
	flood='dd if=/dev/zero bs=1024 count=6000 2>/dev/null | tr "\0" x >&2'
	user 0 "CMD_x=$flood"
	fake one 'job headline 1 one/a one/b' \
		"$flood; [ \$name = one/a ] || { printf '\\nthe cause\\n' >&2; exit 1; }"
	run 1
	has_line 'value 1 one/a 100 -'
	has_line 'fail 1 one/b exit status 1: the cause'
	fake one 'job headline 1 one/a'
	expect_status 0 "$osgauge" ab '' "$flood;" OUT=ab
}

the_terminal_cannot_be_changed() {
	set_up
	user 1 'CMD_x=kill -TTOU $$'
	has r.txt '^fail .* tried to use the terminal'
}

a_preparation_without_a_command_gets_a_warning() {
	set_up
	user 0 CMD_x=true PREPARE_x=true PREPARE_X=false
	count 1 PREPARE_ err
	has err 'warning: PREPARE_X is ignored: there is no CMD_X$'
	commands 0 true : PREPARE_ab=true PREPARE_AB=false
	count 1 PREPARE_ err
	has err 'warning: PREPARE_AB is ignored: .* PREPARE_ab$'
}

commands_survive_an_empty_environment() {
	set_up
	expect_status 0 "$osgauge" ab '' 'env -i' ONLY=lat_cmd/user OUT=r \
		'PREPARE_x=: >"a $$"; echo 1 >ready' 'CMD_x=[ -s ready ] && : >ready'
	has r-B.txt '^value [0-9]+ lat_cmd/user/name=x '
}

the_core_limit_is_the_users() {
	set_up
	! sanitized || skip 'a sanitizer lowers it'
	# shellcheck disable=SC3045 # every shell that we know has this limit
	ulimit -S -c 8 || skip 'no core files are allowed'
	show='{ ulimit -S -c; ulimit -H -c; } >'
	sh -c "${show}wanted"
	user 0 "CMD_x=${show}seen"
	diff wanted seen
}

the_background_is_not_in_the_cpu_time() {
	set_up
	mkfifo ended
	# It spins until it has had a second of CPU time, which the command waits for.
	commands 0 'cat ended; sleep 0.2' 'cat ended; sleep 0.2 ' \
		'PREPARE_ab=(ulimit -t 1; while :; do :; done) >ended &'
	has r-A.txt '^value 1 lat_cmd/ab/stat=user '
	awk '$1 == "value" && $3 ~ /stat=(user|system)/ { ns += $4 }
		END { exit ns > 5e8 }' r-A.txt || fail "$(grep '^value.*lat_cmd' r-A.txt)"
}

a_server_does_not_drown_the_commands_errors() {
	set_up
	mkfifo asked answered
	user 1 'PREPARE_x={ cat asked; yes chatter | head -n 99999 >&2; : >answered; } &' \
		'CMD_x=echo the cause >&2; : >asked; cat answered; exit 3'
	has r.txt '^fail .*status 3: the cause$'
}

an_interrupted_command_gets_to_clean_up() {
	set_up
	cat >tidy <<-'END'
		trap 'echo asked >>log; sleep 0.3 && echo cleaned >>log; exit 1' TERM
		./linger & wait
	END
	# The shell in front of it dies at once.
	interrupted INT "$BIN/lat_cmd" sh -c 'sh tidy; :'
	interrupted INT "$osgauge" run ONLY=lat_cmd/user OUT=- 'CMD_x=sh tidy; :'
	interrupted INT "$osgauge" ab --commands true : 'PREPARE_ab=sh tidy; :' OUT=r
	count 3 asked log
	count 3 cleaned log
	interrupted INT "$BIN/lat_cmd" sh -c 'trap "" TERM; ./linger'
}

a_time_out_shows_the_last_lines() {
	set_up
	user 1 'CMD_x=trap "" TERM; echo waiting for lock >&2; ./linger' TIMEOUT=1
	has r.txt '^fail .*name=x timed out: no progress in 12 s: waiting for lock$'
	none_is_left
}

run_tests a_rare_slow_try_is_part_of_the_mean \
	the_environment_is_the_users work_in_the_background_is_noted_and_ended \
	each_try_ends_those_that_left_the_group a_preparations_server_lasts_the_try \
	a_child_that_came_with_the_shell_is_spared \
	an_interrupt_ends_those_that_left_the_group a_wrappers_daemon_ends_with_the_job \
	ctrl_z_stops_the_command_and_marks_its_value \
	ctrl_z_reaches_those_that_left_the_group output_goes_to_a_pipe_on_request \
	a_failure_shows_its_last_lines standard_error_has_no_limit \
	the_terminal_cannot_be_changed a_preparation_without_a_command_gets_a_warning \
	commands_survive_an_empty_environment the_core_limit_is_the_users \
	the_background_is_not_in_the_cpu_time \
	a_server_does_not_drown_the_commands_errors \
	an_interrupted_command_gets_to_clean_up a_time_out_shows_the_last_lines
