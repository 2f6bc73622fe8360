#include "report/environment/facts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"

#define STOLEN_PERCENT_TOLERATED 2.0

/* Likeliest first. The first match counts. */
static const struct cause causes[] = {
    {"config.KASAN config.KMSAN config.KCSAN", .why = "checks memory accesses",
     .distorts = true},
    {"config.PROVE_LOCKING config.LOCKDEP config.LOCK_STAT config.WITNESS "
     "config.DEBUG_LOCK_ALLOC config.DEBUG_SPINLOCK config.DEBUG_MUTEXES "
     "config.DEBUG_RWSEMS config.DEBUG_RT_MUTEXES config.DEBUG_LOCKS",
     .why = "slows every lock", .distorts = true},
    {"config.DEBUG_PAGEALLOC_ENABLE_DEFAULT config.SLUB_DEBUG_ON config.DEBUG_SLAB "
     "config.DEBUG_KMEMLEAK config.DEBUG_OBJECTS config.DEBUG_REDZONE",
     .why = "slows every allocation", .distorts = true},
    {"config.INVARIANTS config.DIAGNOSTIC config.DEBUG_VM config.DEBUG_VIRTUAL "
     "config.DEBUG_PREEMPT config.DEBUG_ATOMIC_SLEEP config.DEBUG_PER_CPU_MAPS "
     "config.DEBUG_VFS config.DEBUG_VFS_LOCKS config.DMA_API_DEBUG",
     .why = "adds checks to hot paths", .distorts = true},
    {"config.KCOV_INSTRUMENT_ALL config.GCOV_PROFILE_ALL config.TRACE_IRQFLAGS "
     "config.PROFILE_ALL_BRANCHES config.PROFILE_ANNOTATED_BRANCHES",
     .why = "instruments hot paths", .distorts = true},
    {"cmdline.sl?b_debug cmdline.debug_pagealloc cmdline.page_poison "
     "cmdline.page_owner cmdline.kasan* cmdline.kmemleak",
     .why = "slows every allocation"},
    {"cpu cpus machine caches memory page_size virtual",
     .why = "this compares machines, not only software", .alarm = "DIFFERENT HARDWARE"},
    {"accel qemu", .why = "its version and CPU model move the figures",
     .alarm = "DIFFERENT QEMU"},
    {"flags compiler backend", .why = "the probes were not compiled alike",
     .alarm = "DIFFERENT BUILDS"},
    {"probes", .why = "one name may not mean the same work", .alarm = "DIFFERENT PROBES"},
    {"cgroup.cpu", .why = "a quota stalls the probes"},
    {"cmdline.mitigations cmdline.*pti cmdline.*spec* cmdline.retbleed cmdline.mds "
     "cmdline.l1tf mitigation.* config.*_MITIGATIONS config.*PAGE_TABLE_ISOLATION "
     "config.*RETPOLINE config.*RETHUNK microcode",
     .why = "mitigations tax system calls"},
    {"governor turbo energy_preference power_* cpufreq_* cmdline.*_pstate",
     .why = "sets the CPU's speed"},
    {"filesystem mount_options", .why = "changes every file operation"},
    {"clock_source cmdline.clocksource cmdline.tsc",
     .why = "sets the cost of reading the time"},
    {"preempt config.PREEMPT* cmdline.preempt", .why = "changes locking and switching"},
    {"huge_pages* config.TRANSPARENT_HUGEPAGE* cmdline.*hugepage*",
     .why = "changes page faults and TLB misses"},
    {"idle_driver cmdline.idle cmdline.*cstate cmdline.cpuidle*",
     .why = "sets the time to wake a CPU"},
    {"timer_slack", .why = "lengthens short sleeps"},
    {"smt cmdline.nosmt cmdline.isolcpus cmdline.*_cpus cmdline.maxcpus config.SMP",
     .why = "changes which CPUs share work"},
    {"tick_rate config.HZ config.NO_HZ* cmdline.nohz* config.*_ACCOUNTING*",
     .why = "changes timer and accounting work"},
    {"config.INIT_* cmdline.init_on_* config.HARDENED_* config.*_HARDENED "
     "config.FORTIFY_SOURCE config.STACKPROTECTOR* config.RANDOM*_K* config.CFI* "
     "config.UBSAN* config.*STACKLEAK config.KSTACK_ERASE config.DEBUG_LIST",
     .why = "hardening"},
    {"security seccomp config.SECURITY* config.AUDIT* cmdline.audit cmdline.selinux "
     "cmdline.apparmor cmdline.lsm",
     .why = "adds checks to system calls"},
    {"libc vector_loop memory_pages", .why = "changes the probes' own work"},
    {"disk_* io_scheduler cgroup.io", .why = "changes disk figures"},
    {"cgroup.*", .why = "limits what the probes may use"},
    {"net_drivers sysctl.net.*", .why = "changes network figures"},
    {"sysctl.vm.*", .why = "tunes memory and writeback"},
    {"sysctl.*", .why = "a kernel tunable"},
    {"config.CC_* config.LTO*", .why = "changes the kernel's code"},
    {"config.*DEBUG*", .why = "debug option, often cheap"},
    {"config.*", .why = "kernel option"},
    {"cmdline*", .why = "boot option"},
    {"config_sum", .why = "options that are not recorded differ"},
    {"version", .why = "of osgauge"},
    {"profile", .why = "other sizes and rounds"},
    {"*", .why = "other"},
};

