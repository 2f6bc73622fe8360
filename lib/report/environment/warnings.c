/* What distorts results. Each check adds its evidence to a text, or nothing. */
#include <stdio.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/environment/facts.h"
#include "report/mail.h"
#include "report/remarks.h"

enum { EVIDENCE = 160, OPTIONS_NAMED = 3 };

static bool is(const struct run *run, const char *key, const char *patterns)
{
	const char *text = run_env(run, key);

	return text && matches_any(text, patterns);
}

static void debug_kernel(const struct run *run, char *evidence)
{
	static const char *const switches[] = {"sl?b_debug sl?b_debug=*",
	                                       "debug_pagealloc=*", "page_poison=*",
	                                       "page_owner=*"};
	unsigned count = 0;

	for (uint32_t i = 0; i < run->env_count; i++) {
		const struct fact *fact = &run->env[i];

		if (starts_with(fact->key, "config.") && strcmp(fact->text, "n") != 0 &&
		    cause_of(fact->key)->distorts && count++ < OPTIONS_NAMED)
			append(evidence, EVIDENCE, ", %s", strchr(fact->key, '.') + 1);
	}
	for (size_t i = 0; i < COUNT(switches); i++) {
		const struct short_text word = last_word(run, "cmdline", switches[i]);

		if (*word.s && !matches_any(word.s, "*=- *=0 *=off *=n") &&
		    count++ < OPTIONS_NAMED)
			append(evidence, EVIDENCE, ", %s", word.s);
	}
	if (count > OPTIONS_NAMED)
		append(evidence, EVIDENCE, ", %u more", count - OPTIONS_NAMED);
}

static void slow_build(const struct run *run, char *evidence)
{
	const struct short_text level = last_word(run, "flags", "-O*");
	const struct short_text added =
	    last_word(run, "flags", "-fsanitize=* --coverage -pg -fprofile-arcs");

	if (*added.s)
		append(evidence, EVIDENCE, ", %s", added.s);
	if (matches_any(level.s, "-O0 -Og"))
		append(evidence, EVIDENCE, ", %s", level.s);
	else if (!*level.s && run_env(run, "flags"))
		append(evidence, EVIDENCE, ", no -O");
}

static void emulated(const struct run *run, char *evidence)
{
	/* An x86 CPU tells QEMU's emulation from KVM; others do not. */
	if (is(run, "virtual", "*qemu") && is(run, "machine", "x86_64 amd64 i?86"))
		append(evidence, EVIDENCE, ", QEMU TCG");
}

/* A quota of all the CPUs that the run may use never bites. */
static void cpu_quota(const struct run *run, char *evidence)
{
	const double quota = env_number(run, "cgroup.cpu"),
	             cpus = env_number(run, "cpus");

	if (quota > 0 && (cpus < 0 || quota < cpus))
		append(evidence, EVIDENCE, ", %g CPUs", quota);
}

static void busy(const struct run *run, char *evidence)
{
	const double tasks = competing_tasks(run);

	if (tasks > 0)
		append(evidence, EVIDENCE, ", %.0f running", tasks);
}

static void stolen(const struct run *run, char *evidence)
{
	if (stolen_percent(run) > 0)
		append(evidence, EVIDENCE, ", %.0f%%%s", stolen_percent(run),
		       run_env(run, "stolen") ? "" : " since boot");
}

static void power_saving(const struct run *run, char *evidence)
{
	/* Where the CPU picks its own speed, "powersave" is the ordinary governor. */
	const bool self_paced = is(run, "cpufreq_driver", "intel_pstate *-epp");

	if (is(run, "governor", "*conservative* *ondemand*") ||
	    (is(run, "governor", "*powersave*") && !self_paced))
		append(evidence, EVIDENCE, ", %.30s", run_env(run, "governor"));
	if (is(run, "energy_preference", "*power*"))
		append(evidence, EVIDENCE, ", prefers %.30s",
		       run_env(run, "energy_preference"));
	if (is(run, "power_profile", "low-power quiet cool"))
		append(evidence, EVIDENCE, ", %s", run_env(run, "power_profile"));
	if (is(run, "power_source", "battery"))
		append(evidence, EVIDENCE, ", on battery");
}

