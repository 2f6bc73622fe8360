#!/bin/sh
# "osgauge ab": sides, wrappers and the order of their turns.
# shellcheck disable=SC2016 # code for the fake probes and wrappers
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# ab STATUS A B [KEY=value...]: leaves the results in $T/r-A.txt and $T/r-B.txt.
ab() {
	ab_status=$1
	shift
	rm -f "$T/r-A.txt" "$T/r-B.txt" "$T/r.summary" "$T/calls"
	expect_status "$ab_status" "$osgauge" ab "$@" "OUT=$T/r.txt"
}

sides_take_balanced_turns() {
	fake control 'job control 1 control/chain'
	fake one 'job headline 1 one/a' 'printf %s "$SIDE" >>"$T/turns"'
	ab 0 "env SIDE=a X=$T/private/x" 'env SIDE=b' ROUNDS=8
	has "$T/turns" '^(abba|baab){4}$'
	for side in A B; do
		count 8 '^value . one/a ' "$T/r-$side.txt"
		count 8 '^value . control/' "$T/r-$side.txt"
		has "$T/r-$side.txt" '^end complete'
	done
	has "$T/r-B.txt" "^$(grep '^env pair [0-9]' "$T/r-A.txt")\$"
	has "$T/r-A.txt" '^env wrapper env SIDE=a X=...$'
	lacks "$T/r-A.txt" private
	cmp "$T/out" "$T/r.summary" || fail 'the comparison was not saved'
	expect_status 0 "$osgauge" see "RESULTS=$T"
	cmp "$T/out" "$T/r.summary" || fail 'see shows something else'
	expect_status 2 "$osgauge" ab '' '' "OUT=$T/r"
	has "$T/err" 'never overwritten'
}

rounds_fill_the_time() {
	fake one 'job headline 495 one/a'
	ab 0 '' ''
	count 30 '^value' "$T/r-B.txt"
	has "$T/r-A.txt" '^env label A plain$'
	has "$T/r-B.txt" '^env label B plain$'
	fake two 'job slow 9000 two/a'
	ab 0 '' ''
	count 11 '^value .* one/a' "$T/r-A.txt"
	count 6 '^value .* two/a' "$T/r-A.txt"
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
	ab 2 '' "sh -c '\"\$@\" & sleep 0.2' sh"
	expect_status 2 "$osgauge" ab ''
}

only_shared_names_are_measured() {
	usual_fakes
	cp -R "$T/probes" "$T/old"
	fake one 'job headline 1 one/b one/c'
	ab 0 "$T/old" "$T/probes" ROUNDS=1
	has "$T/err" 'not on side B: one/a$'
	has "$T/r-B.txt" '^skip one/c not on side A'
	has "$T/r-A.txt" '^env label old$'
	lacks "$T/calls" one/c
	count 1 one/a "$T/calls"
	count 2 one/b "$T/calls"
	ab 2 "$T/old" "$T/probes" ONLY=one/c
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
	# The plan has only its scaling rows, whose names go on.
	printf '%s\n' 'osgauge-results 1' 'job detail 1 lat_mmap/map/size=64k/copies=1' \
		'job headline 1 lat_ctx/switch/procs=2/size=0k/cpus=any' >"$T/scaled"
	run 0 ONLY=lat_mmap/map/size=64k,lat_ctx/switch/procs=2/size=0k ROUNDS=1 "LIKE=$T/scaled"
	count 1 '^value 1 lat_mmap/map/size=64k '
	count 1 '^value 1 lat_mmap/map/size=64k/copies=1 '
	count 1 '^job .* lat_ctx'
}

# Its value is $COST, give or take $NOISE in a pattern of its own for each side.
costly_fake() {
	fake "$1" "job headline 1 $1/a" 'echo "metric $name ns lower headline - 1 Fakes | $name"
	echo "value $round $name $((${COST:-1000} + round * ${STEP:-3} % 7 * '"$2"')) -"
	continue'
}

check_runs_until_it_is_decided() {
	costly_fake steady 1
	costly_fake noisy 25
	ab 0 --check '' 'env STEP=5'
	steady=$(grep -c '^value .* steady/a' "$T/r-A.txt")
	noisy=$(grep -c '^value .* noisy/a' "$T/r-A.txt")
	[ "$noisy" -gt "$steady" ] || fail "$noisy rounds of the noisy row, $steady of the other"
	has "$T/r-B.txt" '^env limit 60$'
	ab 1 --check '' 'env STEP=5 COST=1200'
	has "$T/out" WORSE
	ab 1 --check --threshold 1 '' 'env STEP=5 COST=1020' ONLY=steady
	ab 125 --check --threshold=0.001 '' 'env STEP=5' ONLY=noisy LIMIT=1
	ab 0 --check '' 'env STEP=5' ONLY=steady ROUNDS=9
	count 9 '^value' "$T/r-B.txt"
	lacks "$T/r-B.txt" '^env limit'
}

