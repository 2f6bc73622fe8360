/* FreeBSD's kern.sched.topology_spec (see smp(4)); here so that any system tests it. */
#include "os/common.h"

#include <stdlib.h>
#include <string.h>

#include "os/sysfile.h"

static long number_after(const char *text, const char *key)
{
	const char *found = strstr(text, key);

	return found ? strtol(found + strlen(key), NULL, 10) : 0;
}

/* The group's own tags, without its children: <cpu ...>0, 1</cpu>, and its flags. */
static void apply_group(const char *group, int serial, struct os_cpu *cpus, int count)
{
	const bool one_core = strstr(group, "name=\"THREAD\"");
	const bool one_cache = number_after(group, "cache-level=\"") > 0;
	const char *tag = strstr(group, "<cpu "), *list = tag ? strchr(tag, '>') : NULL;
	int core = -1, id, same;

	if (!list++)
		return;
	while (sysfile_next_range(&list, &id, &same)) {
		if (core < 0)
			core = id;
		for (struct os_cpu *cpu = cpus; cpu < cpus + count; cpu++) {
			if (cpu->id != id)
				continue;
			if (one_core)
				cpu->core = core;
			/* Parents come first, so the first cache met is the last level.
			 */
			if (one_cache && !cpu->cache)
				cpu->cache = serial;
		}
	}
}

void apply_topology_spec(char *text, struct os_cpu *cpus, int count)
{
	char *group = strstr(text, "<group ");

	for (int serial = 1; group; serial++) {
		char *next = strstr(group + 1, "<group ");

		if (next)
			*next = '\0';
		apply_group(group + 1, serial, cpus, count);
		group = next;
	}
}
