#!/bin/sh
# Usage: run.sh [NAME...]
# Runs lib/tests/test_NAME.c, as built, and scripts/tests/test_NAME.sh; by
# default all of them. TEST_JOBS files run at once, by default one for each CPU.
set -u
export OSGAUGE_BUILD="${OSGAUGE_BUILD:-bin}"
jobs=${TEST_JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)}
case $jobs in
0* | *[!0-9]*)
	echo "run.sh: TEST_JOBS must be a number above 0, not '$jobs'" >&2
	exit 2
	;;
esac
# Lines of "SECONDS FILE", from the last time that each file ran.
times=$OSGAUGE_BUILD/tests/seconds
work=${TMPDIR:-/tmp}/osgauge-tests.$$
mkdir "$work" || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
: >"$work/all"
: >"$work/files"
: >"$work/times"
cat "$times" >"$work/old_times" 2>/dev/null

list_files() {
	for name; do
		found=
		# shellcheck disable=SC2231 # a name may be a pattern
		for file in lib/tests/test_${name#test_}.c scripts/tests/test_${name#test_}.sh; do
			[ -f "$file" ] || continue
			found=yes
			echo "$file" >>"$work/files"
		done
		[ -n "$found" ] || echo "FAIL $name: no such test" | tee -a "$work/all"
	done
}

# A slow file that starts last leaves the other CPUs idle. Of a file that has not run
# before we guess: a script takes a second for ten lines, and a unit test no time.
slowest_first() {
	awk '
		NF == 2 { seconds[$2] = $1; next }
		!($1 in seconds) && /\.sh$/ { while ((getline line <$1) > 0) seconds[$1] += 0.1 }
		!listed[$1]++ { close($1); print int(seconds[$1]), $1 }
	' "$work/old_times" "$work/files" | LC_ALL=C sort -k 1,1nr -k 2
}

run_file() {
	case $1 in
	*.c) "$OSGAUGE_BUILD/tests/$(basename "$1" .c)" ;;
	*) sh "$1" ;;
	esac
}

# Runs each file that no other worker has claimed, and prints "STATUS SECONDS FILE".
worker() {
	while read -r _ file; do
		claim=$work/${file##*/}
		mkdir "$claim" 2>/dev/null || continue
		start=$(date +%s)
		(export TMPDIR="$work" && run_file "$file") </dev/null >"$claim/log" 2>&1 3>&-
		echo "$? $(($(date +%s) - start)) $file" >&3
	done <"$work/queue"
}

# A pipeline runs them side by side. With & they, and the tests, would ignore SIGINT.
workers() {
	if [ "$1" -gt 1 ]; then
		worker | workers $(($1 - 1))
	else
		worker
	fi
}

# A file that dies or reports nothing has failed.
print_as_they_end() {
	while read -r status seconds file; do
		log=$work/${file##*/}/log
		case $status in
		0) grep -Eq '^(ok|skip|FAIL) ' "$log" ;;
		1) grep -q '^FAIL ' "$log" ;;
		*) false ;;
		esac || printf '\nFAIL %s: ended with status %s\n' "$file" "$status" >>"$log"
		echo "== $file ($seconds s)"
		LC_ALL=C awk 1 "$log" | tee -a "$work/all"
		echo "$seconds $file" >>"$work/times"
	done
}

[ $# -gt 0 ] || set -- '*'
list_files "$@"
slowest_first >"$work/queue"
workers "$jobs" 3>&1 | print_as_they_end
if [ "$(wc -l <"$work/times")" -ne "$(wc -l <"$work/queue")" ]; then
	echo "FAIL run.sh: some files did not run to their end" >>"$work/all"
fi
if [ -w "${times%/*}" ]; then
	awk '!seen[$2]++' "$work/times" "$work/old_times" >"$times"
fi

echo
LC_ALL=C awk '
	/^ok / { passed++ }
	/^skip / { skipped++ }
	/^FAIL / { failed++; print }
	END {
		if (skipped)
			print skipped " skipped"
		printf "%d passed, %d failed\n", passed, failed
		exit failed > 0
	}' "$work/all"
