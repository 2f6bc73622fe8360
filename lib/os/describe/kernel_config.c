/* A kernel's configuration: whole in a short form, and by name what bears on speed. */
#include "os/describe/facts.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_FULL = 1650, LINE_ROOM = LINE_FULL + 250 };

/* All that the report warns of must be among these, or have DEBUG in its name. */
static const char costly[] =
    "KASAN KMSAN KCSAN UBSAN KFENCE PROVE_LOCKING LOCKDEP LOCK_STAT KCOV_INSTRUMENT_ALL "
    "GCOV_PROFILE_ALL TRACE_IRQFLAGS PROFILE_ALL_BRANCHES PROFILE_ANNOTATED_BRANCHES "
    "INVARIANTS WITNESS DIAGNOSTIC";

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

static bool bears_on_speed(const char *name)
{
	return matches_any(name, costly) || matches_any(name, relevant) ||
	       (strstr(name, "DEBUG") && !matches_any(name, inert));
}

struct option {
	char name[200], value[40];
};

/* "CONFIG_NAME=VALUE" or BSD's "options NAME[=VALUE]". Strings hold hosts and paths. */
static bool read_option(const char *line, struct option *option)
{
	const char *equals = strchr(line, '='), *value = equals ? equals + 1 : "y";

	*option = (struct option){0};
	if (sscanf(line, "CONFIG_%199[" LETTERS_AND_DIGITS "_]", option->name) < 1)
		sscanf(line, "options %199[" LETTERS_AND_DIGITS "_]", option->name);
	return *option->name && *value &&
	       (matches_any(value, "y m") ||
	        !value[strspn(value, DIGITS "-xabcdefABCDEF")]) &&
	       append(option->value, sizeof option->value, "%s", value);
}

static int by_name(const void *a, const void *b)
{
	return strcmp(((const struct option *)a)->name, ((const struct option *)b)->name);
}

/* " 4:_MROUTE=m" after IPV6 stands for IPV6_MROUTE=m. No value means y. */
static void append_option(char line[LINE_ROOM], const struct option *option)
{
	size_t shared = 0;

	while (*line && option->name[shared] &&
	       option->name[shared] == option[-1].name[shared])
		shared++;
	if (shared > strlen("N:"))
		append(line, LINE_ROOM, " %zu:%s", shared, option->name + shared);
	else
		append(line, LINE_ROOM, " %s", option->name);
	if (strcmp(option->value, "y") != 0)
		append(line, LINE_ROOM, "=%s", option->value);
}

bool describe_kernel_config(const char *text)
{
	const struct words lines = split_words(text, "\n");
	struct option *options = lasting(lines.count, sizeof *options);
	char line[LINE_ROOM] = "";
	size_t count = 0;

	for (size_t i = 0; i < lines.count; i++)
		count += read_option(lines.at[i], &options[count]);
	if (!count)
		return false;
	fact("config_sum", hashed(text));
	for (const struct option *option = options; option < options + count; option++)
		if (*option->value != '0' && bears_on_speed(option->name))
			fact(kept("config.%.72s", option->name), option->value);
	qsort(options, count, sizeof *options, by_name);
	for (size_t i = 0, number = 1; i < count; i++) {
		append_option(line, &options[i]);
		if (i + 1 < count && strlen(line) < LINE_FULL)
			continue;
		fact(kept("kconfig.%zu", number++), line);
		*line = '\0';
	}
	return true;
}
