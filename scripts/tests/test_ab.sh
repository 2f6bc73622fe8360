#!/bin/sh
# "osgauge ab": its command line, wrappers and labels. lib/tests/test_loop.c has its turns.
# shellcheck disable=SC2016 # code for the fake probes and wrappers
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# ab STATUS A B [KEY=value...]: leaves the results in $T/r-A.txt and $T/r-B.txt.
ab() {
	ab_status=$1
	shift
	rm -f "$T"/r-?.txt "$T/r.summary" "$T/calls"
	expect_status "$ab_status" "$osgauge" ab "$@" "OUT=$T/r.txt"
}

sides_are_compared_in_one_report() {
	fake one 'job headline 1 one/a' 'echo "metric $name ns lower headline - 1 Fakes | $name"
	echo "value $round $name $((${COST:-1000} + round % 3)) -"; continue'
	ab 0 '' 'env COST=2000' --side 'env COST=500' ROUNDS=6
	has "$T/r-C.txt" '^value 3 one/a 500 '
	has "$T/out" '\+(100|99.9)%|2\.0x'
	has "$T/out" '[-]50(.0)?%'
	cmp "$T/out" "$T/r.summary" || fail 'the comparison was not saved'
	expect_status 0 "$osgauge" see "RESULTS=$T"
	cmp "$T/out" "$T/r.summary" || fail 'see shows something else'
	expect_status 2 "$osgauge" ab '' '' "OUT=$T/r"
	for options in --all --markdown '--tsv --threshold 150'; do
		# shellcheck disable=SC2086 # several words
		{
			ab 0 '' 'env COST=2000' ROUNDS=3 $options
			expect_status 0 "$osgauge" compare $options "$T/r-A.txt" -- "$T/r-B.txt"
		}
		cmp "$T/out" "$T/r.summary" || fail "$options was not passed on"
	done
	ab 1 --check '' '' --side 'env COST=1200' ROUNDS=8
	ab 0 --check '' '' --side 'env COST=1200' ROUNDS=8 --threshold=50
}

bad_command_lines_are_refused() {
	usual_fakes
	for words in 'ROUNDS=1 ROUNDS=2' 'CMD_x=a CMD_x=b' third; do
		# shellcheck disable=SC2086 # several words
		ab 2 '' '' $words
		has "$T/err" ' --side$'
	done
	ab 2 '' 'MEMORY=1m MEMORY=2m'
	ab 2 '' '' --side= --side= --side= --side= --side= --side= --side=
	ab 2 '' '' --sides x
	ab 2 '' '' --threshold 0
	ab 2 --commands true ' '
	ab 2 --commands true true ONLY=lat_pipe
	ab 128 --check '' '' LIMIT=soon
	ab 128 --check '' '' --threshold none
	[ ! -e "$T/calls" ] || fail 'something ran'
	ab 0 '' '' --side= --side= --side= --side= --side= --side= ROUNDS=1
	count 3 '^value 1 (one|two)/' "$T/r-H.txt"
}

the_recorded_command_repeats_the_run() {
	cd "$T" || return
	echo TIMEOUT=20 >config
	export OSGAUGE_CONFIG="$T/config"
	ab 0 '' "MEMORY=8m env X='1' nice" --side=nice --threshold 2.5 ROUNDS=1 \
		'ONLY=lat_syscall/nul*' "CMD_x=echo 'a' >/dev/null"
	command=$(sed -n 's/^env command osgauge //p' r-C.txt)
	unset OSGAUGE_CONFIG
	eval "expect_status 0 \"\$osgauge\" $command OUT=again"
	for side in A B C; do
		grep -E '^(env (command|wrapper|only|rounds)|job [a-z]* [0-9]* lat)' r-$side.txt >first
		[ "$(grep -Fxc -f first again-$side.txt)" -ge 5 ] || fail "$side differs"
	done
	has first '^env command .* --threshold 2.5 .* TIMEOUT=20 '
}

settings_survive_an_empty_environment() {
	fake one 'job headline 1 one/a' 'echo "$OSGAUGE_SCRATCH $OSGAUGE_MEMORY" >>"$T/seen"'
	mkdir "$T/a \$b"
	ab 0 'LABEL=old' "SCRATCH='$T/a \$b' MEMORY=8m env -i T=\"\$T\"" ROUNDS=1
	has "$T/r-A.txt" '^env label old$'
	has "$T/seen" '^.*scratch $'
	has "$T/seen" '^.*/a \$b 8m$'
}

bad_sides_are_refused() {
	usual_fakes
	for side in no-such-wrapper false true echo 'env "' ROUNDS=3 MEMORY=lots \
		"SCRATCH=$T/none" 'LABEL="a' "$T/.tmp" CMD_x=true 'LABEL=a PREPARE_x=true'; do
		ab 2 '' "$side"
		count 1 . "$T/err"
		if [ -e "$T/calls" ] || [ -e "$T/r-A.txt" ]; then fail "ran with $side"; fi
	done
	ab 2 '' 'echo "ERROR: ld.so: object x.so cannot be preloaded (no file): ignored." >&2;'
	has "$T/err" 'side B cannot run: object x.so cannot be preloaded .no file.$'
	ab 2 '' "sh -c '\"\$@\" & sleep 0.2' sh"
	expect_status 2 "$osgauge" ab ''
}

