/* What can be tuned in a running kernel: power, mitigations, memory, sysctls. */
#include "os/describe/facts.h"

#include <string.h>
#include <time.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define CPUS "/sys/devices/system/cpu"
#define POLICIES CPUS "/cpufreq/policy*"
#define HUGE_PAGES "/sys/kernel/mm/transparent_hugepage"

/* Devices may be set differently, so every value in use is named. */
static const char *values_of(const char *pattern)
{
	const struct words files = find_files(pattern);
	struct words values = {0};

	for (size_t i = 0; i < files.count; i++)
		add_once(&values, file_text("", files.at[i]));
	return join_words(&values, " ");
}

static void describe_power(os_fact *fact)
{
	const char *batteries = values_of("/sys/class/power_supply/BAT*/status");
	uint64_t flag;

	if (sysfile_count(CPUS, "intel_pstate/no_turbo", &flag))
		fact("turbo", flag ? "off" : "on");
	else if (sysfile_count(CPUS, "cpufreq/boost", &flag))
		fact("turbo", flag ? "on" : "off");
	if (*batteries)
		fact("power_source",
		     strstr(batteries, "Discharging") ? "battery" : "mains");
}

static void describe_mitigations(os_fact *fact)
{
	const char *prefix = "Mitigation: ";
	const struct words flaws = find_files(CPUS "/vulnerabilities/*");
	unsigned affected = 0;

	for (size_t i = 0; i < flaws.count; i++) {
		const char *state = file_text("", flaws.at[i]);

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

/* None that the kernel derives from the memory it finds, which varies by boot. */
static void describe_sysctls(os_fact *fact)
{
	static const char *const names[] = {"kernel/numa_balancing",
	                                    "kernel/randomize_va_space",
	                                    "kernel/sched_autogroup_enabled",
	                                    "kernel/sched_schedstats",
	                                    "vm/dirty_ratio",
	                                    "vm/dirty_background_ratio",
	                                    "vm/dirty_bytes",
	                                    "vm/swappiness",
	                                    "vm/overcommit_memory",
	                                    "vm/zone_reclaim_mode",
	                                    "vm/nr_hugepages",
	                                    "fs/pipe-max-size",
	                                    "net/core/busy_poll",
	                                    "net/core/default_qdisc",
	                                    "net/core/wmem_default",
	                                    "net/ipv4/tcp_congestion_control",
	                                    "net/ipv4/tcp_rmem",
	                                    "net/ipv4/tcp_wmem"};

	for (size_t i = 0; i < COUNT(names); i++) {
		char *key = kept("sysctl.%s", names[i]);

		for (char *slash = key; (slash = strchr(slash, '/'));)
			*slash = '.';
		fact(key, file_text("/proc/sys", names[i]));
	}
}

/* The coarse clock moves once a tick, so its rate needs no configuration. */
static void describe_timers(os_fact *fact)
{
#ifdef __linux__
	const int slack = prctl(PR_GET_TIMERSLACK, 0UL, 0UL, 0UL, 0UL);
	struct timespec tick;

	if (slack >= 0)
		fact("timer_slack", kept("%d ns", slack));
	if (!clock_getres(CLOCK_MONOTONIC_COARSE, &tick) && tick.tv_nsec >= 100000)
		fact("tick_rate", kept("%.0f", 1e9 / (double)tick.tv_nsec));
#else
	(void)fact;
#endif
}

void describe_settings(os_fact *fact)
{
	static const char *const files[][2] = {
	    {"governor", POLICIES "/scaling_governor"},
	    {"cpufreq_driver", POLICIES "/scaling_driver"},
	    {"cpufreq_max_khz", POLICIES "/scaling_max_freq"},
	    {"energy_preference", POLICIES "/energy_performance_preference"},
	    {"power_profile", "/sys/firmware/acpi/platform_profile"},
	    {"idle_driver", CPUS "/cpuidle/current_driver"},
	    {"smt", CPUS "/smt/control"},
	    {"huge_pages", HUGE_PAGES "/enabled"},
	    {"huge_pages_defrag", HUGE_PAGES "/defrag"},
	    {"clock_source", "/sys/devices/system/clocksource/*/current_clocksource"},
	    {"security", "/sys/kernel/security/lsm"},
	};
	/* A menu like "none (full) lazy", which as a rule only root can read. */
	const char *preemption =
	    strchr(file_text("/sys/kernel/debug", "sched/preempt"), '(');
	const struct long_text seccomp = sysfile_field("/proc/self", "status", "Seccomp");

	for (size_t i = 0; i < COUNT(files); i++)
		fact(files[i][0], values_of(files[i][1]));
	describe_power(fact);
	if (preemption)
		fact("preempt", up_to(preemption + 1, ")"));
	describe_timers(fact);
	if (*seccomp.s)
		fact("seccomp", *seccomp.s == '0' ? "off" : "on");
	fact("microcode", sysfile_field("/proc", "cpuinfo", "microcode").s);
	describe_mitigations(fact);
	describe_sysctls(fact);
}
