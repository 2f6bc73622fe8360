#!/bin/sh
# What a guest's init tells the driver of a job.
# shellcheck disable=SC2016 # code for the job
. scripts/tests/common.sh

tells() {
	expect_status 0 "$T/one_job" /bin/sh -c "$1"
	has "$T/out" "^$2\$"
}

whole_lines_and_the_way_it_ended_are_told() {
	[ -x "$BIN/tools/init" ] || skip 'needs the Linux back end'
	# shellcheck disable=SC2086 # lists of words
	expect_status 0 ${CC:-cc} -std=gnu11 -Ilib ${CFLAGS-} ${LDFLAGS-} -o "$T/one_job" \
		lib/tests/guest/one_job.c lib/guest/init/job.c "$BIN/obj/report.a" "$BIN/obj/core.a" -lm
	tells 'exit 9' 'end 9;'
	tells 'kill -9 $$' 'end -9;'
	tells 'echo why >&2; echo $WORD; printf 12' 'out given;err why;end 0;'
}

run_tests whole_lines_and_the_way_it_ended_are_told
