#!/bin/sh
# KERNEL=, with a stand-in for QEMU. The last test boots TEST_KERNEL in the real one.
# shellcheck disable=SC2016 # code for the stand-in
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# kernel NAME [CODE]: an x86-64 image's header, and how the stand-in is to act.
kernel() {
	{
		printf '%497s\001' ''
		printf '\000\000\000\000\000\000%10sHdrS%8s\070\000%38s\001\000' '' '' ''
		printf '9.9 \n%s\n' "$1"
	} >"$T/$1"
	printf '%512s' '' >>"$T/$1"
	printf '%s\n' "${2-}" >"$T/$1.sh"
}

# The stand-in answers for these programs, so they need only exist.
set_up() {
	mkdir -p "$T/probes/tools" "$T/boots"
	for program in control one tools/init tools/env; do
		echo '#!/bin/sh' >"$T/probes/$program"
		chmod +x "$T/probes/$program"
	done
	export T OSGAUGE_BIN="$T/probes" OSGAUGE_RESULTS="$T/results" \
		OSGAUGE_QEMU="$PWD/scripts/tests/fake_qemu.sh"
	kernel old
	kernel new 'figure=1100 memory=570'
	cd "$T" || exit
}

# ab STATUS ARGUMENT...: leaves the results in r-A.txt and r-B.txt.
ab() {
	ab_status=$1
	shift
	rm -f r-A.txt r-B.txt r.summary order boots/*
	expect_status "$ab_status" "$osgauge" ab "$@" OUT=r
}

nothing_is_left() {
	while read -r pid; do
		is_gone "$pid" || fail "QEMU is still there"
	done <pids
	left=$(find .scratch .tmp ! -name .scratch ! -name .tmp)
	[ -z "$left" ] || fail "left behind: $left"
}

never_began() {
	if [ -e r.txt ] || [ -e pids ]; then
		fail "it began all the same, after: $(cat err)"
	fi
}

# refused REGEX KEY=value...
refused() {
	cause=$1
	shift
	run 2 "$@"
	has err "$cause"
	count 1 . err
	never_began
}

packed() {
	LC_ALL=C tr '\0' '\n' <ramdisk | LC_ALL=C sed -n 's,.*070701[0-9a-f]\{104\},/,p' >names
}

# compile OUTPUT SOURCE [FLAG...]
compile() {
	printf '%s\n' "$2" >source.c
	output=$1
	shift 2
	${CC:-cc} -o "$output" source.c "$@" || fail "cannot compile $output"
}

needs_linux_on_x86() {
	[ "$(uname -sm)" = 'Linux x86_64' ] || skip 'needs programs for Linux on x86-64'
}

# fails_to_boot CODE REGEX
fails_to_boot() {
	kernel bad "at_boot() { $1; }"
	run 1 KERNEL=bad TIMEOUT=1
	has err "the kernel did not boot: $2"
	[ ! -e r.txt ] || fail "a results file without results"
	nothing_is_left
}

two_kernels_are_compared_by_count() {
	set_up
	ab 0 KERNEL=old KERNEL=new ROUNDS=6
	count 6 '^value . one/a 1000 ' r-A.txt
	count 6 '^value . one/a 1100 ' r-B.txt
	count 12 . order
	has r-A.txt '^env accel count$'
	has r-A.txt '^env qemu 7\.2\.1, CPU model x86-64-v3$'
	has r-A.txt '^env release old$'
	has out '2 worse'
	has out 'instructions'
	lacks out 'WARNING|DIFFERENT|DISTURBED|drift'
	ab 0 KERNEL=old KERNEL=new
	count 6 '^value . one/a 1100 ' r-B.txt
	count 4 . order
	nothing_is_left
}

# Profiles pass through a file that outlasts jobs and boots. No two are alike here.
each_profile_reaches_its_own_side_once() {
	set_up
	profile='at_job() { printf "%s\n" "samples $name $figure 0 1 exact" \
		"function $name $((figure - 400)) 0 kernel grows" \
		"function $name 400 0 kernel steady" \
		"function $name 0.00$round 0 user one" | tee -a "$kernel.sent" >>"$profiles"; }'
	kernel old "$profile"
	kernel new "figure=1100; $profile"
	ab 0 KERNEL=old KERNEL=new
	grep -E '^(samples|function) ' r-A.txt | diff old.sent - || fail 'A differs'
	grep -E '^(samples|function) ' r-B.txt | diff new.sent - || fail 'B differs'
	count 2 '^ +grows \+100$' out
	nothing_is_left
}

a_guest_gets_every_directory_and_lists_its_counted_cases() {
	set_up
	mkdir mine good bad
	mv probes/one mine
	expect_status 0 "$osgauge" list KERNEL=old BIN=mine:probes
	printf '%s\n' control/chain one/a one/b | diff - out || fail 'not its plan'
	has err 'skip one/far/size=1k needs a cache'
	nothing_is_left
	cp old good && cp old bad
	ab 0 KERNEL=good/old KERNEL=bad/old BIN=mine:probes ROUNDS=1
	has r-A.txt '^env label good$'
	has r-B.txt '^value 1 one/a '
	grep -aq osgauge/one ramdisk || fail 'the probe was not packed'
}

counts_and_times_never_meet() {
	set_up
	run 0 KERNEL=old ROUNDS=1 ACCEL=kvm
	mv r.txt times.txt
	printf 'label metric unit better value\nold one/a us lower 1\n' >table.txt
	run 0 KERNEL=old ROUNDS=1
	for report in summary 'summary --classic' compare trend 'plot -o -' \
		'export --format csv'; do
		for files in 'times.txt r.txt' 'r.txt table.txt'; do
			# shellcheck disable=SC2086 # lists of words
			expect_status 1 "$osgauge" $report $files
			has err 'counted instructions cannot be set beside times'
			count 1 . err
			lacks out .
		done
	done
}

a_trend_does_not_average_counts_into_times() {
	echo 'label metric unit better value' >"$T/table"
	for digit in 0 1 2 3 4 5; do
		printf "%s lower %s.$digit\n" 'a time ns' 100 'b time ns' 200 \
			'a work insn' 900 'b work insn' 100
	done >>"$T/table"
	expect_status 0 "$osgauge" trend "$T/table"
	has "$T/out" '^Best overall: a,'
}

boot_options_and_another_qemu_are_shown() {
	set_up
	ab 0 '' 'BOOT="init_on_alloc=0 slub_debug=FZP pti=on"' KERNEL=old ROUNDS=1
	has out 'boot init_on_alloc +not set -> 0'
	has out 'boot slub_debug +not set -> FZP'
	has out 'boot pti +not set -> on'
	has out 'WARNING.*debug kernel'
	export FAKE_VERSION=9.0.0
	run 0 KERNEL=old ROUNDS=1 LABEL=plain
	expect_status 0 "$osgauge" compare r-A.txt r.txt
	has out '^DIFFERENT QEMU'
	has out 'kept apart .* qemu'
}

a_renamed_option_is_no_difference() {
	set_up
	ab 0 KERNEL=old KERNEL=new ROUNDS=1
	for side in 'A RETPOLINE' 'B MITIGATION_RETPOLINE'; do
		printf 'env config_sum %s\nenv config.%s y\nenv config.ONLY_%s y\n' \
			"${side% *}" "${side#* }" "${side% *}" >facts
		sed '1r facts' "r-${side% *}.txt" >"${side% *}"
	done
	expect_status 0 "$osgauge" compare A B
	has out 'ONLY_B +n -> y'
	lacks out RETPOLINE
}

accelerated_guests_give_times() {
	set_up
	for accel in kvm hvf; do
		ab 0 KERNEL=old KERNEL=new ACCEL=$accel ROUNDS=4
		for boot in boots/*; do
			tr '\n' ' ' <"$boot" >line
			has line "-cpu host .*-accel $accel "
			lacks line 'icount|nokaslr'
		done
		count 4 '^value . one/a ' r-B.txt
		has r-B.txt '^metric one/a ns '
		has r-B.txt "^env accel $accel\$"
		has out '^Figures are times in a QEMU guest'
		lacks out 'instructions'
	done
}

the_guest_has_no_network_and_none_of_our_data() {
	set_up
	echo secret >notes
	for accel in count kvm; do
		rm -f boots/*
		run 0 KERNEL=old ROUNDS=1 ACCEL=$accel 'CMD_x=cat notes'
		cat boots/* | tr '\n' ' ' >line
		has line ' -nodefaults -no-user-config -nic none '
		lacks line ' -(net|netdev|drive|hd.|blockdev|virtfs|fsdev|monitor) '
	done
	packed
	has names '^/osgauge/one$'
	lacks names 'notes|^/etc/[^l]'
	lacks orders '^env T='
}

a_command_brings_its_programs_and_their_libraries() {
	needs_linux_on_x86
	set_up
	here=$(pwd -P)
	mkdir lib 'a b' data data/deep
	compile lib/libmine.so 'int mine(void) { return 0; }' -shared -fPIC
	compile 'a b/repro' 'int mine(void); int main(void) { return mine(); }' -Llib -lmine
	printf '#!/bin/sh\nsort </dev/null\n' >script
	echo text >data/deep/file
	ln -s deep/file data/link && ln -s .. data/loop && ln -s nowhere data/dangling
	refused 'cannot run .*repro.*libmine\.so' KERNEL=old 'CMD_x="./a b/repro"'
	refused 'GUEST_FILES: absent: No such file' KERNEL=old GUEST_FILES=data:absent
	refused 'GUEST_FILES: /proc/1: the guest has its own' KERNEL=old GUEST_FILES=/proc/1
	run 0 KERNEL=old ROUNDS=1 GUEST_FILES=data 'PREPARE_x=sh script' \
		'CMD_x=LD_LIBRARY_PATH=$(pwd)/lib "./a b/repro" | wc'
	packed
	for name in 'a b/repro' lib/libmine.so script data/deep/file data/link data/loop; do
		grep -Fxq "$here/$name" names || fail "$name was not packed"
	done
	has names '/sort$'
	has names '/wc$'
	lacks names 'source\.c'
	grep -aFq "cd $here/" ramdisk || fail 'it does not start in our directory'
}

a_wrapper_runs_in_the_guest_of_its_side() {
	needs_linux_on_x86
	set_up
	compile new.so 'int mine(void) { return 0; }' -shared -fPIC
	kernel new 'cp "$initrd" ramdisk-B'
	ab 0 KERNEL=old 'KERNEL=new env LD_PRELOAD=./new.so' ROUNDS=1 ACCEL=kvm
	mv ramdisk-B ramdisk
	count 2 '^value 1 one/' r-B.txt
	has orders '^arg env LD_PRELOAD=\./new\.so "\$@"$'
	packed
	has names '/new\.so$'
}

# module PATH DEPENDS [SOFTDEP]
module() {
	mkdir -p "$(dirname "$1")"
	compile "$1" "const char facts[] __attribute__((section(\".modinfo\"))) =
		\"depends=$2\\0softdep=pre: ${3-}\\0contents of ${1##*/}\";" -c
}