a_probe_behind_a_forking_wrapper_gets_to_clean_up() {
	fake one 'job headline 1 one/a' '[ -z "$SLOW" ] || {
		trap "sleep 0.2; rm \"$T/busy\"; exit" TERM; : >"$T/busy"; sleep 60 & wait; }'
	"$osgauge" ab '' "env SLOW=1 sh -c '\"\$@\"; exit' sh" "OUT=$T/r" &
	eventually test -e "$T/busy"
	kill $!
	wait $! && fail 'the status was 0'
	[ ! -e "$T/busy" ] || fail 'the probe was killed too soon'
	has "$T/r-A.txt" '^end partial'
	has "$T/r-B.txt" '^end partial'
}

only_takes_a_name_that_is_in_no_plan() {
	name=lat_ctx/switch/procs=3/size=4k/cpus=any
	run 0 "ONLY=$name $name/stat=x" ROUNDS=1
	count 1 "^value 1 $name "
	mv "$T/r.txt" "$T/like.txt"
	run 0 "LIKE=$T/like.txt" "ONLY=$name $name/stat=x lat_syscall/null" ROUNDS=1
	count 2 "^value 1 ($name|lat_syscall/null) "
	run 2 ONLY=lat_ctx/switch/procs=none
	expect_status 0 "$osgauge" list ONLY=lat_parallel/remote
	has "$T/out" '^lat_parallel/remote/copies='
	lacks "$T/out" '^lat_parallel/remote '
	# The plan has only its scaling rows, whose names go on.
	printf '%s\n' 'osgauge-results 1' 'job detail 1 lat_mmap/map/size=64k/copies=1' \
		'job headline 1 lat_ctx/switch/procs=2/size=0k/cpus=any' >"$T/scaled"
	run 0 ONLY=lat_mmap/map/size=64k,lat_ctx/switch/procs=2/size=0k ROUNDS=1 "LIKE=$T/scaled"
	count 1 '^value 1 lat_mmap/map/size=64k '
	count 1 '^value 1 lat_mmap/map/size=64k/copies=1 '
	count 1 '^job .* lat_ctx'
}

# labelled LABEL-A LABEL-B ARGUMENT...
labelled() {
	wanted="$1|$2|"
	shift 2
	ab 0 "$@" ROUNDS=1
	labels=$(sed -n 's/^env label //p' "$T/r-A.txt" "$T/r-B.txt" | tr '\n' '|')
	[ "$labels" = "$wanted" ] || fail "labelled $labels, not $wanted"
	cat "$T/r-A.txt" "$T/r-B.txt" >"$T/both"
	lacks "$T/both" '^env (label|wrapper) .*(/|alice|bob|127\.)'
}

labels_tell_the_sides_apart() {
	usual_fakes
	export LOGNAME=alice
	cd "$T" || return
	for place in old new home/alice home/bob alice-tmp; do
		mkdir -p $place && cp -R probes $place/bin
	done
	labelled old new "$T/old/bin" new/bin/
	has "$T/both" "^env command osgauge ab ('BIN=bin [.]{3}' ){2}"
	labelled old new SCRATCH=old/bin SCRATCH=new/bin
	labelled old new "env X=$T/old/x.so" "env X=$T/new/x.so"
	labelled 'A plain' 'B plain' '' ''
	has "$T/both" "^env command osgauge ab '' '' "
	labelled probes bin:probes probes "BIN=$T/old/bin:$T/probes"
	labelled 'A bin' 'B bin' "$T/home/alice/bin" "$T/home/bob/bin"
	labelled bin new alice-tmp/bin new/bin
	labelled 'A x' 'B x' 'LABEL=x BIN=old/bin' 'LABEL=x BIN=new/bin'
	labelled 'A PEER=...' 'B PEER=...' PEER=127.0.0.1 PEER=127.0.0.2
	long='env A=1 B=2 C=3 D=4 E=5 F=6 G=7 H=8 I=9 J=10 K=11'
	labelled L=one L=two "$long L=one" "$long L=two"
}

commands_take_turns_as_one_row() {
	cd "$T" || return
	# Each outlasts a round's span, so it runs once a round.
	ab 0 --commands 'sleep 0.03; printf a >>log' 'sleep 0.03; printf "b" >>log' \
		'PREPARE_ab=printf p >>log' 'CMD_other=: >other' ROUNDS=4
	has log '^papb(papbpbpa|pbpapapb){2}$'
	[ ! -e other ] || fail 'another command ran'
	count 4 '^value . lat_cmd/ab [3-9][0-9]{7,}|^value . lat_cmd/ab [0-9]{9,}' r-B.txt
	ab 1 --commands true 'echo no luck >&2; exit 3'
	has err 'command B failed: .*status 3.* no luck$'
	[ ! -e r-A.txt ] || fail 'it began all the same'
	ab 128 --check --commands false true
}

a_wrapper_may_not_print_among_the_figures() {
	usual_fakes
	for side in 'echo starting;' 'printf starting;' "sh -c '\"\$@\" && echo starting' sh"; do
		ab 2 '' "$side"
		count 1 . "$T/err"
		has "$T/err" "side B: its wrapper wrote 'starting' to standard output"
	done
	ab 0 '' 'echo starting >&2;' ROUNDS=1
}

run_tests sides_are_compared_in_one_report bad_command_lines_are_refused \
	the_recorded_command_repeats_the_run settings_survive_an_empty_environment \
	bad_sides_are_refused a_probe_behind_a_forking_wrapper_gets_to_clean_up \
	only_takes_a_name_that_is_in_no_plan labels_tell_the_sides_apart \
	commands_take_turns_as_one_row a_wrapper_may_not_print_among_the_figures
