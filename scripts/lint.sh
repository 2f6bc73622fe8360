#!/bin/sh
# Usage: lint.sh [FILE...]
# From the top level. Checks the files, or else everything, with the layout
# and the layers.
set -u
c_flags='-std=gnu11 -D_FILE_OFFSET_BITS=64 -pthread -Ilib -Ilib/probe -O2'
layout='CONFIG Makefile README bench lib results scripts'
status=0

complain() {
	printf 'lint: %s\n' "$1" >&2
	status=1
}

check_c() {
	object_dir=objects/$(dirname "$1" | sed 's/\.\./_/g')
	# shellcheck disable=SC2086 # a list of words
	set -- "$1" $c_flags -I"$LINT_WORK" -Wall -Wextra -Werror
	# layers.sh reads the object's symbols.
	mkdir -p "$LINT_WORK/$object_dir"
	gcc "$@" -c -o "$LINT_WORK/$object_dir/$(basename "$1" .c).o" || status=1
	clang "$@" -fsyntax-only || status=1
	source=$1
	shift
	# At its default depth, the analyser alone would take most of CI's time.
	clang-tidy --quiet "$source" -- "$@" -Xclang -analyzer-config -Xclang max-nodes=25000 ||
		status=1
}

check_text() {
	awk 'length > 72 || /[ \t]$/ {
		print FILENAME ":" FNR ": over 72 columns, or ends in a blank"
		bad = 1
	} END { exit bad }' "$1" || status=1
}

check_file() {
	case $1 in
	*.[ch])
		clang-format --dry-run --Werror "$1" || status=1
		case $1 in
		*lib/os/*) ;;
		*.c) grep -Hn '^# *if' "$1" && complain 'conditional code belongs in lib/os' ;;
		esac
		case $1 in
		*lib/os/freebsd/*) ;; # needs its headers: .ci/cross compiles it
		*.c) check_c "$1" ;;
		esac
		;;
	*README | *METHOD | *GUIDE | *CHANGELOG) check_text "$1" ;;
	*scripts/man/*.[1-9]) mandoc -Tlint "$1" || status=1 ;;
	*scripts/man/probes.awk)
		{ grep '^\.Dd ' scripts/man/osgauge.1 && cat bench/README; } | awk -f "$1" |
			mandoc -Tlint || status=1
		;;
	*.ci/*) shellcheck -s bash "$1" || status=1 ;;
	*.sh | *scripts/osgauge) shellcheck -s sh "$1" || status=1 ;;
	esac
}

check_layout() {
	for name in *; do
		case $name in osgauge-*.tar.gz) continue ;; esac
		case " $layout bin " in
		*" $name "*) ;;
		*) complain "$name does not belong at the top level" ;;
		esac
	done
	for name in $layout bench/README lib/README results/README scripts/GUIDE; do
		[ -e "$name" ] || complain "$name is missing"
	done
	for name in bench/*; do
		case $name in
		*.c | bench/README) ;;
		*) complain "$name: bench holds only probes and a README" ;;
		esac
	done
}

# One file, on behalf of xargs below; its messages are kept together.
if [ "${1-}" = --one ]; then
	[ -f "$2" ] || complain "$2: no such file"
	[ $status -ne 0 ] || check_file "$2" >"$LINT_WORK/$$" 2>&1
	[ ! -f "$LINT_WORK/$$" ] || grep -v 'warnings\{0,1\} generated\.$' "$LINT_WORK/$$"
	exit $status
fi

for tool in gcc clang clang-format clang-tidy shellcheck mandoc nm; do
	command -v $tool >/dev/null || complain "$tool is not installed"
done
[ $status -eq 0 ] || exit 2

export LINT_WORK="${TMPDIR:-/tmp}/osgauge-lint.$$"
mkdir "$LINT_WORK" || exit 2
trap 'rm -rf "$LINT_WORK"' EXIT
trap 'exit 130' HUP INT TERM
# In place of the file that a build writes.
sed -n 's/.* = \(BUILD_[A-Z]*\);/#define \1 ""/p' lib/base/build.c >"$LINT_WORK/identity.inc"

named_files=$#
if [ "$named_files" -eq 0 ]; then
	check_layout
	# shellcheck disable=SC2046 # our own file names, which have no blanks
	set -- README results/README $(find .ci bench lib scripts -type f)
fi
jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null) || jobs=1
printf '%s\0' "$@" | xargs -0 -n 1 -P "$jobs" sh "$0" --one || status=1
[ "$named_files" -gt 0 ] || sh scripts/layers.sh "$LINT_WORK/objects" || status=1
[ $status -ne 0 ] || echo "lint: clean"
exit $status
