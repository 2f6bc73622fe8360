# Warnings and differences, on invented results files; and osgauge env.
# shellcheck shell=sh
. scripts/tests/common.sh
. scripts/tests/fake_probes.sh

# results NAME FACT...: a file of one value, labelled by NAME's first letter.
results() {
	name=$1
	shift
	{
		printf 'osgauge-results 1\nenv label %.1s\n' "$name"
		printf 'env %s\n' "$@"
		printf '%s\n' 'metric p/a ns lower headline - 1 S | a' 'value 1 p/a 5 -' \
			'end complete 1'
	} >"$T/$name"
}

summarise() {
	results a "$@"
	expect_status 0 "$BIN/tools/report" summary "$T/a"
}

warns() {
	pattern=$1
	shift
	summarise "$@"
	has "$T/out" "^WARNING: $pattern"
}

differences() {
	expect_status 0 "$BIN/tools/report" compare "$@" "$T"/[ab]*
	lacks "$T/out" '.{73}| $'
}

an_ordinary_system_gets_no_warning() {
	summarise 'config.DEBUG_KERNEL y' 'config.DEBUG_FS y' 'config.DEBUG_LIST y' \
		'config.SLUB_DEBUG y' 'config.UBSAN y' 'config.KASAN n' 'flags -O0 -g -O2' \
		'governor powersave' 'cpufreq_driver intel_pstate' 'cpus 2' 'cgroup.cpu 2' \
		'cgroup.memory unlimited' 'load 3.5' 'running 0' 'running_end 2' \
		'load_end 1.2' 'stolen 0.4' 'stolen_since_boot 9' 'cmdline slub_debug=-'
	lacks "$T/out" WARNING
}

each_distortion_is_named() {
	warns 'debug kernel .PROVE_LOCKING' 'config.PROVE_LOCKING y'
	warns 'debug kernel .INVARIANTS, WITNESS' 'config.INVARIANTS y' 'config.WITNESS y'
	warns 'debug kernel .slub_debug=FZ' 'cmdline ro slub_debug=FZ'
	warns 'emulated' 'virtual qemu' 'machine x86_64'
	warns 'slow build .no -O' 'flags -g'
	warns 'slow build .-fsanitize' 'flags -O2 -fsanitize=address'
	warns 'CPU quota .0.5' 'cpus 4' 'cgroup.cpu 0.5'
	warns 'busy' 'cpus 4' 'running 2'
	warns 'busy' 'cpus 4' 'running 0' 'running_end 3' 'load_end 4'
	warns 'stolen time .12%' 'stolen 12.1'
	warns 'power saving' 'governor powersave' 'cpufreq_driver acpi-cpufreq'
	warns 'scratch in memory' 'filesystem tmpfs'
	warns 'I/O quota' 'cgroup.io limited'
	warns 'memory quota' 'cgroup.memory 256'
	warns 'slow clock' 'clock_source hpet'
}

a_summary_keeps_warnings_short() {
	warns 'also stolen time, scratch' 'config.KASAN y' 'flags -O0' 'running 9' \
		'stolen 9' 'filesystem tmpfs'
	[ "$(grep -c WARNING "$T/out")" -eq 4 ] || fail 'not four lines'
}

the_likeliest_cause_comes_first() {
	results a 'sysctl.vm.swappiness 60' 'config_sum 1' 'cmdline ro quiet' 'boot 1' \
		'memory 8000' 'load 0.1' 'stolen 0.1' 'date 1'
	results b 'sysctl.vm.swappiness 10' 'config_sum 2' 'cmdline ro pti=off quiet' \
		'boot 2' 'memory 7990' 'load 0.3' 'stolen 20' 'date 2' 'config.PROVE_LOCKING y'
	differences --all
	order=$(awk '/->/ { printf "%s ", $1 }' "$T/out")
	[ "$order" = 'PROVE_LOCKING boot vm.swappiness ' ] || fail "$order"
	differences
	has "$T/out" 'PROVE_LOCKING n -> y: slows every lock'
	has "$T/out" 'boot pti not set -> off'
	lacks "$T/out" 'DIFFERENT|config_sum'
}

