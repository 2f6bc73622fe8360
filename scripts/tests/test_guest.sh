#!/bin/sh
# KERNEL=, with a stand-in for QEMU. The last test boots TEST_KERNEL in the real one.
# shellcheck disable=SC2016 # code for the stand-in
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

caveat='^Figures in insn are instructions, not time\. They cannot see caches,$'

# kernel NAME [CODE]: an x86-64 image's header, and how the stand-in is to act.
kernel() {
	printf '%514sHdrS%48s\001' '' '' >"$T/$1"
	printf '%s\n' "${2-}" >"$T/$1.sh"
}

# The stand-in answers for these programs, so they need only exist.
set_up() {
	mkdir -p "$T/probes/tools" "$T/boots"
	for program in control one tools/init tools/supervise tools/env; do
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
	ab 0 KERNEL=old KERNEL=new
	count 6 '^value . one/a 1100 ' r-B.txt
	count 12 . order
	has r-A.txt '^env accel count$'
	has r-A.txt '^env qemu 7\.2\.1, CPU model qemu64$'
	has r-A.txt '^env release old$'
	has out '^2 worse, 0 better'
	has out 'one/a +insn +1000 +1100 +\+10%'
	has out "$caveat"
	has out '^Skipped on both sides: 6 cases of one: needs a cache$'
	lacks out 'WARNING|DIFFERENT|DISTURBED|drift|machine'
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
	cp old old.sh good && cp old old.sh bad
	ab 0 KERNEL=good/old KERNEL=bad/old BIN=mine:probes ROUNDS=1
	has r-A.txt '^env label good$'
	has r-B.txt '^value 1 one/a '
	grep -aq osgauge/one ramdisk || fail 'the probe was not packed'
}

every_report_of_counts_has_the_caveat_and_no_false_warning() {
	set_up
	run 0 KERNEL=old ROUNDS=3
	has out '1 run of 3 boots'
	has out 'QEMU 7\.2\.1, CPU model qemu64, ACCEL=count'
	mv r.txt old.txt
	run 0 KERNEL=new ROUNDS=3
	"$osgauge" export --format tsv old.txt r.txt >table.tsv
	for report in summary 'summary --all' 'summary --classic' compare trend; do
		for files in 'old.txt r.txt' table.tsv; do
			# shellcheck disable=SC2086 # lists of words
			expect_status 0 "$osgauge" $report $files
			count 1 "$caveat" out
			has out '^contention, devices or most of the cost of mitigations\.$'
			lacks out 'WARNING|DIFFERENT|steady|drift|evidence|size=4k'
		done
	done
	expect_status 0 "$osgauge" plot old.txt r.txt -o -
	has out 'instructions, not time'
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
	has out 'new WARNING: debug kernel'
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
	has out 'CONFIG_ONLY_B +n -> y'
	lacks out RETPOLINE
}

advice_can_be_pasted() {
	set_up
	kernel noisy 'at_job() { figure=$((1000 + round % 3 * 70 - 70)); }'
	ab 0 KERNEL=old KERNEL=noisy
	has out '^0 worse, 0 better, 0 same, 2 unclear'
	has out '^About [0-9]+ boots a side would settle 2 of 2'
	advice=$(grep '^  OUT=' out)
	eval "expect_status 0 \"\$osgauge\" ab KERNEL=old KERNEL=noisy OUT=r $advice"
	has out ' 2 same, 0 unclear'
}