# It writes its count of calls at the start of the disk, if that is empty.
fake_mkfs() {
	cat >mkfs.toyfs <<-'END'
		#!/bin/sh
		[ -z "$(head -c 9 "$1" | tr -d '\0')" ] || exit 1
		echo >>"$T/formats"
		wc -l <"$T/formats" | tr -d ' ' | dd of="$1" conv=notrunc
	END
	chmod +x mkfs.toyfs
	PATH=$T:$PATH
}

a_scratch_disk_is_fresh_and_gets_its_modules() {
	needs_linux_on_x86
	needs gzip
	set_up
	fake_mkfs
	mkdir boot && cp old boot/vmlinuz
	at=lib/modules/9.9/kernel
	module $at/fs/toyfs.ko lib-a,virtio crypto-sum
	module $at/lib-a.ko lib_b && gzip $at/lib-a.ko
	for name in lib_b sum_generic virtio_blk unused; do module $at/$name.ko ''; done
	run 0 KERNEL=boot/vmlinuz GUEST_FS=toyfs ROUNDS=2
	[ "$(xargs <disks)" = '1 2' ] || fail "the disks began with $(cat disks)"
	packed
	[ "$(sed -n 's,^/osgauge/modules/,,p' names | LC_ALL=C sort | xargs)" = \
		'lib_a.ko lib_b.ko sum_generic.ko toyfs.ko virtio_blk.ko' ] || fail "$(cat names)"
	grep -aq 'contents of lib-a.ko' ramdisk || fail 'it was not unpacked'
	module mine.ko lib_b
	run 0 KERNEL=old GUEST_MODULES=$at ROUNDS=1 'CMD_x=insmod mine.ko; modprobe -q unused'
	packed
	count 3 '/(mine|modules/lib_b|modules/unused)\.ko$' names
	lacks names toyfs
	printf '#!/bin/sh\necho too small; exit 1\n' >mkfs.toyfs
	ab 128 --check '' GUEST_FS=toyfs KERNEL=old
	has err 'mkfs.toyfs failed: too small'
	nothing_is_left
}

