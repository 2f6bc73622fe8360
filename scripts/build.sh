#!/bin/sh
# Usage: build.sh DIR all|tests|clean
# Writes plain rules for every source file into DIR/obj/rules.mk and runs
# them on all CPUs, so that a new file needs no edit anywhere.
# shellcheck disable=SC2016 # $(...) in single quotes is for make
set -eu
out=$1 goal=$2
: "${MAKE:=make}" "${CC:=cc}" "${CFLAGS=-O2}" "${LDFLAGS=}" "${BACKEND=}"
obj=$out/obj
own_flags='-std=gnu11 -D_FILE_OFFSET_BITS=64 -pthread -Ilib -Ilib/probe'

die() {
	printf 'make: %s\n' "$1" >&2
	exit 2
}

case $out in
'' | *[!A-Za-z0-9_./+@-]*) die "O=$out: use only letters, digits and _./+@-" ;;
esac

if [ "$goal" = clean ]; then
	# Only what a build made: O may name a directory with other things in it.
	[ -f "$obj/rules.mk" ] || exit 0
	for source in bench/*.c; do
		name=${source##*/}
		rm -f "$out/${name%.c}"
	done
	rm -rf "$obj" "$out/tools" "$out/tests"
	rmdir "$out" 2>/dev/null || :
	exit 0
fi

# A build that we cannot write is used as it is, if it is what was asked for.
if [ -d "$obj" ] && [ ! -w "$obj" ]; then
	elsewhere='give O=DIR to build elsewhere'
	[ -f "$obj/settings" ] || die "$out is read-only, and not built: $elsewhere"
	other=$(env | grep -E '^(AR|BACKEND|CC|CFLAGS|LDFLAGS)=' | grep -Fvx -f "$obj/settings" | sed 1q)
	[ -z "$other" ] || die "$out is read-only, and was not built with $other: $elsewhere"
	stale=$(
		find bench lib -name '*.c' -newer "$obj/settings"
		find "$obj/flags.sum" -newer "$obj/settings"
		MAKEFLAGS='' MFLAGS='' $MAKE -s -n -f "$obj/rules.mk" "$goal" 2>&1 || :
	)
	[ -z "$stale" ] || die "$out is read-only, and out of date: $elsewhere"
	exit 0
fi

# The target's system, which in a cross-build is not this one.
if [ -z "$BACKEND" ]; then
	macros=$($CC -dM -E -x c - </dev/null) || die "cannot run the C compiler, CC=$CC"
	case $macros in
	*'#define __linux__ '*) BACKEND=linux ;;
	*'#define __FreeBSD__ '*) BACKEND=freebsd ;;
	*) BACKEND=posix ;;
	esac
fi
[ -d "lib/os/$BACKEND" ] || die "BACKEND=$BACKEND: there is no lib/os/$BACKEND"

# macOS keeps iconv apart from its C library.
iconv=
case $($CC -dumpmachine 2>/dev/null) in *-apple-*) iconv=' -liconv' ;; esac

# Writes standard input to $1, keeping its date if nothing changed.
update() {
	cat >"$1.$$"
	if cmp -s "$1.$$" "$1"; then rm "$1.$$"; else mv "$1.$$" "$1"; fi
}

c_define() {
	printf '#define %s "%s"\n' "$1" "$(printf '%s' "$2" | sed 's/[\\"]/\\&/g')"
}

