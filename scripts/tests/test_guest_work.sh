#!/bin/sh
# The user's own work in a real QEMU, with TEST_KERNEL and the modules beside it.
# shellcheck disable=SC2016 # commands for the guest
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

set_up() {
	[ -n "${TEST_KERNEL-}" ] || skip "needs TEST_KERNEL, an x86-64 kernel image"
	needs qemu-system-x86_64
	export OSGAUGE_KERNEL="$TEST_KERNEL" OSGAUGE_ROUNDS=1 OSGAUGE_TIMEOUT=60
	cd "$T" || exit
}

commands_get_their_files_modules_and_disk() {
	set_up
	PATH=$PATH:/usr/sbin:/sbin
	needs mkfs.xfs
	[ -d "${TEST_KERNEL%/*}/../lib/modules" ] || skip "needs TEST_KERNEL's modules"
	echo first >notes
	run 1 GUEST_FS=xfs GUEST_FILES=notes BOOT='console=tty0 init_on_aloc=0' \
		ONLY='lat_cmd/user lat_fsync/fdatasync' \
		'CMD_file=grep -q first notes && echo more >>notes' \
		'CMD_disk=grep -q "^/dev/vda $TMPDIR xfs" /proc/mounts' \
		'CMD_module=modprobe loop max_loop=3 && test -b /dev/loop2 && rmmod loop' \
		'CMD_absent=absent' 'CMD_warns=echo "<4>WARNING: planted" >/dev/kmsg'
	count 3 '^value 1 lat_cmd/user/name=(file|disk|module) '
	count 2 '^fail'
	has r.txt '^fail 1 lat_cmd/user/name=absent '
	has err ' absent: .*not found'
	has r.txt '^fail 1 lat_cmd/user/name=warns .*WARNING'
	has r.txt '^function lat_cmd/user/name=file .* grep$'
	[ "$(cat notes)" = first ] || fail "the guest changed our file"
	has r.txt '^env unknown_options init_on_aloc$'
	has r.txt '^env kconfig\.2 '
	has r.txt '^note lat_fsync/fdatasync/size=4k on xfs'
	has r.txt '^counters lat_fsync/fdatasync/size=4k .* device_bytes=4096 device_flushes=1 '
	has r.txt '^function lat_fsync/fdatasync/size=4k .*xfs_'
}

a_preloaded_library_is_counted() {
	set_up
	cat >slow.c <<-'END'
		#include <sys/syscall.h>
		#include <unistd.h>
		pid_t getppid(void)
		{
			__asm__ volatile(".rept 500; nop; .endr");
			return syscall(SYS_getppid);
		}
	END
	# shellcheck disable=SC2086 # CC may be several words
	expect_status 0 ${CC:-cc} -O2 -shared -fPIC -o slow.so slow.c
	expect_status 0 "$osgauge" ab '' 'env LD_PRELOAD=./slow.so' ONLY=lat_syscall/null OUT=r
	awk '$1 == "value" && $3 == "lat_syscall/null" { more = $4 - more }
		END { exit !(more > 500 && more < 530) }' r-A.txt r-B.txt ||
		fail "$(grep '^value' r-A.txt r-B.txt)"
}

a_panic_is_charged_to_its_case() {
	set_up
	needs gzip
	gzip -1 -c "$TEST_KERNEL" >kernel.gz
	run 1 KERNEL=kernel.gz ONLY=lat_cmd/user 'CMD_crash=echo c >/proc/sysrq-trigger'
	has err 'the kernel has died: Kernel panic'
	has r.txt '^fail 1 lat_cmd/user/name=crash the guest died'
	[ -z "$(ls -A .scratch)" ] || fail "left behind: $(ls -A .scratch)"
}

run_tests commands_get_their_files_modules_and_disk a_preloaded_library_is_counted \
	a_panic_is_charged_to_its_case
