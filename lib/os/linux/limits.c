/* The tightest limits of this process's cgroups and those above. Never their names. */
#include "os/linux/describe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct limits {
	double cpus, memory, tasks;
	bool io, seen;
};

/* Infinite if the file is missing or says "max", -1 or nearly 2^63. */
static double limit_in(const char *directory, const char *name)
{
	char line[64];

	if (!sysfile_line(directory, name, line, sizeof line))
		return INFINITY;
	const double limit = strtod(line, NULL);

	return limit > 0 && limit < 1e18 ? limit : INFINITY;
}

/* Each version of cgroups has only its own files, so all are tried. */
static void tighten(struct limits *limits, const char *group)
{
	static const char *const memory[] = {"memory.max", "memory.high",
	                                     "memory.limit_in_bytes"};
	static const char *const io[] = {
	    "io.max", "blkio.throttle.read_bps_device", "blkio.throttle.write_bps_device",
	    "blkio.throttle.read_iops_device", "blkio.throttle.write_iops_device"};
	double quota = limit_in(group, "cpu.cfs_quota_us");
	double period = limit_in(group, "cpu.cfs_period_us");
	char line[256];

	if (sysfile_line(group, "cpu.max", line, sizeof line)) {
		quota = limit_in(group, "cpu.max");
		period = strtod(line + strcspn(line, " "), NULL);
	}
	if (isfinite(period) && period > 0)
		limits->cpus = fmin(limits->cpus, quota / period);
	for (size_t i = 0; i < COUNT(memory); i++)
		limits->memory = fmin(limits->memory, limit_in(group, memory[i]));
	limits->tasks = fmin(limits->tasks, limit_in(group, "pids.max"));
	for (size_t i = 0; i < COUNT(io); i++)
		limits->io |= sysfile_line(group, io[i], line, sizeof line);
	limits->seen = true;
}

static void climb(struct limits *limits, const struct sysfile_mount *mount,
                  const char *group)
{
	const size_t hidden = strcmp(mount->root, "/") != 0 ? strlen(mount->root) : 0;
	char directory[SYSFILE_PATH] = "";

	if (strncmp(group, mount->root, hidden) != 0 ||
	    (group[hidden] && group[hidden] != '/') ||
	    !append(directory, sizeof directory, "%s%s/", mount->point, group + hidden))
		return;
	for (char *slash; (slash = strrchr(directory + strlen(mount->point), '/'));) {
		*slash = '\0';
		tighten(limits, directory);
	}
}

static bool serves(const struct sysfile_mount *mount, const char *controllers)
{
	char options[256] = "", wanted[256] = "";

	if (!*controllers)
		return !strcmp(mount->type, "cgroup2");
	append(options, sizeof options, ",%s,", mount->options);
	append(wanted, sizeof wanted, ",%s,", controllers);
	return !strcmp(mount->type, "cgroup") && strstr(options, wanted);
}

/* The line is NUMBER:CONTROLLERS:GROUP. */
static void follow(struct limits *limits, char *line)
{
	struct sysfile_mount mount;

	strsep(&line, ":");
	const char *controllers = strsep(&line, ":");
	const char *group = strsep(&line, "\n");
	FILE *mountinfo = group ? sysfile_open("/proc/self/mountinfo") : NULL;

	if (!mountinfo)
		return;
	while (sysfile_next_mount(mountinfo, &mount))
		if (serves(&mount, controllers))
			climb(limits, &mount, group);
	fclose(mountinfo);
}

static void describe_limit(const char *key, double limit, os_fact *fact)
{
	char text[32];

	snprintf(text, sizeof text, "%.8g", limit);
	fact(key, isfinite(limit) ? text : "unlimited");
}

void describe_limits(os_fact *fact)
{
	struct limits limits = {.cpus = INFINITY, .memory = INFINITY, .tasks = INFINITY};
	FILE *groups = sysfile_open("/proc/self/cgroup");
	char line[SYSFILE_PATH];

	if (!groups)
		return;
	while (fgets(line, sizeof line, groups))
		follow(&limits, line);
	fclose(groups);
	if (!limits.seen)
		return;
	describe_limit("cgroup.cpu", limits.cpus, fact);
	describe_limit("cgroup.memory", ceil(limits.memory / MIB), fact);
	/* systemd sets a high one from the memory it finds, which varies by boot. */
	if (limits.tasks < 4096)
		describe_limit("cgroup.tasks", limits.tasks, fact);
	else
		fact("cgroup.tasks", "ample");
	fact("cgroup.io", limits.io ? "limited" : "unlimited");
}
