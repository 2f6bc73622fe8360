#!/bin/sh
# Usage: run.sh [NAME...]
# Runs lib/tests/test_NAME.c, as built, and scripts/tests/test_NAME.sh; by
# default all of them.
set -u
export OSGAUGE_BUILD="${OSGAUGE_BUILD:-bin}"
work=${TMPDIR:-/tmp}/osgauge-tests.$$
mkdir "$work" || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
: >"$work/all"

# run_file SOURCE COMMAND...: a file that dies or reports nothing has failed.
run_file() {
	source=$1
	shift
	echo "== $source"
	{
		TMPDIR=$work "$@" </dev/null 2>&1
		echo $? >"$work/status"
	} | tee "$work/one"
	read -r status <"$work/status"
	cat "$work/one" >>"$work/all"
	if [ "$status" -eq 0 ] && grep -Eq '^(ok|skip|FAIL) ' "$work/one"; then
		return
	elif [ "$status" -ne 1 ] || ! grep -q '^FAIL ' "$work/one"; then
		printf '\nFAIL %s: ended with status %s\n' "$source" "$status" |
			tee -a "$work/all"
	fi
}

run_source() {
	case $1 in
	*.c) run_file "$1" "$OSGAUGE_BUILD/tests/$(basename "$1" .c)" ;;
	*) run_file "$1" sh "$1" ;;
	esac
}

[ $# -gt 0 ] || set -- '*'
for name; do
	found=
	# shellcheck disable=SC2231 # a name may be a pattern
	for file in lib/tests/test_${name#test_}.c scripts/tests/test_${name#test_}.sh; do
		[ -f "$file" ] || continue
		found=yes
		run_source "$file"
	done
	[ -n "$found" ] || echo "FAIL $name: no such test" | tee -a "$work/all"
done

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