check_blames_a_failure_but_not_a_mistake() {
	fake one 'job headline 1 one/a' '[ -z "${BAD-}" ] || exit 3'
	ab 1 --check '' 'env BAD=1'
	ab 128 --check '' '' LIMIT=soon
	ab 128 --check '' '' --threshold none
	has "$T/err" 'threshold takes'
	ab 2 '' '' --threshold 0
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
	labelled old new SCRATCH=old/bin SCRATCH=new/bin
	labelled old new "env X=$T/old/x.so" "env X=$T/new/x.so"
	labelled probes bin:probes probes "BIN=$T/old/bin:$T/probes"
	labelled 'A bin' 'B bin' "$T/home/alice/bin" "$T/home/bob/bin"
	labelled bin new alice-tmp/bin new/bin
	labelled 'A x' 'B x' 'LABEL=x BIN=old/bin' 'LABEL=x BIN=new/bin'
	labelled 'A PEER=...' 'B PEER=...' PEER=127.0.0.1 PEER=127.0.0.2
	long='env A=1 B=2 C=3 D=4 E=5 F=6 G=7 H=8 I=9 J=10 K=11'
	labelled one two "$long L=one" "$long L=two"
}

commands_take_turns_as_one_row() {
	cd "$T" || return
	# Each outlasts a round's span, so it runs once a round.
	ab 0 --commands 'sleep 0.03; printf a >>log' 'sleep 0.03; printf "b" >>log' \
		'PREPARE_ab=printf p >>log' 'CMD_other=: >other' ROUNDS=6
	has log '^papb(papbpbpa|pbpapapb){3}$'
	[ ! -e other ] || fail 'another command ran'
	count 6 '^value . lat_cmd/ab ' r-B.txt
	has r-A.txt '^value . control/'
	has out 'sleep 0.03; printf "b" >>... against'
	count 1 '^lat_cmd/ab ' out
	count 2 '^lat_cmd/ab/stat=(user|system) ' out
	expect_status 0 "$osgauge" see "RESULTS=$T"
	cmp out r.summary || fail 'see shows something else'
}

commands_get_rounds_by_their_time() {
	fake lat_cmd 'job disk 1 lat_cmd/ab' '[ -e "$T/tried" ] || { sleep "$OSGAUGE_CMD_ab"; : >"$T/tried"; }'
	ab 0 --commands 5 0
	count 6 '^value' "$T/r-B.txt"
	rm "$T/tried"
	ab 0 --check --commands 6 0
	has "$T/r-B.txt" '^env limit ([7-9].|...+)$'
	ab 0 --commands 0 0
	has "$T/r-B.txt" '^value 7 '
}

bad_commands_give_their_cause() {
	ab 1 --commands true 'echo no luck >&2; exit 3'
	has "$T/err" '^osgauge: command B failed: .*status 3.* no luck$'
	[ ! -e "$T/r-A.txt" ] || fail 'it began all the same'
	ab 1 --check --commands true false
	has "$T/out" '^FAILED in false'
	ab 128 --check --commands false true
	for setting in SKIP=x ONLY=lat_pipe; do
		ab 2 --commands true true $setting
		has "$T/err" "leave out .*${setting%=*}"
	done
	ab 2 --commands true ' '
	ab 2 '' 'CMD_x=sleep 1'
	has "$T/err" 'CMD_x .* --commands$'
	expect_status 0 "$osgauge" ab --check --help
	has "$T/out" '^usage: osgauge ab '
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

run_tests labels_tell_the_sides_apart commands_take_turns_as_one_row \
	commands_get_rounds_by_their_time bad_commands_give_their_cause \
	check_runs_until_it_is_decided check_blames_a_failure_but_not_a_mistake \
	sides_take_balanced_turns rounds_fill_the_time \
	settings_survive_an_empty_environment bad_sides_are_refused \
	only_shared_names_are_measured a_probe_behind_a_forking_wrapper_gets_to_clean_up \
	only_takes_a_name_that_is_in_no_plan \
	a_wrapper_may_not_print_among_the_figures
