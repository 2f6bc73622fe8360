#!/bin/sh
# Usage: bisect.sh instructions|moves [TARBALL]
# Does "git bisect run osgauge bisect-step" find a planted commit, among twelve
# of which one does not compile?
#   instructions  it adds a few percent to getppid
#   moves         it adds a shared counter to stat, which needs QEMU 10 to be seen
# TARBALL is a kernel's source, by default that of Debian's linux-source. Needs
# an x86-64 host, QEMU, git, and gcc, flex, bison, bc and libelf for the build.
# KEEP names a directory in which to keep the tree and results, and to reuse them.
set -u
. scripts/benchmarks/common.sh
needs qemu-system-x86_64 git make gcc flex bison bc
case ${1-} in
instructions) row=lat_syscall/null ;;
moves) row=lat_syscall/stat/copies=2/stat=line_moves ;;
*) echo 'usage: bisect.sh instructions|moves [TARBALL]' >&2 && exit 2 ;;
esac
mode=$1
shift
[ $# -gt 0 ] || set -- /usr/src/linux-source-*.tar.xz
[ -f "$1" ] || {
	echo "$0: needs a kernel's source, and there is no $1" >&2
	exit 77
}
OSGAUGE_BUILD=$(cd "$BIN" && pwd) || exit 1
osgauge=$PWD/scripts/osgauge image=arch/x86/boot/bzImage build="make -s -j$(nproc) bzImage"
# The least that a guest needs, and then what gives it two CPUs and names.
options='64BIT PRINTK TTY SERIAL_8250 SERIAL_8250_CONSOLE BLK_DEV_INITRD BINFMT_ELF
	PROC_FS POSIX_TIMERS FUTEX NO_HZ_IDLE HIGH_RES_TIMERS
	BINFMT_SCRIPT SYSFS SHMEM TMPFS SMP ACPI KALLSYMS KALLSYMS_ALL'
export OSGAUGE_BUILD GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

work=${KEEP:-${TMPDIR:-/tmp}/osgauge-bisect.$$}
mkdir ${KEEP:+-p} "$work" && work=$(cd "$work" && pwd) || exit 1
trap '[ -n "${KEEP-}" ] || rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
set -e

commit() {
	git -c user.name=osgauge -c user.email=osgauge@example.invalid commit -qam "$1"
}

# Only the files that change are tracked. What is left out is half of the source.
make_tree() {
	mkdir "$work/linux"
	tar -xf "$1" -C "$work/linux" --strip-components=1 --exclude='*/boot/dts' \
		--exclude='*/drivers/gpu/*.[ch]' --exclude='*/drivers/net/*.[ch]' \
		--exclude='*/sound/soc/*.[ch]' --exclude='*.rst' --exclude='*/devicetree'
	cd "$work/linux"
	make -s tinyconfig >/dev/null
	for option in $options; do scripts/config -e "$option"; done
	# An emulator unpacks gzip sooner.
	scripts/config -d HZ_PERIODIC -d KERNEL_XZ -e KERNEL_GZIP -d SLOB -e SLUB
	make -s olddefconfig
	git init -q
	git add -f kernel/sys.c fs/stat.c
	commit 'Start'
	git tag start
}

# change SUBJECT SED-SCRIPT
change() {
	sed -i "$2" kernel/sys.c
	commit "$1"
}

comment() {
	for number; do change "Add comment $number" "\$a/* Comment $number */"; done
}

# slow_down CALL
slow_down() {
	change "Slow down $1" \
		"/^SYSCALL_DEFINE0($1)/,/return/s/return/asm volatile(\".rept 6; nop; .endr\"); &/"
}

share_a_counter() {
	sed -i -e '/^int vfs_fstatat(/i atomic_long_t stat_calls;' \
		-e '/^int vfs_fstatat(/,/^}/s/return ret;/atomic_long_inc(\&stat_calls); &/' fs/stat.c
	commit 'Count the calls of stat'
}

# The broken commit is in the middle, where a bisection starts.
make_history() {
	comment 1 2
	slow_down getpid
	comment 4 5
	change 'Break the build' "\$a#error broken"
	change 'Mend the build' '/^#error broken/d'
	comment 8
	if [ "$mode" = moves ]; then share_a_counter; else slow_down getppid; fi
	planted=$(git rev-parse HEAD)
	comment 10 11 12
}

started=$(date +%s)
[ -d "$work/linux" ] || (make_tree "$1")
cd "$work/linux"
git bisect reset >/dev/null
git checkout -qf --detach start
$build
cp $image "$work/good"
make_history
built=$(date +%s)

mkdir -p "$work/results"
git bisect start HEAD start
git bisect run "$osgauge" bisect-step "$work/good" $image "$build" \
	--threshold 1 "ONLY=$row" "RESULTS=$work/results"
echo
git bisect log | grep '^#' | tee "$work/log"
echo "Unpacking and the first build took $((built - started)) s, and bisecting $(($(date +%s) - built)) s"
if ! grep -q '^# skip: .* Break the build' "$work/log"; then
	echo 'MISSED: the broken commit was not skipped'
	exit 1
elif ! grep -q "^# first .*bad.* commit: \[$planted\]" "$work/log"; then
	echo 'MISSED: the planted commit was not named'
	exit 1
fi
# The last step that was worse shows the row and its instructions.
for new in "$work"/results/*-B.txt; do
	"$OSGAUGE_BUILD/tools/report" compare --all "${new%B.txt}A.txt" -- "$new" >"$work/step"
	! grep -q WORSE "$work/step" || cp "$work/step" "$work/worse"
done
cat "$work/worse"
echo 'Found the planted commit, and skipped the broken one'
