#include <stdlib.h>
#include <string.h>

#include "os/facilities.h"
#include "os/sysfile.h"

/* A line is known by its first word or, for interrupts, by what follows its counts. */
static const struct {
	const char *name, *file, *word;
} sources[] = {
    {"all.huge_faults", "proc/vmstat", "thp_fault_alloc"},
    {"all.huge_fallbacks", "proc/vmstat", "thp_fault_fallback"},
    {"all.huge_splits", "proc/vmstat", "thp_split_pmd"},
    {"all.compactions", "proc/vmstat", "compact_stall"},
    {"all.migrations", "proc/vmstat", "pgmigrate_success"},
    {"all.numa_faults", "proc/vmstat", "numa_hint_faults"},
    {"all.reclaim_scans", "proc/vmstat", "pgscan_direct"},
    {"all.switches", "proc/stat", "ctxt"},
    {"all.softirqs", "proc/stat", "softirq"},
    {"all.tlb_shootdowns", "proc/interrupts", "TLB shootdowns"},
    {"all.reschedules", "proc/interrupts", "Rescheduling interrupts"},
    {"all.remote_calls", "proc/interrupts", "Function call interrupts"},
};

_Static_assert(COUNT(sources) <= OS_ACTIVITIES, "room for every source");

static uint64_t count_in(char *line, const char *word)
{
	uint64_t sum = 0;

	if (starts_with(line, word) && line[strlen(word)] == ' ')
		return strtoull(line + strlen(word), NULL, 10);
	char *at = strchr(word, ' ') ? strchr(line, ':') : NULL;

	if (!at || !strstr(at++, word))
		return 0;
	for (const char *before = NULL; at != before;) {
		before = at;
		sum += strtoull(at, &at, 10);
	}
	return sum;
}

size_t os_activity(struct os_activity activity[OS_ACTIVITIES])
{
	char *line = NULL;
	size_t room = 0;

	for (size_t first = 0, end = 0; first < COUNT(sources); first = end) {
		FILE *file = sysfile_open(sources[first].file);

		for (; end < COUNT(sources) &&
		       !strcmp(sources[end].file, sources[first].file);
		     end++)
			activity[end] = (struct os_activity){sources[end].name, 0};
		while (file && getline(&line, &room, file) > 0)
			for (size_t i = first; i < end; i++)
				activity[i].count += count_in(line, sources[i].word);
		if (file)
			fclose(file);
	}
	free(line);
	return COUNT(sources);
}
