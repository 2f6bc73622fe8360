#!/bin/sh
# What the driver runs, in which order, and where the results go.
# shellcheck disable=SC2016 # code for the fake probes
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

a_run_saves_results_and_summary() {
	usual_fakes
	expect_status 0 "$osgauge" run ROUNDS=2 LABEL=../x
	cmp "$T/out" "$T"/results/*.summary || fail 'the saved summary differs'
	cp "$T"/results/*.txt "$T/r.txt"
	count 2 '^value [12] one/b 100 -$'
	count 1 '^metric one/b '
	count 1 '^end complete [0-9]+$'
	expect_status 0 "$osgauge" see
	cmp "$T/out" "$T"/results/*.summary || fail 'see shows something else'
}

only_and_skip_select_names() {
	usual_fakes
	run 0 ROUNDS=1 'ONLY=one, t*' SKIP=one/b,control
	count 3 '^value 1 (one/a|two/a/size=1k|control/chain) '
	lacks "$T/calls" one/b
	run 0 ROUNDS=1 ONLY=one/b/stat=p99
	count 2 '^value'
	has "$T/r.txt" '^job headline [0-9]+ one/b$'
}

an_exact_name_may_come_from_the_full_profile() {
	fake one 'job headline 1 one/a one/$profile'
	run 0 ROUNDS=1 ONLY=one/full
	count 1 '^value'
	has "$T/r.txt" '^value 1 one/full '
	run 0 ROUNDS=1 PROFILE=quick 'ONLY=one/d*'
	count 1 '^value'
	has "$T/r.txt" '^value 1 one/default '
	run 0 ROUNDS=1 PROFILE=quick 'ONLY=one/f*'
	has "$T/r.txt" '^value 1 one/full '
	run 0 ROUNDS=1 SKIP=one/full
	count 2 '^value'
}

like_repeats_the_jobs_of_a_file() {
	usual_fakes
	printf '%s\n' 'osgauge-results 1' 'env profile quick' 'job headline 1 one/z' >"$T/old"
	run 0 "LIKE=$T/old" ROUNDS=2
	count 2 '^value . one/z '
	count 2 '^value . (one|two)'
	has_line 'env profile quick'
	{
		printf 'Subject: slower\r\n\r\njob done, see below\r\n'
		awk '{ print "> " $0 "\r" }' "$T/old"
	} >"$T/mail"
	run 0 "LIKE=$T/mail" ROUNDS=2
	count 2 '^value . one/z '
	echo '> one/y' >>"$T/mail"
	run 2 "LIKE=$T/mail"
	has "$T/err" 'line 7 .* wrapped'
	echo 'job headline 1 ../one/z' >>"$T/old"
	run 2 "LIKE=$T/old"
	has "$T/err" 'line 4 is not a valid job'
}

out_dash_writes_to_standard_output() {
	usual_fakes
	expect_status 0 "$osgauge" run ROUNDS=1 OUT=-
	count 4 '^value' "$T/out"
	count 0 '^(Results|round|Fakes)' "$T/out"
	has "$T/out" '^end complete'
	has "$T/err" Fakes
	[ -z "$(ls -A "$T/.scratch")" ] || fail 'a file was left'
}

results_are_never_overwritten() {
	usual_fakes
	echo precious >"$T/r.txt"
	expect_status 2 "$osgauge" run "OUT=$T/r.txt"
	has "$T/r.txt" '^precious$'
}

the_command_works_through_links() {
	usual_fakes
	mkdir "$T/a b"
	ln -s "$osgauge" "$T/first"
	ln -s ../first "$T/a b/second"
	cd / || return
	expect_status 0 "$T/a b/second" --version
	has "$T/out" '^osgauge [0-9]'
	expect_status 0 "$T/a b/second" list
	has "$T/out" '^two/a/size=1k$'
	expect_status 2 "$T/a b/second" summery
}

list_obeys_only_and_skip() {
	usual_fakes
	expect_status 0 "$osgauge" list 'ONLY=one,t*' SKIP=two/a
	printf '%s\n' control/chain 'one/a  a fake' one/b | cmp - "$T/out" ||
		fail "listed: $(cat "$T/out")"
	expect_status 2 "$osgauge" list ONLY=three
	has "$T/err" "matches 'three'"
	expect_status 2 "$osgauge" list PROFILE=fast
	expect_status 0 "$osgauge" list "BIN=$BIN" ONLY=lat_ctx PROFILE=quick
	mv "$T/out" "$T/quick"
	expect_status 0 "$osgauge" list "BIN=$BIN" ONLY=lat_ctx PROFILE=full
	[ "$(wc -l <"$T/out")" -gt "$(wc -l <"$T/quick")" ] || fail 'PROFILE is ignored'
}

# lists_what_runs KEY=value...
lists_what_runs() {
	expect_status 0 "$osgauge" list "$@"
	cut -d ' ' -f 1 "$T/out" >"$T/listed"
	run 0 ROUNDS=1 "$@"
	grep '^job ' "$T/r.txt" | cut -d ' ' -f 4- | tr ' ' '\n' | diff - "$T/listed" ||
		fail "list and run differ: $*"
}

optional_cases_run_only_when_asked_for() {
	expect_status 0 "$osgauge" list SKIP=lmdd/read
	has "$T/out" '^io_random/mixed/'
	lacks "$T/out" '^(stream|io_random/read)/'
	for asking in PROFILE=full 'ONLY=stream io_random' 'ONLY=*/add */read'; do
		expect_status 0 "$osgauge" list "$asking"
		has "$T/out" '^stream/add/'
		has "$T/out" '^io_random/read/threads=16 '
	done
	run 0 ROUNDS=1 MEMORY=16m ONLY=stream/add
	for like in r.txt r.summary; do
		expect_status 0 "$osgauge" list "LIKE=$T/$like"
		has "$T/out" '^stream/add/'
	done
}