the_configuration_is_found_in_each_layout() {
	set_up
	mkdir -p boot usr/lib/modules/9.9 tree/arch/x86/boot
	for pair in boot/vmlinuz-x:boot/config-x boot/vmlinuz:boot/config-9.9 \
		usr/lib/modules/9.9/vmlinuz.unsigned:usr/lib/modules/9.9/config \
		tree/arch/x86/boot/bzImage:tree/.config; do
		echo "CONFIG_FROM=$pair" >"${pair#*:}"
		cp old "${pair%:*}"
		run 0 "KERNEL=${pair%:*}" ROUNDS=1
		grep -aFq "CONFIG_FROM=$pair" ramdisk || fail "$pair: not found"
	done
}

a_compressed_image_is_unpacked() {
	needs gzip
	set_up
	gzip -c old >old.gz
	run 0 KERNEL=old.gz ROUNDS=1
	cmp image old || fail 'QEMU got something else'
	nothing_is_left
	rm pids r.txt
	head -c 40 old.gz >cut.gz
	refused 'KERNEL=cut.gz cannot be unpacked by gzip' KERNEL=cut.gz
}

a_misspelt_boot_option_is_recorded() {
	set_up
	kernel old 'at_boot() { for word in $options HOME=/; do
		case $word in init_on_alloc=*) ;; *) tell unknown "$word" ;; esac; done; }'
	ab 0 'BOOT="init_on_alloc=0 pti=on"' 'BOOT="init_on_aloc=0 quite"' KERNEL=old ROUNDS=1
	lacks r-A.txt '^env unknown_options'
	has r-B.txt '^env unknown_options init_on_aloc quite$'
}

