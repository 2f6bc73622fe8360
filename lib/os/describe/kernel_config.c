/* A kernel's configuration: all of it in a short form, and by name what bears on speed.
 */
#include "os/describe/facts.h"

#include <stdlib.h>
#include <string.h>

/* A Linux with every option on has under 20,000. */
enum { MAX_OPTIONS = 1 << 16, LINE_FULL = 1650, LINE_ROOM = LINE_FULL + 250 };

/* Always named. All that the report warns of must be among them. */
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

struct option {
	const char *name, *value;
};

static int by_name(const void *a, const void *b)
{
	return strcmp(((const struct option *)a)->name, ((const struct option *)b)->name);
}

/* Strings are left out, as they hold host names and paths. */
static size_t read_options(char *text, struct option options[MAX_OPTIONS])
{
	size_t count = 0;

	while (text && count < MAX_OPTIONS) {
		char *value = option_in(strsep(&text, "\n"));
		const char *name = strsep(&value, "=");

		if (name && *name && !name[strspn(name, LETTERS_AND_DIGITS "_")] &&
		    (!value || !strcmp(value, "y") || !strcmp(value, "m") ||
		     (*value && !value[strspn(value, "-0123456789xabcdefABCDEF")])))
			options[count++] = (struct option){name, value ? value : "y"};
	}
	return count;
}

static void describe_chosen(const struct option *options, size_t count, os_fact *fact)
{
	struct room room = {.core = 30, .drivers = 15};

	for (const struct option *option = options; option < options + count; option++)
		if (*option->value != '0' && is_wanted(option->name, &room))
			fact(kept("config.%.72s", option->name), option->value);
	if (room.left_out)
		fact("config_cut", kept("%u", room.left_out));
}

/* " 4:_MROUTE=m" after IPV6 stands for IPV6_MROUTE=m. No value means y. */
static void append_option(char line[LINE_ROOM], const struct option *option)
{
	size_t shared = 0;

	while (*line && option->name[shared] &&
	       option->name[shared] == option[-1].name[shared])
		shared++;
	if (shared > strlen("N:"))
		append(line, LINE_ROOM, " %zu:%.200s", shared, option->name + shared);
	else
		append(line, LINE_ROOM, " %.200s", option->name);
	if (strcmp(option->value, "y") != 0)
		append(line, LINE_ROOM, "=%.40s", option->value);
}

static void describe_all(struct option *options, size_t count, os_fact *fact)
{
	char line[LINE_ROOM] = "";
	unsigned lines = 0;

	qsort(options, count, sizeof *options, by_name);
	for (size_t i = 0; i < count; i++) {
		append_option(line, &options[i]);
		if (i + 1 < count && strlen(line) < LINE_FULL)
			continue;
		fact(kept("kconfig.%u", ++lines), line + 1);
		*line = '\0';
	}
}

void describe_kernel_config(char *text, os_fact *fact)
{
	static struct option options[MAX_OPTIONS];

	if (!strstr(text, "CONFIG_") && !strstr(text, "options"))
		return;
	fact("config_sum", hashed(text));
	const size_t count = read_options(text, options);

	describe_chosen(options, count, fact);
	describe_all(options, count, fact);
}