list_shows_what_run_runs() {
	name=lat_ctx/switch/procs=3/size=4k/cpus=any
	lists_what_runs PROFILE=quick "ONLY=$name lat_cmd/user lat_syscall/[nr]*" \
		SKIP=lat_syscall/read CMD_x=true
	count 2 "^($name|lat_cmd/user/name=x)\$" "$T/listed"
	mv "$T/r.txt" "$T/like.txt"
	lists_what_runs "LIKE=$T/like.txt" SKIP=lat_cmd
	expect_status 0 "$osgauge" list "LIKE=$T/like.txt"
	has "$T/out" "^$name +switch, 3 procs"
}

bin_joins_directories_and_keeps_the_controls() {
	fake one 'job headline 1 one/first'
	rm "$T/probes/control"
	mv "$T/probes" "$T/first"
	usual_fakes
	rm "$T/probes/control"
	lists_what_runs "BIN=$T/first:$T/probes"
	count 3 '^value 1 (one/first|two/a/size=1k|control/ports) '
	lacks "$T/r.txt" 'one/a|lat_'
	lists_what_runs "BIN=:$T/first" ONLY=one,lat_syscall/null
	count 2 '^value 1 (one/first|lat_syscall/null) '
	expect_status 0 "$osgauge" probe "BIN=$T/first:$T/probes" two --list
	has "$T/out" '^two/a '
	run 2 "BIN=$T/first:$T/none"
	has "$T/err" 'none: no such directory$'
	mv "$T/first" "$T/a:b"
	lists_what_runs "BIN=$T/a:b"
	mv "$T/a:b/one" "$T/a:b/a.out"
	expect_status 1 "$osgauge" list "BIN=$T/a:b"
	has "$T/err" "a.out the program must have its probe's name, one\$"
}

run_tests a_run_saves_results_and_summary only_and_skip_select_names \
	an_exact_name_may_come_from_the_full_profile like_repeats_the_jobs_of_a_file \
	out_dash_writes_to_standard_output results_are_never_overwritten \
	the_command_works_through_links list_obeys_only_and_skip \
	optional_cases_run_only_when_asked_for list_shows_what_run_runs \
	bin_joins_directories_and_keeps_the_controls