the_whole_configuration_is_compared() {
	results a 'config_sum 1' 'kconfig.1 HZ=250 IPV6=m 4:_MROUTE' 'kconfig.2 RETPOLINE ZRAM'
	results b 'config_sum 2' 'kconfig.1 HZ=250 INVARIANTS IPV6 4:_SIT=m' \
		'kconfig.2 MITIGATION_RETPOLINE WITNESS ZRAM'
	differences
	has "$T/out" '^Configuration: 5 options differ'
	grep -e '->' "$T/out" | sed 2q >"$T/first"
	has "$T/first" 'WITNESS n -> y'
	has "$T/first" 'INVARIANTS n -> y'
	differences --all
	awk '/^    [A-Z].* -> / { print $1, $2, $4 }' "$T/out" | LC_ALL=C sort >"$T/listed"
	printf '%s\n' 'INVARIANTS n y' 'IPV6 m y' 'IPV6_MROUTE y n' 'IPV6_SIT n m' \
		'WITNESS n y' | diff - "$T/listed"
}

an_unknown_boot_option_comes_first() {
	results a 'cpu X' 'config.KASAN y'
	results b 'cpu Y' 'unknown_options init_on_aloc'
	differences
	sed -n 2p "$T/out" | grep -q '^UNKNOWN BOOT OPTION in b: .* init_on_aloc$' || fail 'not first'
	expect_status 0 "$BIN/tools/report" summary "$T/b"
	has "$T/out" '^UNKNOWN .* init_on_aloc$'
}

not_recorded_is_not_a_change() {
	results a 'os Linux'
	results b 'os Linux' 'config_sum 2' 'config.KASAN y' 'cpu X'
	differences --all
	has "$T/out" '^Not recorded for the base side: kernel configuration, cpu'
	lacks "$T/out" 'KASAN n|DIFFERENT'
}

what_only_one_version_hides_is_not_a_change() {
	results a 'version 0.1' 'cmdline console=... key=... pti=on'
	results b 'version 0.2' 'cmdline console=ttyS0 pti=off'
	differences --all
	lacks "$T/out" console
	has "$T/out" 'boot key ... -> not set'
	has "$T/out" 'boot pti on -> off'
	results a 'version 0.2' 'cmdline console=...'
	differences --all
	has "$T/out" 'boot console ... -> ttyS0'
}

unlike_sides_are_called_out() {
	results a 'cpu X' 'flags -O2' 'probes 1'
	results b1 'cpu Y' 'flags -O2' 'probes 2'
	results b2 'cpu Y' 'flags -O3' 'probes 2'
	differences
	has "$T/out" '^DIFFERENT HARDWARE .cpu'
	has "$T/out" '^DIFFERENT BUILDS .flags'
	lacks "$T/out" 'PROBES|probes +1'
	has "$T/out" 'flags -O2 -> varies by run'
}

kernel_line_is() {
	line=$1
	shift
	summarise "$@"
	has "$T/out" "^  kernel   $line\$"
}

the_header_gives_the_kernels_settings() {
	kernel_line_is 'mitigations on, preempt voluntary, THP never' 'mitigations 1' \
		'mitigation.a PTI' 'config.PREEMPT_VOLUNTARY y' 'cmdline preempt=full' \
		'huge_pages never'
	kernel_line_is 'mitigations 1 of 2' 'mitigations 2' 'mitigation.a PTI' \
		'mitigation.b Vulnerable: No microcode'
	kernel_line_is 'mitigations off' 'mitigations 1' 'cmdline mitigations=off'
	kernel_line_is 'PTI on, IBRS off, superpages on' 'mitigation.pti 1' \
		'mitigation.ibrs 0' 'sysctl.vm.pmap.pg_ps_enabled 1'
	dynamic='kernel #1 SMP PREEMPT_DYNAMIC'
	kernel_line_is 'preempt dynamic' "$dynamic"
	kernel_line_is 'preempt lazy .default.' "$dynamic" 'config.PREEMPT_LAZY y'
	kernel_line_is 'preempt none .asked.' "$dynamic" 'config.PREEMPT y' 'cmdline preempt=none'
	kernel_line_is 'preempt full' "$dynamic" 'cmdline preempt=none' 'preempt full'
}