# Prints a rule for each source, and leaves the objects' names in $objects.
compile() {
	objects=
	for source; do
		[ -f "$source" ] || continue
		folder=${source%/*} name=${source##*/}
		object=$obj/${folder##*/}-${name%.c}.o
		objects="$objects $object"
		printf '%s: %s %s\n\t@$(COMPILE) -c -o $@ %s\n' \
			"$object" "$source" '$(HEADERS)' "$source"
	done
}

# A static library lets each program take only what it uses.
archive() {
	library=$1
	shift
	compile "$@"
	# Depending on the list drops the object of a source that is deleted.
	echo "$objects" | update "$library.list"
	printf '%s: %s%s\n\t@rm -f $@; $(AR) rcs $@%s\n' \
		"$library" "$library.list" "$objects" "$objects"
}

# programs DIR LIBRARIES SOURCE...: one program a source, named in $programs.
programs() {
	directory=$1 libraries=$2 programs=
	shift 2
	for main; do
		[ -f "$main" ] || continue
		compile "$main"
		program=$directory/${name%.c}
		programs="$programs $program"
		printf '%s:%s %s\n\t@$(LINK) -o $@%s %s -lm\n' \
			"$program" "$objects" "$libraries" "$objects" "$libraries$iconv"
	done
}

# A back end's file replaces the POSIX one of the same name.
backend_sources() {
	for source in lib/os/posix/*.c; do
		[ -f "lib/os/$BACKEND/${source##*/}" ] || echo "$source"
	done
	echo lib/os/"$BACKEND"/*.c
}

# Sets a variable of make's to text that the shell is to get as it stands.
define() {
	printf '%s = %s\n' "$1" "$2" | sed 's/\$/$$/g; s/#/\\#/g'
}

rules() {
	define COMPILE "$CC $own_flags -I$obj $CFLAGS"
	define LINK "$CC -pthread $CFLAGS $LDFLAGS"
	echo HEADERS = "$obj/flags.sum" "$(find lib -name '*.h' -o -name '*.inc' | tr '\n' ' ')"
	echo 'all:'
	echo "$obj/base-build.o: $obj/identity.inc"
	# shellcheck disable=SC2046 # our own file names, which have no blanks
	archive "$obj/core.a" lib/base/*.c lib/probe/*.c lib/os/*.c lib/os/describe/*.c \
		lib/work/*.c lib/stats/*.c $(backend_sources)
	archive "$obj/report.a" lib/results/*.c lib/results/*/*.c lib/judge/*.c lib/run/*.c lib/guest/*.c \
		lib/plugin/*.c lib/report/*.c lib/report/*/*.c
	programs "$out" "$obj/core.a" bench/*.c
	echo "all:$programs"
	programs "$out/tools" "$obj/report.a $obj/core.a" lib/tools/*.c
	echo "all:$programs"
	if [ "$BACKEND" = linux ]; then
		compile lib/guest/init/*.c
		objects="$objects $obj/report.a $obj/core.a"
		printf 'all: %s\n%s:%s\n\t@$(LINK) -o $@%s -lm\n' \
			"$out/tools/init" "$out/tools/init" "$objects" "$objects"
	fi
	programs "$out/tests" "$obj/report.a $obj/core.a" lib/tests/*.c
	echo "tests: all$programs"
	# lat_proc skips the kind that cannot be linked here.
	for link in static dynamic; do
		flags=-static
		[ $link = static ] || flags=$(echo " $LDFLAGS " | sed 's/ -static / /')
		define "LINK_$link" "$CC -O2 $flags"
		echo "all: $obj/nothing-$link.tried"
		echo "$obj/nothing-$link.tried: lib/tools/nothing/main.c $obj/flags.sum"
		printf '\t@rm -f %s; $(LINK_%s) -o %s %s 2>$@ || :\n' \
			"$out/tools/nothing-$link" "$link" \
			"$out/tools/nothing-$link" lib/tools/nothing/main.c
	done
	# And lat_tls skips without these.
	for library in tls-first.so tls-second.so; do
		echo "all: $obj/$library.tried"
		echo "$obj/$library.tried: lib/tools/tls/library.c $obj/flags.sum"
		printf '\t@rm -f %s; $(LINK_dynamic) -shared -fPIC -o %s %s 2>$@ || :\n' \
			"$out/tools/$library" "$out/tools/$library" lib/tools/tls/library.c
	done
	# Only counted guests need QEMU's plugin. macOS must be told that QEMU has the rest.
	plugin="-shared -fPIC -fvisibility=hidden -std=gnu11 -Ilib -o $out/tools/count.so"
	sources=$(echo lib/plugin/*.c lib/base/store.c lib/base/symbols.c lib/base/text.c lib/base/words.c)
	echo "all: $obj/count.so.tried"
	echo "$obj/count.so.tried: $sources" '$(HEADERS)'
	printf '\t@rm -f %s; $(LINK_dynamic) %s -lm 2>$@ || $(LINK_dynamic) %s -lm %s 2>>$@ || :\n' \
		"$out/tools/count.so" "$plugin $sources" "$plugin $sources" \
		'-Wl,-undefined,dynamic_lookup'
	echo '.PHONY: all tests'
}

# The driver runs every probe it finds, so one whose source is gone must go too.
remove_old_probes() {
	for object in "$obj"/bench-*.o; do
		name=${object##*/bench-}
		[ ! -f "$object" ] || [ -f "bench/${name%.o}.c" ] ||
			rm -f "$object" "$out/${name%.o}"
	done
}

mkdir -p "$obj" "$out/tools" "$out/tests" 2>/dev/null ||
	die "cannot write in $out: give O=DIR to build elsewhere"
remove_old_probes
{
	c_define BUILD_COMPILER "$($CC --version 2>/dev/null | sed 1q)"
	c_define BUILD_FLAGS "$CFLAGS${LDFLAGS:+ $LDFLAGS}"
	c_define BUILD_BACKEND "$BACKEND"
	# Two builds with one sum time the same code.
	c_define BUILD_PROBES "$(find bench lib/probe lib/work lib/os -name '*.[ch]' -o -name '*.inc' 2>/dev/null |
		LC_ALL=C sort | xargs cat | cksum | sed 's/ .*//')"
} | update "$obj/identity.inc"
printf '/* %s */\n' "$(echo "$CC $CFLAGS $LDFLAGS $BACKEND" | cksum)" | update "$obj/flags.sum"
rules | update "$obj/rules.mk"

[ -f "$obj/core.a" ] || echo "Building in $out" >&2
jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null) || jobs=1
MAKEFLAGS='' MFLAGS='' exec $MAKE -s -j "$jobs" -f "$obj/rules.mk" "$goal" >&2
