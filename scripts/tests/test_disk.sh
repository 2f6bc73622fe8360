#!/bin/sh
# The disk probes and workloads: what they count, and what they refuse.
. scripts/tests/common.sh

needs_disk() {
	"$BIN/lmdd" read move=1m bs=64k >/dev/null 2>&1 || skip 'needs a scratch disk'
}

figure() {
	awk -v stat="/stat=$1\$" '$1 ~ stat { print $2 + 0 }' "$T/out"
}

lmdd_copies_as_dd_does() {
	expect_status 0 "$BIN/lmdd" if=internal "of=$T/a b" bs=1000 count=50 opat=1 fsync=1 'label=x;y'
	has "$T/out" 'x;y'
	[ "$(wc -c <"$T/a b")" -eq 50000 ] || fail 'wrong length'
	expect_status 0 "$BIN/lmdd" --tsv "if=$T/a b" "of=$T/c" bs=4k skip=2 ipat=1
	[ "$(figure bytes)" = 41808 ] || fail "moved $(figure bytes)"
	tail -c 41808 "$T/a b" | cmp - "$T/c" || fail 'wrong contents'
	expect_status 1 "$BIN/lmdd" "if=$T/c" ipat=1
	has "$T/err" 'not the pattern'
	expect_status 0 "$BIN/lmdd" "if=$T/a b" rand=40k bs=4k count=100 ipat=1
}

lmdd_mistakes_lose_nothing() {
	echo precious >"$T/file"
	expect_status 1 "$BIN/lmdd" "if=$T/missing" "of=$T/file"
	expect_status 2 "$BIN/lmdd" "if=$T/file" "of=$T/./file"
	expect_status 2 "$BIN/lmdd" "of=$T/file" bs=0
	expect_status 2 "$BIN/lmdd" "of=$T/file" sb=4k
	expect_status 2 "$BIN/lmdd" "of=$T/file" write
	has "$T/file" precious
}

io_random_makes_the_requests_asked_for() {
	needs_disk
	expect_status 0 "$BIN/io_random" --tsv mixed threads=4 size=8m files=4 requests=1000 \
		reads=30 fsync=250
	[ "$(figure count) $(figure events_mean) $(figure fsyncs)" = '1000 250 20' ] ||
		fail "$(cat "$T/out")"
	[ $(($(figure reads) + $(figure writes))) = 1000 ] || fail 'requests were lost'
	[ "$(figure reads)" -gt 220 ] || fail 'too few reads'
	[ "$(figure reads)" -lt 380 ] || fail 'too many reads'
	for stat in min avg p95 p99 max; do figure $stat; done >"$T/times"
	sed 2d "$T/times" | sort -c -g || fail 'the percentiles are out of order'
}

commands_are_prepared_counted_and_not_shell() {
	cd "$T" || return
	expect_status 0 "$BIN/lat_cmd" -N 3 -W 0 --prepare 'echo p >>log' sh -c 'echo c >>log'
	tr -d '\n' <log >order
	has order '^(pc){4,}$'
	has "$T/out" 'CPU .*%'
	expect_status 0 "$BIN/lat_cmd" -N 1 touch 'a;b *'
	[ -f 'a;b *' ] || fail 'the argument was not text'
	expect_status 1 "$BIN/lat_cmd" sh -c 'exit 3'
	has "$T/err" 'status 3'
	expect_status 1 "$BIN/lat_cmd" no-such-program
	has "$T/err" "cannot run 'no-such-program'"
	expect_status 1 "$BIN/lat_cmd" --prepare false true
	[ ! -s "$T/out" ] || fail 'a failure gave a number'
}

users_commands_join_the_suite() {
	expect_status 1 sh scripts/osgauge run PROFILE=default ROUNDS=1 ONLY=lat_cmd/user \
		"OUT=$T/run.txt" "CMD_good=test -f '$T/ready'" "PREPARE_good=: >'$T/ready'" CMD_bad=false
	has "$T/run.txt" '^value [0-9]+ lat_cmd/user/name=good '
	has "$T/run.txt" '^fail [0-9]+ lat_cmd/user/name=bad '
	expect_status 2 sh scripts/osgauge run 'CMD_a;b=true'
}

