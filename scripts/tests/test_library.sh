#!/bin/sh
# The timing library, through a probe that misbehaves on request.
. scripts/tests/common.sh
specimen=$BIN/tests/specimen

names() {
	"$specimen" --list "$@" | awk '{ printf "%s ", $1 }' | sed 's,specimen/,,g'
}

same() {
	[ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

points_follow_defaults_and_arguments() {
	same "$(names sweep --profile quick)" 'sweep/size=64m '
	same "$(names sweep | cut -d' ' -f2-)" \
		'sweep/size=4k sweep/size=6k sweep/size=8k sweep/size=12k sweep/size=16k '
	same "$(names sweep -s 16 2 3)" 'sweep/size=16k/count=2 sweep/size=16k/count=3 '
	same "$(names sweep size=1.5MiB -P2)" 'sweep/size=1536k/copies=2 '
	same "$(names specimen/sweep/size=8k/stat=x)" 'sweep/size=8k '
	same "$(names fixed -s 4 -P 1)" 'fixed '
}

default_sizes_shrink_and_typed_ones_do_not() {
	export OSGAUGE_MEMORY=3m
	same "$(names sweep --profile quick)" 'sweep/size=2m '
	expect_status 0 "$specimen" fixed --size 8m
	has "$T/err" 'warning: needs 8.00 MiB, over the memory budget'
	expect_status 77 "$specimen" --record 1 specimen/fixed/size=8m
	has "$T/out" '^skip specimen/fixed/size=8m needs'
}

only_the_listed_cpus_are_used() {
	"$specimen" --list --cpus 0-1 fixed >"$T/out" || skip 'needs CPUs 0 and 1'
	same "$(names --cpus 1 -P all fixed)" 'fixed '
	same "$(names --cpus 1,0 -P all fixed)" 'fixed/copies=2 '
}

bad_arguments_get_one_line() {
	for arguments in nonsense --nonsense '-P 0' '-P -1' '-P x' -P '-N 0' '-W 1e9' 5 \
		'-s 99999999999999999999' '--cpus 9999' '--cpus near' '--cpus 0,' \
		'--cpus 3-1' '--cpus 0-' '--cpus 0x' '--cpus 0-99999999999' --cpus= --tsv=2 -N1,2 specimen/fixed/for=9 specimen/x \
		specimen/fixed/x=1 '--timeout 0'; do
		# shellcheck disable=SC2086 # several words
		expect_status 2 "$specimen" $arguments
		same "$(wc -l <"$T/err" | tr -d ' ') $(cat "$T/out")" '1 '
	done
}

copies_add_rates_and_average_times() {
	expect_status 0 "$specimen" --tsv fixed -P 3
	has "$T/out" '^specimen/fixed/copies=3.1500.00.ns$'
	has "$T/out" '/stat=rate.30.0000.MB/s$'
}

no_copy_finishes_before_all_have_begun() {
	expect_status 0 "$specimen" late -P 2 -N 1
	same "$(cut -c1 "$T/err" | tr -d '\n')" rrff
}

impossible_values_are_failures() {
	for which in 1 2 3 4; do
		expect_status 1 "$specimen" fixed "$which"
		same "$(cat "$T/out")" ''
	done
	expect_status 0 "$specimen" --record 7 specimen/fixed
	has "$T/out" '^value 7 specimen/fixed/stat=small 2.00000 .* bound$'
}

trouble_costs_only_its_own_row() {
	expect_status 1 "$specimen" --timeout 1 --record 1 specimen/crash specimen/hang \
		specimen/lonely specimen/refuse specimen/fixed
	has "$T/out" '^fail 1 specimen/crash crashed'
	has "$T/out" '^fail 1 specimen/hang timed out'
	has "$T/out" '^fail 1 specimen/lonely the second party ended'
	has "$T/out" '^skip specimen/refuse not today'
	has "$T/out" '^value 1 specimen/fixed 1500'
	expect_status 77 "$specimen" refuse
}

eventually() {
	tries=0
	until "$@"; do
		[ $((tries += 1)) -lt 300 ] || fail "never true: $*"
		sleep 0.1 2>/dev/null || sleep 1
	done
}

both_hang() { [ "$(grep -c '^pid' "$T/err")" = 2 ]; }
scratch_is_empty() { [ -z "$(ls -A "$T/.scratch")" ]; }
gone() { ! ps -o stat= -p "$1" | grep -q '^ *[^Z ]'; }

start_hanging() {
	: >"$T/err"
	"$specimen" hang --timeout 60 2>"$T/err" &
	probe=$!
	eventually both_hang
}

signals_leave_nothing_behind() {
	needs ps
	for signal in INT TERM KILL; do
		start_hanging
		scratch_is_empty && fail 'no scratch file was made'
		kill -s $signal "$probe"
		wait "$probe" 2>/dev/null && fail 'the status was 0'
		eventually scratch_is_empty
		while read -r _ pid; do
			eventually gone "$pid"
		done <"$T/err"
	done
}

only_our_abandoned_scratch_is_removed() {
	start_hanging
	live=$(echo "$T/.scratch"/*)
	cp -RP "$live" "$T/.scratch/osgauge-scratch-copied"
	old=$T/.scratch/osgauge-scratch-old
	mkdir "$old" "$old/0"
	# shellcheck disable=SC2012 # only ls gives an inode
	ln -s "osgauge-$(ls -di "$old" | awk '{ print $1 }')" "$old/owner"
	expect_status 0 "$BIN/lat_syscall" -N 1 stat
	[ ! -e "$old" ] || fail 'the abandoned directory is still there'
	[ -f "$live/0/litter" ] || fail 'a directory in use was removed'
	[ -d "$T/.scratch/osgauge-scratch-copied/0" ] || fail "a user's copy was removed"
	kill "$probe"
	wait "$probe" 2>/dev/null || :
}

lost_output_is_a_failure() {
	"$specimen" fixed >&- 2>"$T/err" && fail 'the status was 0'
	has "$T/err" 'cannot write the output'
	[ -w /dev/full ] || return 0
	"$specimen" fixed >/dev/full 2>"$T/err" && fail 'the status was 0'
	has "$T/err" 'cannot write the output'
}

figures_are_exact_by_a_fake_clock() {
	expect_status 0 "$BIN/tests/clockwork" --tsv plain fives
	same "$(cut -f 2 "$T/out" | tr '\n' ' ')" '250.000 50.0000 '
	expect_status 0 "$BIN/tests/clockwork" --record 1 clockwork/plain
	has "$T/out" '^value 1 clockwork/plain 250.000 -( busy)?( work=[0-9]+)?$'
}

a_stopped_process_is_marked() {
	expect_status 0 "$BIN/tests/clockwork" --record 1 clockwork/stopped clockwork/plain
	has "$T/out" '^value 1 clockwork/stopped .* stopped'
	lacks "$T/out" '^value 1 clockwork/plain .* stopped'
	expect_status 0 "$BIN/tests/clockwork" stopped
	has "$T/out" 'stopped or suspended'
	expect_status 0 "$BIN/tests/clockwork" --tsv stopped
	has "$T/err" 'stopped or suspended'
}

run_tests only_the_listed_cpus_are_used \
	figures_are_exact_by_a_fake_clock a_stopped_process_is_marked \
	points_follow_defaults_and_arguments default_sizes_shrink_and_typed_ones_do_not \
	bad_arguments_get_one_line copies_add_rates_and_average_times \
	no_copy_finishes_before_all_have_begun impossible_values_are_failures \
	trouble_costs_only_its_own_row signals_leave_nothing_behind \
	only_our_abandoned_scratch_is_removed lost_output_is_a_failure
