/* The few of a kernel's thousands of options that bear on its speed. */
#include "os/facts.h"

#include <stdio.h>
#include <string.h>

/* Always recorded. All that the report warns of must be among them. */
static const char costly[] =
    "KASAN KMSAN KCSAN UBSAN KFENCE PROVE_LOCKING LOCKDEP LOCK_STAT DEBUG_LOCK_ALLOC "
    "DEBUG_SPINLOCK DEBUG_MUTEXES DEBUG_RWSEMS DEBUG_RT_MUTEXES DEBUG_KMEMLEAK "
    "DEBUG_PAGEALLOC_ENABLE_DEFAULT SLUB_DEBUG_ON DEBUG_SLAB DEBUG_OBJECTS DEBUG_VM "
    "DEBUG_VIRTUAL DEBUG_PREEMPT DEBUG_ATOMIC_SLEEP DEBUG_PER_CPU_MAPS DEBUG_VFS "
    "DMA_API_DEBUG DEBUG_LIST KCOV_INSTRUMENT_ALL GCOV_PROFILE_ALL TRACE_IRQFLAGS "
    "PROFILE_ALL_BRANCHES PROFILE_ANNOTATED_BRANCHES "
    "INVARIANTS WITNESS DIAGNOSTIC DEBUG_LOCKS DEBUG_VFS_LOCKS DEBUG_REDZONE";

static const char relevant[] =
    "SMP NUMA HZ NO_HZ_FULL NO_HZ_IDLE PREEMPT PREEMPT_NONE PREEMPT_VOLUNTARY "
    "PREEMPT_LAZY PREEMPT_RT PREEMPT_DYNAMIC VIRT_CPU_ACCOUNTING_GEN "
    "IRQ_TIME_ACCOUNTING SCHED_CORE SCHED_ULE SCHED_4BSD SCHEDSTATS PSI MEMCG "
    "FAIR_GROUP_SCHED LRU_GEN_ENABLED SLAB SLUB_TINY PARAVIRT_SPINLOCKS JUMP_LABEL "
    "CPU_MITIGATIONS PAGE_TABLE_ISOLATION MITIGATION_PAGE_TABLE_ISOLATION RETPOLINE "
    "MITIGATION_RETPOLINE INIT_ON_*_DEFAULT_ON INIT_STACK_ALL_* HARDENED_USERCOPY "
    "SLAB_FREELIST_HARDENED FORTIFY_SOURCE STACKPROTECTOR_STRONG RANDOM_KMALLOC_CACHES "
    "RANDOMIZE_KSTACK_OFFSET_DEFAULT CFI CFI_CLANG GCC_PLUGIN_STACKLEAK KSTACK_ERASE "
    "AUDITSYSCALL FUNCTION_TRACER CC_IS_CLANG CC_OPTIMIZE_FOR_SIZE LTO_CLANG NETFILTER";

/* Named like debug options, but they add no code to any path that is timed. */
static const char inert[] = "HAVE_* ARCH_* CC_* AS_* DEBUG_INFO* *DEBUGFS* *DEBUG_FS* "
                            "*_SUPPORT X86_DEBUGCTLMSR";

/* Drivers' debug options are many, and must not crowd out the core's DEBUG_*. */
struct room {
	unsigned core, drivers, left_out;
};

static bool is_wanted(const char *name, struct room *room)
{
	unsigned *left = starts_with(name, "DEBUG_") ? &room->core : &room->drivers;

	if (matches_any(name, costly) || matches_any(name, relevant))
		return true;
	if (!strstr(name, "DEBUG") || matches_any(name, inert))
		return false;
	if (!*left) {
		room->left_out++;
		return false;
	}
	--*left;
	return true;
}

/* "CONFIG_NAME=VALUE", or BSD's "options NAME[=VALUE]". NULL for other lines. */
static char *option_in(char *line)
{
	if (starts_with(line, "CONFIG_"))
		return line + strlen("CONFIG_");
	if (!starts_with(line, "options"))
		return NULL;
	line += strlen("options");
	return line + strspn(line, " \t");
}

void describe_kernel_config(char *text, os_fact *fact)
{
	struct room room = {.core = 30, .drivers = 15};
	char key[80];

	if (!strstr(text, "CONFIG_") && !strstr(text, "options"))
		return;
	describe_hashed("config_sum", text, fact);
	while (text) {
		char *value = option_in(strsep(&text, "\n"));
		const char *name = strsep(&value, "=");

		/* Strings hold host names and paths. */
		if (!name || strpbrk(name, " \t") ||
		    (value && !matches_any(value, "y m [1-9]*")))
			continue;
		if (is_wanted(name, &room)) {
			snprintf(key, sizeof key, "config.%s", name);
			fact(key, value ? value : "y");
		}
	}
	if (room.left_out) {
		snprintf(key, sizeof key, "%u", room.left_out);
		fact("config_cut", key);
	}
}