# shellcheck disable=SC3045 # every shell that we know has these limits
limits_give_an_error_and_no_number() {
	needs gzip
	needs_disk
	for command in 'io_phases putc' 'io_phases write' 'io_matrix write' 'lmdd write' \
		'io_random write' 'io_clients' 'lat_cmd compress'; do
		# shellcheck disable=SC2086 # several words
		(ulimit -f 20 && expect_status 1 "$BIN"/$command)
		has "$T/err" 'too large'
		[ ! -s "$T/out" ] || fail "$command gave a number"
	done
	(ulimit -n 20 && expect_status 77 "$BIN/io_random" read files=64)
	has "$T/err" descriptors
	[ -z "$(ls -A "$T/.scratch")" ] || fail 'files were left'
}

a_small_or_read_only_file_system_is_named() {
	unshare -rm true 2>/dev/null || skip 'needs unshare -rm'
	mkdir "$T/small"
	# shellcheck disable=SC2016 # the inner shell expands these
	unshare -rm sh -c 'mount -t tmpfs -o size=1m none "$1" || exit
		"$2/io_phases" write "$1"
		"$2/lat_fs" -s 64k "$1"
		"$2/lmdd" "of=$1/full" move=4m && exit
		rm "$1/full"; ls -A "$1"
		mount -o remount,bind,ro "$1" && "$2/lat_fs" "$1"' sh "$T/small" "$BIN" >"$T/out" 2>"$T/err"
	has "$T/err" '^io_phases/write.* skipped: .*in memory'
	has "$T/err" '^lat_fs.* less than .* free'
	has "$T/err" '^lmdd.* No space left'
	has "$T/err" '^lat_fs.* Read-only'
	[ ! -s "$T/out" ] || fail "$(cat "$T/out")"
}

typed_values_are_used_or_refused() {
	expect_status 0 "$BIN/lat_cmd" --list compress size=4k
	has "$T/out" 'size=4k'
	expect_status 2 "$BIN/lat_cmd" compress some-file
	expect_status 2 "$BIN/lmdd" "of=$T/file" skip=1
	expect_status 0 "$BIN/lmdd" count=1
	has "$T/out" 'nothing was copied'
	expect_status 0 "$BIN/io_random" --tsv io_random/cached/threads=1/size=1m/requests=77
	[ "$(figure count)" = 77 ] || fail "made $(figure count) requests"
}

small_files_are_not_reread_as_cold() {
	needs_disk
	expect_status 0 "$BIN/io_random" --tsv seq_read size=1m files=1
	[ "$(figure count)" -le 64 ] || fail "read $(figure count) of 64 blocks"
	expect_status 77 "$BIN/lmdd" read bs=4k move=1m rand=64k
}

the_suite_skips_a_file_over_the_limit() {
	(ulimit -f 1024 && expect_status 0 sh scripts/osgauge run PROFILE=quick ROUNDS=1 \
		ONLY=bw_file_rd,lat_syscall/null OUT=-)
	has "$T/out" '^skip bw_file_rd.* over the limit of .*ulimit -f'
}

the_suite_skips_more_files_than_inodes() {
	unshare -rm true 2>/dev/null || skip 'needs unshare -rm'
	# shellcheck disable=SC2016 # the inner shell expands these
	expect_status 0 unshare -rm sh -c \
		'mount -t tmpfs -o nr_inodes=20 none "$OSGAUGE_SCRATCH" && exec "$@"' sh \
		sh scripts/osgauge run ROUNDS=1 OUT=- \
		ONLY=lat_fs/create,lat_path/readdir,lat_tmpfs/create,lat_syscall/null
	for name in lat_fs/create lat_path/readdir lat_tmpfs/create; do
		has "$T/out" "^skip $name.* 20 inodes"
	done
}

many_parameters_fit_a_small_stack() {
	! sanitized || skip 'a sanitizer needs more stack'
	# shellcheck disable=SC3045 # every shell that we know has this limit
	(ulimit -s 64 && expect_status 0 "$BIN/lmdd" --list)
}

run_tests typed_values_are_used_or_refused small_files_are_not_reread_as_cold \
	lmdd_copies_as_dd_does lmdd_mistakes_lose_nothing \
	io_random_makes_the_requests_asked_for commands_are_prepared_counted_and_not_shell \
	users_commands_join_the_suite limits_give_an_error_and_no_number \
	a_small_or_read_only_file_system_is_named \
	the_suite_skips_a_file_over_the_limit \
	the_suite_skips_more_files_than_inodes \
	many_parameters_fit_a_small_stack
