#!/bin/sh
# Packs the source, as it stands, into osgauge-VERSION.tar.gz.
set -eu
name=osgauge-$(sed -n 's/^#define OSGAUGE_VERSION "\(.*\)"/\1/p' lib/base/build.h)

list_files() {
	# Only our own repository counts, not one that we were unpacked in.
	[ -e .git ] && git -c core.quotePath=false ls-files 2>/dev/null && return
	for entry in CONFIG Makefile README bench lib scripts results/README \
		results/example.* .ci .clang-format .clang-tidy .gitignore .shellcheckrc; do
		[ ! -e "$entry" ] || find "$entry" -type f ! -name '*~' ! -name '.*.sw?'
	done
}

umask 022
work=${TMPDIR:-/tmp}/osgauge-dist.$$
mkdir "$work"
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
list_files | while IFS= read -r file; do
	[ -f "$file" ] || continue
	copy=$work/$name/$file
	[ -d "${copy%/*}" ] || mkdir -p "${copy%/*}"
	cp -p "$file" "$copy"
done
chmod -R u+w,go-w,a+rX "$work/$name"

# GNU tar and BSD tar each have their way to leave out the user's name.
for anonymous in '--owner=0 --group=0 --numeric-owner' '--uid 0 --gid 0 --numeric-owner' ''; do
	# shellcheck disable=SC2086 # a list of words
	(cd "$work" && tar -cf packed $anonymous "$name") 2>"$work/errors" && break
	[ -n "$anonymous" ] || { cat "$work/errors" >&2 && exit 1; }
done
gzip -9 <"$work/packed" >"$work/packed.gz"
mv -f "$work/packed.gz" "$name.tar.gz"
echo "$name.tar.gz"
