# Shows progress and the time left, on standard error.
# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # parts of osgauge share variables

# Sets $duration to SECONDS in words.
describe_seconds() {
	duration="$1 s"
	[ "$1" -lt 100 ] || duration="$(($1 / 60)) min $(($1 % 60)) s"
}

start_progress() {
	planned_ms=0 done_ms=0 last_round=0 shown_round=0 started=$(date +%s)
	for step in $schedule; do
		case $step in A | B) continue ;; esac
		last_round=${step%%,*} step=${step#*,*,}
		planned_ms=$((planned_ms + ${step%%,*}))
	done
	describe_seconds $((planned_ms / 1000 + 1))
	round_count="$last_round round(s)"
	[ "$last_round" -le "$rounds" ] ||
		round_count="$rounds round(s) and $((last_round - rounds)) for the disk"
	printf 'Measuring: profile %s, %s, about %s\n' "$PROFILE" "$round_count" "$duration" >&2
}

# show_progress ROUND CLASS. Reading the clock costs a fork, so it is done seldom.
show_progress() {
	if [ "$1" = "$shown_round" ]; then
		if [ "$2" != control ] || [ ! -t 2 ]; then return; fi
	fi
	# Hundreds of short rounds must not fill a log.
	[ $((($1 - 1) % (last_round / 30 + 1))) -eq 0 ] || return
	shown_round=$1
	# Whole seconds say little at first, so the plan starts with 3 s of credit.
	percent=$(((($(date +%s) - started) * 1000 + 3000) * 100 / (done_ms + 3000)))
	describe_seconds $(((planned_ms - done_ms) * percent / 100000 + 1))
	progress="round $1 of $last_round, about $duration left"
	if [ -t 2 ]; then
		printf '%-50s\r' "$progress" >&2
	else
		printf '%s\n' "$progress" >&2
	fi
}

end_progress() {
	elapsed=$(($(date +%s) - started))
	[ "$elapsed" -ge 0 ] || elapsed=0
	[ ! -t 2 ] || printf '%50s\r' '' >&2
}