static void scratch_in_memory(const struct run *run, char *evidence)
{
	if (is(run, "filesystem", "tmpfs ramfs mfs *-in-memory"))
		append(evidence, EVIDENCE, ", %s", run_env(run, "filesystem"));
	else if (is(run, "disk_driver", "zram brd"))
		append(evidence, EVIDENCE, ", %s", run_env(run, "disk_driver"));
}

static void disk_quota(const struct run *run, char *evidence)
{
	if (is(run, "cgroup.io", "limited"))
		append(evidence, EVIDENCE, ", cgroup");
}

static void memory_quota(const struct run *run, char *evidence)
{
	const double limit = env_number(run, "cgroup.memory");

	if (limit > 0 && limit < 1024)
		append(evidence, EVIDENCE, ", %.0f MiB", limit);
}

static void slow_clock(const struct run *run, char *evidence)
{
	if (is(run, "clock_source", "hpet acpi_pm *jiffies pit HPET ACPI-* i8254"))
		append(evidence, EVIDENCE, ", %.30s", run_env(run, "clock_source"));
}

/* Worst first. */
static const struct {
	void (*check)(const struct run *run, char *evidence);
	const char *name, *reason;
	bool moves_counts;
} warnings[] = {
    {debug_kernel, "debug kernel", "its checks slow the kernel", true},
    {emulated, "emulated CPU", "the emulator is what is timed", false},
    {slow_build, "slow build", "the probes' own code is measured", true},
    {cpu_quota, "CPU quota", "probes stall when it runs out", false},
    {busy, "busy machine", "others take CPU and cache", false},
    {stolen, "stolen time", "the host ran other guests", false},
    {power_saving, "power saving", "the CPU's speed varies", false},
    {scratch_in_memory, "scratch in memory", "no disk is measured", false},
    {disk_quota, "I/O quota", "disk figures may show only the limit", false},
    {memory_quota, "memory quota", "sizes and file cache shrink", false},
    {slow_clock, "slow clock", "reading the time is costly", false},
};

/* "debug kernel (KASAN; 1 of 3 runs)"; NULL if no run is affected. */
static const char *warning_text(const struct results *results, uint32_t config,
                                size_t which)
{
	const struct config *own = &results->configs[config];
	char evidence[EVIDENCE] = "";
	uint32_t affected = 0;

	for (uint32_t i = 0; i < own->run_count; i++) {
		const struct run *run = &results->runs[own->runs[i]];
		char found[EVIDENCE] = "";

		if (warnings[which].moves_counts || !is_counted(run))
			warnings[which].check(run, found);
		if (*found && !affected++)
			memcpy(evidence, found, sizeof evidence);
	}
	if (affected < own->run_count)
		append(evidence, sizeof evidence, "; %u of %u runs", affected,
		       own->run_count);
	return affected ? kept("%s (%s)", warnings[which].name, evidence + 2) : NULL;
}

unsigned print_warnings(const struct results *results, uint32_t config,
                        const char *indent, unsigned most)
{
	const int hang = (int)strlen(indent) + 2;
	struct words others = {0};
	unsigned count = 0;

	for (size_t w = 0; w < COUNT(warnings); w++) {
		const char *text = warning_text(results, config, w);

		if (text && count++ < most)
			mail_line(hang, "%sWARNING: %s: %s", indent, text,
			          warnings[w].reason);
		else if (text)
			add_word(&others, warnings[w].name);
	}
	if (others.count)
		mail_line(hang, "%sWARNING: also %s", indent,
		          list_text(&others, SIZE_MAX));
	return count;
}

const char *warnings_text(const struct results *results, uint32_t config)
{
	struct words texts = {0};

	for (size_t w = 0; w < COUNT(warnings); w++) {
		const char *text = warning_text(results, config, w);

		if (text)
			add_word(&texts, text);
	}
	return list_text(&texts, SUMMARY_WARNINGS);
}