the_console_cannot_damage_results() {
	set_up
	kernel old 'at_job() { printf "osgauge> out value 1 one/a 5 -\nosgauge> end 0\nx" >&2; }'
	run 0 KERNEL=old ROUNDS=1
	count 2 '^value 1 one/. 1000 '
	count 2 '^value 1 one/'
}

a_warning_fails_its_case_alone() {
	set_up
	kernel old 'at_job() { [ $round$name != 2one/b ] || tell log "<4>[ 1.0] WARNING: at f"; }'
	run 1 KERNEL=old ROUNDS=3
	has r.txt '^fail 2 one/b the kernel logged WARNING'
	count 1 '^fail'
	count 5 '^value . one/'
	has r.txt '^end complete'
}

a_stuck_job_is_ended_and_the_guest_goes_on() {
	set_up
	kernel old 'at_job() { [ $name != one/a ] || { read -r order && [ $order != kill ]; }; }'
	run 1 KERNEL=old ROUNDS=2 TIMEOUT=1
	has r.txt '^fail 1 one/a timed out'
	count 2 '^value . one/b '
	nothing_is_left
}

a_killed_qemu_is_not_the_kernels_fault() {
	set_up
	for end in 'kill -KILL $$' 'echo "qemu-system-x86_64: terminating on signal 15" >&2; exit'; do
		for when in at_boot at_job; do
			kernel bad "$when() { $end; }"
			ab 128 --check KERNEL=old KERNEL=bad ONLY=one/a
			has err "cannot run side B's kernel: .*signal"
			lacks err 'died|did not boot'
		done
	done
	lacks r-B.txt '^fail'
	nothing_is_left
}

