# Runs the plan in shuffled rounds, and stops cleanly on a signal.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# Sets $rounds, and $schedule to one word a step.
make_schedule() {
	case $PROFILE in
	quick) rounds=3 few=1 ;;
	default) rounds=11 few=3 ;;
	full) rounds=21 few=5 ;;
	esac
	shuffle_rounds
}

# Sets $schedule from $rounds and $few, unless ROUNDS overrules them.
shuffle_rounds() {
	if [ -n "$ROUNDS" ]; then
		rounds=$ROUNDS
		if [ -n "$only_patterns" ] || [ "$few" -gt "$rounds" ]; then few=$rounds; fi
	fi
	seed=$(($(date +%s) % 1000000 + $$))
	schedule=$(printf '%s' "$plan" | awk -v rounds="$rounds" -v few="$few" \
		-v seed="$seed" -f "$top/scripts/driver/schedule.awk") || exit 1
}

stop() {
	stop_signal=$1
	[ -z "$recorder" ] || kill "$recorder" 2>/dev/null
}

catch_signals() {
	stop_signal='' recorder=''
	trap 'stop INT' INT
	trap 'stop TERM' TERM
	trap 'stop HUP' HUP
	trap 'stop PIPE' PIPE
}

# Dies of the signal that was caught, so that a calling loop stops too.
pass_on_signal() {
	[ -n "$stop_signal" ] || return 0
	trap - "$stop_signal"
	kill -s "$stop_signal" $$
	exit 1
}

# record_job ROUND NAME...: appends to $file. Returns 1 if a name failed, and
# more if the run cannot go on. In the background, so that traps fire at once.
record_job() {
	round=$1
	shift
	"$tools/record" "$file" "$echo_mode" "$TIMEOUT" "$PROFILE" "$round" \
		"$BIN/${1%%/*}" "$@" <&5 5<&- 7<&- 8<&- &
	recorder=$!
	[ -z "$stop_signal" ] || stop "$stop_signal"
	wait "$recorder"
	job_status=$?
	# A signal ends the wait, but the probe is still cleaning up.
	if [ -n "$stop_signal" ]; then
		until wait; do :; done
	fi
	recorder=
	return "$job_status"
}

# Fails if it had to stop early. Sets $status to 1 if any name failed.
run_rounds() {
	# Runs find each other by a lock on this, which leaves no file behind.
	if [ -r / ]; then exec 5</; else exec 5</dev/null; fi
	for step in $schedule; do
		case $step in A | B) use_side "$step" && continue ;; esac
		IFS=,
		# shellcheck disable=SC2086 # ROUND,CLASS,MILLISECONDS,NAME,...
		set -- $step
		IFS=$blanks
		show_progress "$1" "$2"
		[ -z "$stop_signal" ] || return 1
		round=$1 done_ms=$((done_ms + $3))
		shift 3
		record_job "$round" "$@"
		case $?:$stop_signal in
		0:) ;;
		1:) status=1 ;;
		*) return 1 ;;
		esac
	done
}
