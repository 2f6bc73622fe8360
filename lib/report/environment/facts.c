/* What is known about each env key. */
#include "report/environment/environment.h"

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

const char *env_matching(const struct run *run, const char *key, const char *patterns)
{
	const char *text = run_env(run, key);

	return text && matches_any(text, patterns) ? text : NULL;
}

const char *last_word(const struct run *run, const char *key, const char *patterns)
{
	const struct words words =
	    split_words(run_env(run, key) ? run_env(run, key) : "", " ");

	for (size_t i = words.count; i--;)
		if (matches_any(words.at[i], patterns))
			return words.at[i];
	return NULL;
}
