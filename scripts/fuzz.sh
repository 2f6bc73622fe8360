#!/bin/sh
# Usage: fuzz.sh [SECONDS [OPTION...]]
# From the top level. Fuzzes the readers and what prints their results, with
# clang's libFuzzer under ASan and UBSan. An input that fails is kept.
# The options are libFuzzer's.
set -eu
seconds=${1:-60}
[ $# -eq 0 ] || shift
work=${TMPDIR:-/tmp}/osgauge-fuzz.$$
checks='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

mkdir "$work" "$work/corpus"
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# shellcheck disable=SC2086 # a list of words
clang -std=gnu11 -Ilib $checks -fsanitize=fuzzer -o "$work/read" lib/tests/fuzz/read.c \
	lib/results/*.c lib/results/*/*.c lib/report/*.c lib/report/*/*.c \
	lib/stats/*.c lib/judge/*.c lib/base/[!b]*.c -lm
"$work/read" -max_total_time="$seconds" -max_len=4096 -timeout=10 -close_fd_mask=3 \
	-verbosity=0 -print_final_stats=1 -artifact_prefix="$work-" "$@" \
	"$work/corpus" lib/tests/fuzz/seeds
