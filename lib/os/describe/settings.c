/* What can be tuned in a running kernel: power, mitigations, memory, sysctls. */
#include "os/describe/facts.h"
#include "os/sysctl.h"

#include <string.h>
#include <time.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define CPUS "/sys/devices/system/cpu"
#define POLICIES CPUS "/cpufreq/policy*"
#define HUGE_PAGES "/sys/kernel/mm/transparent_hugepage"

static const char *linux_sysctl(const char *name)
{
	const struct words parts = split_words(name, ".");

	return file_text(kept("/proc/sys/%s", join_words(&parts, "/")));
}

static const struct {
	const char *key, *(*read)(const char *source), *source;
} settings[] = {
    {"governor", file_text, POLICIES "/scaling_governor"},
    {"cpufreq_driver", file_text, POLICIES "/scaling_driver"},
    {"cpufreq_max_khz", file_text, POLICIES "/scaling_max_freq"},
    {"energy_preference", file_text, POLICIES "/energy_performance_preference"},
    {"power_profile", file_text, "/sys/firmware/acpi/platform_profile"},
    {"idle_driver", file_text, CPUS "/cpuidle/current_driver"},
    {"idle_driver", variable_text, "machdep.idle"},
    {"smt", file_text, CPUS "/smt/control"},
    {"huge_pages", file_text, HUGE_PAGES "/enabled"},
    {"huge_pages_defrag", file_text, HUGE_PAGES "/defrag"},
    {"clock_source", file_text, "/sys/devices/system/clocksource/*/current_clocksource"},
    {"clock_source", variable_text, "kern.timecounter.hardware"},
    {"security", file_text, "/sys/kernel/security/lsm"},
    {"microcode", cpuinfo, "microcode"},
    {"mitigation.pti", variable_number, "vm.pmap.pti"},
    {"mitigation.ibrs", variable_number, "hw.ibrs_active"},
    {"mitigation.ssb", variable_number, "hw.spec_store_bypass_disable_active"},
    {"mitigation.mds", variable_text, "hw.mds_disable_state"},
};

/* None that the kernel derives from the memory it finds, which varies by boot. */
static const char linux_sysctls[] =
    "kernel.numa_balancing kernel.randomize_va_space kernel.sched_autogroup_enabled "
    "kernel.sched_schedstats vm.dirty_ratio vm.dirty_background_ratio vm.dirty_bytes "
    "vm.swappiness vm.overcommit_memory vm.zone_reclaim_mode vm.nr_hugepages "
    "fs.pipe-max-size net.core.busy_poll net.core.default_qdisc net.core.wmem_default "
    "net.ipv4.tcp_congestion_control net.ipv4.tcp_rmem net.ipv4.tcp_wmem";

static const char bsd_texts[] = "kern.sched.name kern.eventtimer.timer "
                                "hw.acpi.cpu.cx_lowest net.inet.tcp.cc.algorithm";

static const char bsd_numbers[] =
    "debug.witness.watch kern.elf64.aslr.enable machdep.hyperthreading_allowed "
    "vm.pmap.pg_ps_enabled vm.pmap.superpages_enabled vfs.read_max "
    "net.inet.tcp.sendspace net.inet.tcp.recvspace net.local.stream.sendspace "
    "net.local.stream.recvspace";

static void describe_sysctls(const char *list, const char *(*read)(const char *name))
{
	const struct words names = split_words(list, " ");

	for (size_t i = 0; i < names.count; i++)
		fact(kept("sysctl.%s", names.at[i]), read(names.at[i]));
}

/* For a file or a field that is 0 or not. */
static void describe_switch(const char *key, const char *text, const char *if_zero,
                            const char *otherwise)
{
	if (*text)
		fact(key, *text == '0' ? if_zero : otherwise);
}

static void describe_mitigations(void)
{
	const char *prefix = "Mitigation: ";
	const struct words flaws = find_files(CPUS "/vulnerabilities/*");
	unsigned affected = 0;

	for (size_t i = 0; i < flaws.count; i++) {
		const char *state = file_text(flaws.at[i]);

		if (!*state || !strcmp(state, "Not affected"))
			continue;
		fact(kept("mitigation.%s", strrchr(flaws.at[i], '/') + 1),
		     state + (starts_with(state, prefix) ? strlen(prefix) : 0));
		affected++;
	}
	if (flaws.count)
		fact("mitigations",
		     kept("%u of %zu known flaws apply", affected, flaws.count));
}

static void describe_timers(void)
{
#ifdef __linux__
	const int slack = prctl(PR_GET_TIMERSLACK, 0UL, 0UL, 0UL, 0UL);
	struct timespec tick;

	if (slack >= 0)
		fact("timer_slack", kept("%d ns", slack));
	/* The coarse clock moves once a tick, so its rate needs no configuration. */
	if (!clock_getres(CLOCK_MONOTONIC_COARSE, &tick) && tick.tv_nsec >= 100000)
		fact("tick_rate", kept("%.0f", 1e9 / (double)tick.tv_nsec));
#else
	const char *slack = variable_number("kern.timecounter.alloweddeviation");
	int clock[CLOCK_FIELDS];

	if (*slack)
		fact("timer_slack", kept("%s%%", slack));
	if (sysctl_read("kern.clockrate", clock, sizeof clock))
		fact("tick_rate", kept("%d", clock[CLOCK_HZ]));
#endif
}

void describe_settings(void)
{
	const char *batteries = file_text("/sys/class/power_supply/BAT*/status");
	/* A menu like "none (full) lazy", which as a rule only root can read. */
	const char *preemption =
	    strchr(file_text("/sys/kernel/debug/sched/preempt"), '(');

	for (size_t i = 0; i < COUNT(settings); i++)
		fact(settings[i].key, settings[i].read(settings[i].source));
	describe_switch("turbo", file_text(CPUS "/intel_pstate/no_turbo"), "on", "off");
	describe_switch("turbo", file_text(CPUS "/cpufreq/boost"), "off", "on");
	describe_switch("seccomp", sysfile_field("/proc/self", "status", "Seccomp").s,
	                "off", "on");
	if (*batteries)
		fact("power_source",
		     strstr(batteries, "Discharging") ? "battery" : "mains");
	if (preemption)
		fact("preempt", up_to(preemption + 1, ")"));
	describe_timers();
	describe_mitigations();
	describe_sysctls(linux_sysctls, linux_sysctl);
	describe_sysctls(bsd_texts, variable_text);
	describe_sysctls(bsd_numbers, variable_number);
}