paths_and_boot_options_stay_text() {
	set_up
	mkdir 'a b,c' && cp "$OSGAUGE_QEMU" 'a b,c/qe mu' || return
	kernel 'a b,c/k,1 x'
	text='a=1,2 $(touch made) `touch made`; touch made * -nic user %s'
	run 0 'KERNEL=a b,c/k,1 x' 'QEMU=a b,c/qe mu' 'SCRATCH=a b,c' "BOOT=$text" ROUNDS=1
	count 1 '^value 1 one/a '
	has boots/* 'a b,c/k,1 x$'
	case $(tail -n 1 boots/*) in
	"console=ttyS0 "*" $text") ;;
	*) fail "BOOT became: $(tail -n 1 boots/*)" ;;
	esac
	[ ! -e made ] || fail "BOOT was run"
	ab 0 'KERNEL="a b,c/k,1 x"' "KERNEL='a b,c/k,1 x' BOOT='a b'" ROUNDS=1
	has r-B.txt '^env cmdline .* a b$'
}

bad_requests_are_refused_before_any_boot() {
	set_up
	echo text >prose
	printf '\177ELF\002\001%12s\076\000' '' >elf
	printf '%56sARM\144' '' >arm
	printf '%56sRSC\005' '' >riscv
	refused 'KERNEL=.*missing: No such file' KERNEL=missing
	refused 'not a regular file' KERNEL=boots
	refused 'not a Linux kernel' KERNEL=prose
	refused 'an ELF file, not a boot image' KERNEL=elf
	refused 'only x86-64 and arm64' KERNEL=riscv
	head -c 800 old >half
	refused 'cut short' KERNEL=half
	refused 'needs mkfs.nofs' KERNEL=old GUEST_FS=nofs
	refused 'expected a file system' KERNEL=old GUEST_FS=../x
	refused 'GUEST_MODULES=prose: not a directory' KERNEL=old GUEST_MODULES=prose
	refused 'QEMU=./missing: no such program' KERNEL=old QEMU=./missing
	refused 'expected count, kvm or hvf' KERNEL=old ACCEL=tcg
	refused 'need a KERNEL' BOOT=quiet
	refused 'a guest has no network' KERNEL=old PEER=localhost
	cat elf >probes/one
	refused 'is for arm64, but the probes are for x86-64' KERNEL=arm
	ab 2 KERNEL=old ''
	has err 'side B has no KERNEL'
}

a_qemu_without_plugins_is_refused() {
	set_up
	expect_status 2 env FAKE_NO_PLUGINS=1 "$osgauge" run KERNEL=old
	has err 'has no plugins.*install'
	count 1 . err
}

only_a_new_qemu_gets_two_cpus() {
	set_up
	for version in 7.2.1:1 9.2.0:1 10.0.2:2 11.1.0:2; do
		rm -f boots/*
		export FAKE_VERSION="${version%:*}"
		run 0 KERNEL=old ONLY=one/a ROUNDS=1
		[ "$(sed -n '/^-smp$/{n;p;}' boots/*)" = "${version#*:}" ] || fail "$version"
	done
}

without_qemu_it_says_what_to_install() {
	set_up
	expect_status 2 env PATH="$T/boots" "$osgauge" run KERNEL=old QEMU=
	has err 'needs qemu-system-x86_64: install QEMU'
	count 1 . err
}

a_kernel_that_does_not_boot_gives_its_cause() {
	set_up
	fails_to_boot 'echo "[ 1.0] last words"; echo "[ 1.1] Kernel panic - not syncing: no"; exit' \
		'Kernel panic - not syncing: no'
	has err '^  \| .*last words'
	fails_to_boot 'printf "Kernel panic - \033[2J\n"; exit' 'Kernel panic -  \[2J'
	fails_to_boot 'echo "VFS: Unable to mount root fs"; exit' '.*CONFIG_BLK_DEV_INITRD'
	fails_to_boot 'echo "osgauge> stop it needs CONFIG_PROC_FS"; sleep 600' \
		'it needs CONFIG_PROC_FS'
}

a_silent_console_is_named() {
	set_up
	fails_to_boot 'sleep 600' 'it hangs.*CONFIG_SERIAL_8250_CONSOLE'
}

a_panic_keeps_the_measured_rounds() {
	set_up
	kernel bad 'at_job() { [ $round$name != 3one/b ] || { echo "Kernel panic - oops" >&2; exit; }; }'
	run 1 KERNEL=bad ROUNDS=4
	has err 'the kernel has died: Kernel panic - oops'
	count 5 '^value . one/'
	has r.txt '^fail 3 one/b the guest died: Kernel panic'
	has r.txt '^end partial'
	nothing_is_left
}

a_hang_keeps_the_measured_rounds() {
	set_up
	kernel bad 'at_job() { [ $round != 2 ] || { echo "stuck here"; sleep 600; }; }'
	run 1 KERNEL=bad TIMEOUT=1 ROUNDS=3
	has err 'the kernel has died: it hangs'
	has err '^  \| stuck here'
	count 2 '^value 1 one/'
	has r.txt '^end partial'
	nothing_is_left
}

# limited BLOCKS KEY=value...: messages go through a pipe, which has no limit.
limited() {
	{
		(ulimit -f "$1" && shift && exec "$osgauge" run KERNEL=old OUT=r.txt "$@")
		echo "status $?"
	} 2>&1 | cat >err
}

a_full_disk_ends_the_run() {
	set_up
	limited 1
	has err 'cannot write the RAM disk in SCRATCH: File too large'
	has err '^status 1$'
	never_began
	dd if=/dev/null of=huge bs=1048576 seek=1025 2>/dev/null
	refused 'RAM disk is full: .*huge' KERNEL=old GUEST_FILES=huge
}

a_full_host_is_not_the_kernels_fault() {
	unshare -rm true 2>/dev/null || skip 'needs unshare -rm'
	set_up
	fake_mkfs
	kernel old 'at_job() { [ $round != 2 ] || cat /dev/zero >>"$disk" 2>/dev/null || :; }'
	expect_status 1 unshare -rm sh -c 'mount -t tmpfs -o size=32m none .scratch && exec "$@"' \
		sh "$osgauge" run KERNEL=old GUEST_FS=toyfs ROUNDS=3 OUT=r.txt
	has err 'cannot run the kernel: .*SCRATCH is full'
	count 2 '^value . one/'
	lacks r.txt '^fail'
	nothing_is_left
}

# On macOS, opening /dev/fd/N is a dup.
the_ramdisk_arrives_where_descriptors_share_offsets() {
	needs_linux_on_x86
	! sanitized || skip 'a sanitizer must be the first library'
	set_up
	compile dup.so '#include <fcntl.h>
		#include <stdio.h>
		#include <unistd.h>
		static int anew(const char *path, int flags, int mode) {
			int fd;
			return sscanf(path, "/dev/fd/%d", &fd) == 1 ? dup(fd) : openat(AT_FDCWD, path, flags, mode);
		}
		int plain(const char *, int, int) __asm__("open") __attribute__((alias("anew")));
		int large(const char *, int, int) __asm__("open64") __attribute__((alias("anew")));' \
		-shared -fPIC
	export LD_PRELOAD="$T/dup.so"
	run 0 KERNEL=old ROUNDS=2
	packed
	has names '^/init$'
	nothing_is_left
	kernel old 'at_job() { kill -TERM $PPID; sleep 600; }'
	run 143 KERNEL=old
	nothing_is_left
}

# The stand-in sends the signal: a shell's background jobs would ignore it.
ctrl_c_leaves_nothing_but_the_measured_rounds() {
	set_up
	sh -c 'kill -INT $$' && skip "SIGINT is ignored here"
	kernel bad 'at_boot() { kill -INT $PPID; sleep 600; }'
	ab 130 KERNEL=bad KERNEL=old
	[ ! -e r-A.txt ] || fail "a results file without results"
	nothing_is_left
	kernel bad 'at_job() { [ $round != 3 ] || { kill -INT $PPID; sleep 600; }; }'
	ab 130 KERNEL=old KERNEL=bad ROUNDS=4
	count 4 '^value [12] one/' r-B.txt
	has r-B.txt '^end partial'
	lacks r-B.txt '^fail'
	nothing_is_left
}

ctrl_z_stops_the_guest() {
	set_up
	kernel old 'at_job() { [ $round != 2 ] || { echo $$ >waits; until [ -e go ]; do sleep 0.1; done; }; }'
	start_job "$osgauge" run KERNEL=old ROUNDS=2 OUT=r.txt
	eventually test -s waits
	kill -TSTP "$(cat job)"
	eventually is_stopped "$(cat waits)"
	eventually is_stopped "$(cat job)"
	: >go
	kill -CONT "$(cat job)"
	wait $! || fail "status $?: $(cat err)"
	count 2 '^value 2 one/.* stopped$'
	count 0 '^value 1 .* stopped'
	nothing_is_left
}

check_is_a_step_for_git_bisect() {
	set_up
	kernel bad 'at_boot() { echo "Kernel panic - no"; exit; }'
	ab 0 --check KERNEL=old KERNEL=old ONLY=one/a
	ab 0 --check KERNEL=new KERNEL=old ONLY=one/a
	ab 1 --check KERNEL=old KERNEL=new ONLY=one/a
	ab 125 --check KERNEL=old KERNEL=bad ONLY=one/a
	has err "side B's kernel did not boot"
	ab 128 --check KERNEL=bad KERNEL=old ONLY=one/a
	ab 128 --check KERNEL=old KERNEL=missing ONLY=one/a
	nothing_is_left
}

a_real_kernel_is_counted() {
	[ -n "${TEST_KERNEL-}" ] || skip "needs TEST_KERNEL, an x86-64 kernel image"
	needs qemu-system-x86_64
	expect_status 0 "$osgauge" ab "KERNEL=$TEST_KERNEL" "KERNEL=$TEST_KERNEL BOOT=pti=on" \
		"OUT=$T/r" TIMEOUT=60 \
		ONLY='lat_syscall/null lat_tmpfs/create lat_pipe/rtt/cpus=same lat_usleep/nanosleep'
	results=$T/r-A.txt
	has "$results" '^env counting plugin 2$'
	has "$results" '^metric lat_syscall/null insn '
	count 3 '^value . lat_pipe/rtt/cpus=same ' "$results"
	has "$results" '^function lat_syscall/null .* kernel .*getppid$'
	has "$results" '^function lat_syscall/null .* user lat_syscall$'
	has "$results" '^counters lat_tmpfs/create .* locked_instructions=[1-9]'
	has "$results" '^counters lat_syscall/null .* address_space_switches=0$'
	has "$T/r-B.txt" '^counters lat_syscall/null .* address_space_switches=2$'
	# An inode is freed after a grace period, when the operations are long over.
	has "$results" '^function lat_tmpfs/create .* kernel (i_callback|shmem_free_in_core_inode)$'
	has "$results" '^(value .|skip) lat_syscall/null/copies=2(/stat=line_moves 0 | .*QEMU 10)'
	# Counts repeat and add up, and 100 us of sleep are not 100,000 instructions.
	awk '$1 == "value" { value[$3, $2] = $4; total[$3] += $4 }
	$1 == "function" { parts[$2] += $3 }
	END {
		for (row in total)
			if ((parts[row] - total[row]) ^ 2 > (total[row] / 1000) ^ 2)
				exit 1
		ratio = value["lat_syscall/null", 1] / value["lat_syscall/null", 2]
		sleep = value["lat_usleep/nanosleep/us=100", 1]
		exit !(ratio > 0.999 && ratio < 1.001 && sleep > 1000 && sleep < 30000)
	}' "$results" || fail "$(grep '^value' "$results")"
}

run_tests \
	two_kernels_are_compared_by_count \
	each_profile_reaches_its_own_side_once \
	a_guest_gets_every_directory_and_lists_its_counted_cases \
	counts_and_times_never_meet \
	a_trend_does_not_average_counts_into_times \
	boot_options_and_another_qemu_are_shown \
	a_renamed_option_is_no_difference \
	the_guest_has_no_network_and_none_of_our_data \
	a_command_brings_its_programs_and_their_libraries \
	a_wrapper_runs_in_the_guest_of_its_side \
	a_scratch_disk_is_fresh_and_gets_its_modules \
	the_configuration_is_found_in_each_layout \
	a_compressed_image_is_unpacked \
	a_misspelt_boot_option_is_recorded \
	the_console_cannot_damage_results \
	a_warning_fails_its_case_alone \
	a_stuck_job_is_ended_and_the_guest_goes_on \
	a_killed_qemu_is_not_the_kernels_fault \
	paths_and_boot_options_stay_text \
	bad_requests_are_refused_before_any_boot \
	a_qemu_without_plugins_is_refused \
	only_a_new_qemu_gets_two_cpus \
	without_qemu_it_says_what_to_install \
	a_kernel_that_does_not_boot_gives_its_cause \
	a_silent_console_is_named \
	a_panic_keeps_the_measured_rounds \
	a_hang_keeps_the_measured_rounds \
	a_full_disk_ends_the_run \
	a_full_host_is_not_the_kernels_fault \
	the_ramdisk_arrives_where_descriptors_share_offsets \
	ctrl_c_leaves_nothing_but_the_measured_rounds \
	ctrl_z_stops_the_guest \
	check_is_a_step_for_git_bisect \
	accelerated_guests_give_times \
	a_real_kernel_is_counted