const struct cause *cause_of(const char *key)
{
	size_t i = 0;

	while (i + 1 < COUNT(causes) && !matches_any(key, causes[i].patterns))
		i++;
	return &causes[i];
}

double env_number(const struct run *run, const char *key)
{
	const char *text = run_env(run, key);
	char *end;

	if (!text)
		return -1;
	const double number = strtod(text, &end);

	return end > text && number >= 0 && number < 1e15 ? number : -1;
}

struct short_text last_word(const struct run *run, const char *key, const char *patterns)
{
	struct short_text word, found = {""};

	for (const char *at = run_env(run, key); at && *at; at += strspn(at, " ")) {
		const size_t length = strcspn(at, " ");

		snprintf(word.s, sizeof word.s, "%.*s", (int)length, at);
		if (matches_any(word.s, patterns))
			found = word;
		at += length;
	}
	return found;
}

bool same_fact(const char *key, const char *a, const char *b)
{
	if (!a || !b)
		return a == b;
	return !strcmp(a, b) || (!strcmp(key, "memory") &&
	                         fabs(strtod(a, NULL) / strtod(b, NULL) - 1) < 0.02);
}

double competing_tasks(const struct run *run)
{
	const double cpus = fmax(1, env_number(run, "cpus"));
	const double enough = fmax(1, cpus / 4), load = env_number(run, "load");
	double tasks = env_number(run, "running");

	/* The load average still remembers the build, or the run before this one. */
	if (tasks < 0)
		tasks = load - 1;
	/* At the end, the run's own writeback may be running: both signs must agree. */
	tasks = fmax(
	    tasks, fmin(env_number(run, "running_end"), env_number(run, "load_end") - 1));
	return tasks >= enough ? tasks : 0;
}

bool was_overlapped(const struct run *run)
{
	const char *concurrent = run_env(run, "concurrent");

	return concurrent && !strcmp(concurrent, "yes") && !is_counted(run);
}

double stolen_percent(const struct run *run)
{
	double stolen = env_number(run, "stolen");

	if (stolen < 0)
		stolen = env_number(run, "stolen_since_boot");
	return stolen > STOLEN_PERCENT_TOLERATED ? stolen : 0;
}

double stolen_share(const struct results *results, uint32_t config)
{
	const struct config *runs = &results->configs[config];
	double percent = 0;

	for (uint32_t i = 0; i < runs->run_count; i++)
		percent += fmax(0, env_number(&results->runs[runs->runs[i]], "stolen"));
	percent = fmin(percent / runs->run_count, 100);
	return percent > STOLEN_PERCENT_TOLERATED ? percent / 100 : 0;
}