only_a_changed_probes_rows_are_warned_of() {
	other='metric q/a ns lower headline - 1 S | b
value 1 q/a 5 -'
	results a 'version 0.1' "probes 1
$other"
	results b 'version 0.2' 'probe_version.q 2' 'probe_version.added 3' "probes 2
$other"
	expect_status 0 "$BIN/tools/report" compare "$T/a" "$T/b"
	has "$T/out" '^DIFFERENT PROBES .q.:'
	[ "$(awk '/its probe changed/ { print row } { row = $1 }' "$T/out")" = q/a ] ||
		fail 'not just q/a'
	expect_status 0 "$BIN/tools/report" summary "$T/a" "$T/b"
	has "$T/out" '^DIFFERENT PROBES .q.:'
	for command in compare summary; do
		expect_status 0 "$BIN/tools/report" $command --only p "$T/a" "$T/b"
		lacks "$T/out" 'PROBES|probe changed|^  b |q/a'
	done
	results b 'probes lmbench 3.0'
	differences
	has "$T/out" '^DIFFERENT PROBES'
}

a_probes_version_reaches_the_results() {
	printf '%s\n' '#include "probe.h"' 'REPEAT(ask, getppid())' \
		'static const struct probe_case cases[] = {{"a", "a", "A.", .run = ask}};' \
		'PROBE("own", "A.", SYSTEM_CALLS, LATENCY, CASES(cases), .version = 2)' >"$T/own.c"
	mkdir "$T/bin"
	build_probe "$T/own.c" "$T/bin/own"
	expect_status 0 scripts/osgauge run BIN="$T/bin" PROFILE=quick ROUNDS=1 OUT="$T/r.txt"
	has "$T/r.txt" '^env probe_version.own 2$'
}

a_long_list_is_cut() {
	results a 'config_sum 1' 'sysctl.x 1'
	results b 'config_sum 2' 'sysctl.x 2'
	awk '{ print } NR == 1 { while (n++ < 300) print "env config.INIT_" n " y" }' \
		"$T/b" >"$T/long" && mv "$T/long" "$T/b"
	differences
	has "$T/out" 'and 29[0-9] more'
	has "$T/out" ' x 1 -> 2'
	[ "$(wc -l <"$T/out")" -le 24 ] || fail 'too long'
}

# The side has neither zcat nor anything else in its PATH, like a guest.
a_side_without_zcat_gives_its_configuration() {
	needs zcat
	[ -r /proc/config.gz ] || skip 'needs /proc/config.gz'
	usual_fakes
	cat >"$T/bare" <<'END'
#!/bin/sh
case $1 in */env) PATH=/nowhere ;; esac
exec "$@"
END
	chmod +x "$T/bare"
	"$T/bare" "$BIN/tools/env" / >"$T/out"
	lacks "$T/out" '^env k?config'
	expect_status 0 "$osgauge" ab '' "$T/bare" ROUNDS=1 ONLY=one RESULTS="$T/r"
	set -- "$T"/r/*.txt
	grep -E '^env k?config' "$1" >"$T/first"
	has "$T/first" '^env kconfig.1 '
	grep -E '^env k?config' "$2" | diff "$T/first" -
}

env_is_readable_and_a_run_ends_with_the_load() {
	expect_status 0 scripts/osgauge env SCRATCH="$T"
	has "$T/out" '^page_size +[0-9]'
	has "$T/out" '^WARNING|^No warnings'
	lacks "$T/out" '.{73}'
	usual_fakes
	expect_status 0 "$osgauge" run ROUNDS=1 OUT="$T/r.txt" SCRATCH="$T"
	has "$T/r.txt" '^env load_end [0-9]'
}

run_tests an_ordinary_system_gets_no_warning each_distortion_is_named \
	a_summary_keeps_warnings_short the_likeliest_cause_comes_first \
	not_recorded_is_not_a_change unlike_sides_are_called_out a_long_list_is_cut \
	the_whole_configuration_is_compared an_unknown_boot_option_comes_first \
	the_header_gives_the_kernels_settings only_a_changed_probes_rows_are_warned_of \
	a_probes_version_reaches_the_results what_only_one_version_hides_is_not_a_change \
	a_side_without_zcat_gives_its_configuration \
	env_is_readable_and_a_run_ends_with_the_load
