#include <stdlib.h>
#include <string.h>

#include "os/facilities.h"
#include "os/sysfile.h"

/* A line is known by its first word or, for interrupts, by what follows its counts. */
const char *const os_activities[OS_ACTIVITIES][2] = {
    {"all.huge_faults", "thp_fault_alloc "},
    {"all.huge_fallbacks", "thp_fault_fallback "},
    {"all.huge_splits", "thp_split_pmd "},
    {"all.compactions", "compact_stall "},
    {"all.migrations", "pgmigrate_success "},
    {"all.numa_faults", "numa_hint_faults "},
    {"all.reclaim_scans", "pgscan_direct "},
    {"all.switches", "ctxt "},
    {"all.softirqs", "softirq "},
    {"all.tlb_shootdowns", " TLB shootdowns"},
    {"all.reschedules", " Rescheduling interrupts"},
    {"all.remote_calls", " Function call interrupts"},
};

static uint64_t count_in(char *line, const char *word)
{
	char *at = *word == ' ' && strstr(line, word) ? strchr(line, ':') : NULL;
	uint64_t sum = 0;

	if (!at)
		return starts_with(line, word) ? strtoull(line + strlen(word), NULL, 10)
		                               : 0;
	for (const char *before = at++; at != before;) {
		before = at;
		sum += strtoull(at, &at, 10);
	}
	return sum;
}

void os_add_activity(double counts[OS_ACTIVITIES], double sign)
{
	static const char *const files[] = {"proc/vmstat", "proc/stat",
	                                    "proc/interrupts"};
	char *line = NULL;
	size_t room = 0;

	for (size_t f = 0; f < COUNT(files); f++) {
		FILE *file = sysfile_open(files[f]);

		while (file && getline(&line, &room, file) > 0)
			for (size_t i = 0; i < OS_ACTIVITIES; i++)
				counts[i] +=
				    sign * (double)count_in(line, os_activities[i][1]);
		if (file)
			fclose(file);
	}
	free(line);
}