accelerated_guests_give_times() {
	set_up
	for accel in kvm hvf; do
		ab 0 KERNEL=old KERNEL=new ACCEL=$accel ROUNDS=4
		for boot in boots/*; do
			tr '\n' ' ' <"$boot" >line
			has line "-cpu host -accel $accel "
			lacks line 'icount|nokaslr'
		done
		count 4 '^value . one/a ' r-B.txt
		has r-B.txt '^metric one/a ns '
		has r-B.txt "^env accel $accel\$"
		has out '^Figures are times in a QEMU guest'
		lacks out 'instructions'
	done
}

the_guest_has_no_network_and_only_our_files() {
	set_up
	kernel vmlinuz-9
	echo CONFIG_HZ=250 >config-9
	for accel in count kvm; do
		rm -f boots/*
		run 0 KERNEL=vmlinuz-9 ROUNDS=1 ACCEL=$accel
		cat boots/* | tr '\n' ' ' >line
		has line ' -nodefaults -no-user-config -nic none '
		lacks line ' -(net|netdev|device|drive|hd.|blockdev|virtfs|fsdev|monitor) '
	done
	LC_ALL=C tr '\0' '\n' <ramdisk | sed -n 's/.*070701[0-9a-f]\{104\}//p' | tr '\n' ' ' >names
	has names '^osgauge osgauge/control osgauge/one init osgauge/tools osgauge/tools/supervise osgauge/tools/env boot boot/config TRAILER!!! $'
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
	refused 'QEMU=./missing: no such program' KERNEL=old QEMU=./missing
	refused 'expected count, kvm or hvf' KERNEL=old ACCEL=tcg
	refused 'need a KERNEL' BOOT=quiet
	refused 'a guest has no network' KERNEL=old PEER=localhost
	cat elf >probes/one
	refused 'is for arm64, but the probes are for x86-64' KERNEL=arm
	ab 2 KERNEL=old ''
	has err 'side B has no KERNEL'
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
	fails_to_boot 'echo "VFS: Unable to mount root fs"; exit' '.*CONFIG_BLK_DEV_INITRD'
	fails_to_boot 'echo "osgauge> stop it needs CONFIG_PROC_FS"; sleep 600' \
		'it needs CONFIG_PROC_FS'
	fails_to_boot 'echo "qemu-system-x86_64: no KVM here" >&2; exit 1' '.*no KVM here'
}

a_silent_console_is_named() {
	set_up
	fails_to_boot 'sleep 600' 'it hangs.*CONFIG_SERIAL_8250_CONSOLE'
}

a_panic_keeps_the_measured_rounds() {
	set_up
	kernel bad 'at_job() { [ $round != 3 ] || { echo "Kernel panic - oops"; exit; }; }'
	run 1 KERNEL=bad
	has err 'the kernel has died: Kernel panic - oops'
	count 4 '^value [12] one/'
	has r.txt '^fail 3 one/a the guest died: Kernel panic'
	has r.txt '^end partial'
	nothing_is_left
}

a_hang_keeps_the_measured_rounds() {
	set_up
	kernel bad 'at_job() { [ $round != 2 ] || { echo "stuck here"; sleep 600; }; }'
	run 1 KERNEL=bad TIMEOUT=1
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
	kernel old 'at_job() { figure=1000.$(printf %0300d 0); }'
	limited 8 ROUNDS=50
	has err 'cannot write .*r.txt: File too large'
	has err '^status 1$'
	expect_status 0 "$osgauge" summary r.txt
	has out 'one/a +insn +1000'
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
	ab 130 KERNEL=old KERNEL=bad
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
	run 0 "KERNEL=$TEST_KERNEL" ROUNDS=2 TIMEOUT=60 \
		ONLY='lat_syscall/null lat_syscall/stat lat_pipe lat_usleep'
	has "$T/out" "$caveat"
	has "$T/r.txt" '^metric lat_syscall/null insn '
	has "$T/r.txt" '^env cmdline console=.* nokaslr '
	has "$T/r.txt" '^skip lat_usleep/.* idle time'
	count 2 '^value . lat_pipe/rtt/cpus=same '
	lacks "$T/out" 'FAILED|emulated|scratch in memory|steady'
	# Counts repeat on any host, and a stat does more than a null call.
	awk '$1 == "value" { v[$3, $2] = $4 } END {
		a = v["lat_syscall/null", 1]; b = v["lat_syscall/null", 2]
		exit !(a > 50 && b / a > 0.99 && b / a < 1.01 && v["lat_syscall/stat", 1] > 2 * a)
	}' "$T/r.txt" || fail "$(grep '^value . lat_syscall' "$T/r.txt")"
}

run_tests two_kernels_are_compared_by_count \
	a_guest_gets_every_directory_and_lists_its_counted_cases \
	every_report_of_counts_has_the_caveat_and_no_false_warning \
	counts_and_times_never_meet a_trend_does_not_average_counts_into_times \
	boot_options_and_another_qemu_are_shown a_renamed_option_is_no_difference \
	advice_can_be_pasted \
	accelerated_guests_give_times the_guest_has_no_network_and_only_our_files \
	paths_and_boot_options_stay_text bad_requests_are_refused_before_any_boot \
	without_qemu_it_says_what_to_install a_kernel_that_does_not_boot_gives_its_cause \
	a_silent_console_is_named a_panic_keeps_the_measured_rounds \
	a_hang_keeps_the_measured_rounds a_full_disk_ends_the_run \
	ctrl_c_leaves_nothing_but_the_measured_rounds check_is_a_step_for_git_bisect \
	ctrl_z_stops_the_guest \
	a_real_kernel_is_counted
