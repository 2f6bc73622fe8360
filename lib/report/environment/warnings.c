/* What distorts results. Each check gives its evidence, or NULL. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

#define STOLEN_PERCENT_TOLERATED 2.0

enum { OPTIONS_NAMED = 3, LEAST_MEMORY_MIB = 1024 };

/* A fact as a number; -1 if it is missing or is none. */
static double env_number(const struct run *run, const char *key)
{
	const char *text = env_matching(run, key, "[0-9]*");

	return text ? fmin(strtod(text, NULL), 1e15) : -1;
}

static const char *debug_kernel(const struct run *run)
{
	static const char *const switches[] = {"sl?b_debug sl?b_debug=*",
	                                       "debug_pagealloc=*", "page_poison=*",
	                                       "page_owner=*"};
	struct words found = {0};

	for (uint32_t i = 0; i < run->env_count; i++) {
		const struct fact *fact = &run->env[i];

		if (starts_with(fact->key, "config.") && strcmp(fact->text, "n") != 0 &&
		    cause_of(fact->key)->distorts)
			add_word(&found, strchr(fact->key, '.') + 1);
	}
	for (size_t i = 0; i < COUNT(switches); i++) {
		const char *word = last_word(run, "cmdline", switches[i]);

		if (word && !matches_any(word, "*=- *=0 *=off *=n"))
			add_word(&found, word);
	}
	return found.count ? list_text(&found, OPTIONS_NAMED) : NULL;
}

static const char *slow_build(const struct run *run)
{
	const char *level = last_word(run, "flags", "-O*");
	const char *added =
	    last_word(run, "flags", "-fsanitize=* --coverage -pg -fprofile-arcs");

	if (added || !run_env(run, "flags"))
		return added;
	return !level ? "no -O" : matches_any(level, "-O0 -Og") ? level : NULL;
}

/* An x86 CPU tells QEMU's emulation from KVM; others do not. */
static const char *emulated(const struct run *run)
{
	return env_matching(run, "virtual", "*qemu") &&
	               env_matching(run, "machine", "x86_64 amd64 i?86")
	           ? "QEMU TCG"
	           : NULL;
}

/* A quota of all the CPUs that the run may use never bites. */
static const char *cpu_quota(const struct run *run)
{
	const double quota = env_number(run, "cgroup.cpu"),
	             cpus = env_number(run, "cpus");

	return quota > 0 && (cpus < 0 || quota < cpus) ? kept("%g CPUs", quota) : NULL;
}

static const char *busy(const struct run *run)
{
	double tasks = env_number(run, "running");

	/* The load average still remembers the build, or the run before this one. */
	if (tasks < 0)
		tasks = env_number(run, "load") - 1;
	/* At the end, the run's own writeback may be running: both signs must agree. */
	tasks = fmax(
	    tasks, fmin(env_number(run, "running_end"), env_number(run, "load_end") - 1));
	return tasks >= fmax(1, env_number(run, "cpus") / 4) ? kept("%.0f running", tasks)
	                                                     : NULL;
}

static const char *stolen(const struct run *run)
{
	const bool during = run_env(run, "stolen");
	const double percent = env_number(run, during ? "stolen" : "stolen_since_boot");

	return percent > STOLEN_PERCENT_TOLERATED
	           ? kept("%.0f%%%s", percent, during ? "" : " since boot")
	           : NULL;
}

/* Where the CPU picks its own speed, "powersave" is the ordinary governor. */
static const char *powersave(const struct run *run)
{
	return env_matching(run, "cpufreq_driver", "intel_pstate *-epp")
	           ? NULL
	           : env_matching(run, "governor", "*powersave*");
}

static const char *memory_quota(const struct run *run)
{
	const double limit = env_number(run, "cgroup.memory");

	return limit > 0 && limit < LEAST_MEMORY_MIB ? kept("%.0f MiB", limit) : NULL;
}

/* Worst first. The evidence is from the check, or else a fact that matches a sign. */
static const struct warning {
	const char *name, *reason;
	const char *(*check)(const struct run *run);
	bool moves_counts;
	const char *signs[4][2];
} warnings[] = {
    {"debug kernel", "its checks slow the kernel", debug_kernel, .moves_counts = true},
    {"emulated CPU", "the emulator is what is timed", .check = emulated},
    {"slow build", "the probes' own code is measured", slow_build, .moves_counts = true},
    {"CPU quota", "probes stall when it runs out", .check = cpu_quota},
    {"busy machine", "others take CPU and cache", .check = busy},
    {"stolen time", "the host ran other guests", .check = stolen},
    {"power saving", "the CPU's speed varies", powersave,
     .signs = {{"governor", "*conservative* *ondemand*"},
               {"energy_preference", "*power*"},
               {"power_profile", "low-power quiet cool"},
               {"power_source", "battery"}}},
    {"scratch in memory", "no disk is measured",
     .signs = {{"filesystem", "tmpfs ramfs mfs *-in-memory"},
               {"disk_driver", "zram brd"}}},
    {"I/O quota", "disk figures may show only the limit",
     .signs = {{"cgroup.io", "limited"}}},
    {"memory quota", "sizes and file cache shrink", .check = memory_quota},
    {"slow clock", "reading the time is costly",
     .signs = {{"clock_source", "hpet acpi_pm *jiffies pit HPET ACPI-* i8254"}}},
};

/* "KASAN; 1 of 3 runs"; NULL if no run is affected. */
static const char *evidence_of(const struct results *results, const struct config *config,
                               const struct warning *warning)
{
	const char *evidence = NULL;
	uint32_t affected = 0;

	for (uint32_t i = 0; i < config->run_count; i++) {
		const struct run *run = &results->runs[config->runs[i]];
		const char *found = warning->check ? warning->check(run) : NULL;

		for (size_t k = 0;
		     !found && k < COUNT(warning->signs) && *warning->signs[k]; k++)
			found =
			    env_matching(run, warning->signs[k][0], warning->signs[k][1]);
		if (found && (warning->moves_counts || !is_counted(run)) && !affected++)
			evidence = found;
	}
	return affected && affected < config->run_count
	           ? kept("%.100s; %u of %u runs", evidence, affected, config->run_count)
	           : evidence;
}

struct words warnings_of(const struct results *results, uint32_t config, size_t most)
{
	struct words lines = {0}, others = {0};

	for (const struct warning *warning = warnings;
	     warning < warnings + COUNT(warnings); warning++) {
		const char *evidence =
		    evidence_of(results, &results->configs[config], warning);

		if (evidence && lines.count < most)
			add_text(&lines, "WARNING: %s (%.120s): %s", warning->name,
			         evidence, warning->reason);
		else if (evidence)
			add_word(&others, warning->name);
	}
	if (others.count)
		add_text(&lines, "WARNING: also %s", join_words(&others, ", "));
	return lines;
}
