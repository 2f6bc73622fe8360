#!/bin/sh
# Usage: install.sh DIR install|uninstall
# Installs the build in DIR under $DESTDIR$PREFIX. No installed file names
# that place, so the tree can be moved.
set -eu
out=$1 goal=$2
: "${PREFIX=/usr/local}" "${DESTDIR=}"
private=libexec/osgauge docs=share/doc/osgauge

die() {
	printf 'make: %s\n' "$1" >&2
	exit 2
}

# Not every shell expands the ~ in PREFIX=~/x.
root=$DESTDIR$PREFIX
case $root in
\~ | \~/*) root=$HOME${root#?} ;;
\~*) die "$root: give the home directory in full" ;;
-*) root=./$root ;;
esac
case ${DESTDIR:+staged}:$PREFIX in staged:[!/]*)
	die "PREFIX=$PREFIX: with DESTDIR, it must start with /"
	;;
esac
manifest=$root/$private/MANIFEST

# Takes the last build's settings, where none is given now. Fails if one differs.
recall_settings() {
	same=yes
	for key in AR BACKEND CC CFLAGS LDFLAGS; do
		before=$(grep "^$key=" "$out/obj/settings") || :
		now=$(env | grep "^$key=") || :
		if [ -z "$now" ]; then
			[ -z "$before" ] || export "${before?}"
		elif [ "$now" != "$before" ]; then
			printf 'Rebuilding with %s; it was %s\n' "$now" "${before:-not set}"
			same=
		fi
	done
	[ -n "$same" ]
}

# A current build is left alone: under sudo, its compiler may not be on PATH.
update_build() {
	if [ -f "$out/obj/settings" ] && recall_settings; then
		[ -z "$(find "$out/obj/flags.sum" -newer "$out/obj/settings")" ] ||
			die "the last build in $out did not finish: run make again"
		[ -n "$(find bench lib scripts/build.sh -newer "$out/obj/settings")" ] || return 0
	fi
	MAKEFLAGS='' MFLAGS='' ${MAKE:-make} -s O="$out" all
}

# Makes a directory below the root, and notes each level that is new.
make_directory() {
	[ ! -d "$root/$1" ] || return 0
	case $1 in */*) make_directory "${1%/*}" ;; esac
	mkdir "$root/$1"
	note "$1/"
}

# The first directories are made before there is a manifest to hold them.
note() {
	unsaved="${unsaved-}$1
"
	[ -d "$root/$private" ] || return 0
	printf '%s' "$unsaved" >>"$manifest"
	unsaved=
}

# put MODE NAME: installs standard input.
put() {
	make_directory "${2%/*}"
	note "$2"
	rm -f "$root/$2"
	cat >"$root/$2"
	chmod "$1" "$root/$2"
}

# A cross-build's probes cannot describe themselves here.
print_catalogue() {
	if [ -z "${CC-}" ] && "$out/control" --version >/dev/null 2>&1; then
		OSGAUGE_BUILD=$out sh scripts/catalogue.sh
	else
		cat bench/README
	fi
}

# Its paths start from its own place, so that the tree can be moved.
print_pkg_config() {
	cat <<END
prefix=\${pcfiledir}/../..
includedir=\${prefix}/include/osgauge
libdir=\${prefix}/lib

Name: osgauge
Description: The timing library, for probes of your own
Version: $(sed -n 's/^#define OSGAUGE_VERSION "\(.*\)"/\1/p' lib/base/build.h)
Cflags: -I\${includedir} -I\${includedir}/probe -D_FILE_OFFSET_BITS=64 -pthread
Libs: -L\${libdir} -losgauge -lm -pthread
END
}

# put_header NAME: with those that it includes.
put_header() {
	case " ${headers-} " in *" $1 "*) return 0 ;; esac
	headers="${headers-} $1"
	put 644 "include/osgauge/$1" <"lib/$1"
	# shellcheck disable=SC2013 # one word a line
	for header in $(sed -n 's/^#include "\(.*\)"/\1/p' "lib/$1"); do
		put_header "$header"
	done
}

install_files() {
	make_directory $private
	for source in bench/*.c; do
		name=${source##*/}
		put 755 "$private/bin/${name%.c}" <"$out/${name%.c}"
	done
	for file in "$out"/tools/*; do
		put 755 "$private/bin/tools/${file##*/}" <"$file"
	done
	for file in scripts/bisect-step.sh scripts/help; do
		put 644 "$private/$file" <"$file"
	done
	for file in CONFIG README bench/README lib/README results/README \
		scripts/GUIDE scripts/METHOD scripts/CHANGELOG; do
		[ ! -f "$file" ] || put 644 "$docs/$file" <"$file"
	done
	for file in scripts/man/*.[1-9]; do
		put 644 "share/man/man${file##*.}/${file##*/}" <"$file"
	done
	{ sed -n '/^\.Dd /p' scripts/man/osgauge.1 && print_catalogue; } |
		awk -f scripts/man/probes.awk | put 644 share/man/man7/osgauge-probes.7
	put_header probe/cpus.h # and so probe.h
	put 644 lib/libosgauge.a <"$out/obj/core.a"
	print_pkg_config | put 644 lib/pkgconfig/osgauge.pc
	put 755 bin/osgauge <scripts/osgauge
}

# Files, and then the directories that we made and nobody else has used.
remove_files() {
	! grep -Eq '^/|\.\.' "$manifest" || die "$manifest is damaged"
	names=$(LC_ALL=C sort -r "$manifest")
	printf '%s\n' "$names" | while IFS= read -r name; do
		case $name in '' | */) ;; *) rm -f "$root/$name" ;; esac
	done
	rm "$manifest"
	printf '%s\n' "$names" | while IFS= read -r name; do
		case $name in */) rmdir "$root/$name" 2>/dev/null || : ;; esac
	done
}

if [ "$goal" = uninstall ]; then
	[ -f "$manifest" ] || die "osgauge is not installed in $root: is PREFIX right?"
	[ -w "$manifest" ] || die "cannot write in $root: use sudo"
	remove_files
	exit 0
fi

update_build
umask 022
mkdir -p "$root/" 2>/dev/null || :
for place in bin include lib lib/pkgconfig share $private; do
	place=$root/$place
	until [ -e "$place/" ] || [ "$place" = "$root" ]; do place=${place%/*}; done
	if [ ! -d "$place/" ] || [ ! -w "$place/" ]; then
		die "cannot write in $place/: use sudo, or another PREFIX"
	fi
done
# The driver would run a probe that an older version left behind.
[ ! -f "$manifest" ] || remove_files
install_files
settings=$(tr '\n' ' ' <"$out/obj/settings")
printf 'Installed %s\n' "$root/bin/osgauge${settings:+, built with ${settings% }}"
