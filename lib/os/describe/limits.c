/* The tightest limits of this process's cgroups and those above. Never their names. */
#include "os/describe/facts.h"
#include "os/mounts.h"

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
	const double limit = strtod(file_text(directory, name), NULL);

	return limit > 0 && limit < 1e18 ? limit : INFINITY;
}

/* Each version of cgroups has only its own files, so all are tried. */
static void tighten(const char *group, void *context)
{
	static const char *const io[] = {
	    "io.max", "blkio.throttle.read_bps_device", "blkio.throttle.write_bps_device",
	    "blkio.throttle.read_iops_device", "blkio.throttle.write_iops_device"};
	struct limits *limits = context;
	double quota = limit_in(group, "cpu.cfs_quota_us");
	double period = limit_in(group, "cpu.cfs_period_us");
	const char *both = file_text(group, "cpu.max");

	if (*both) {
		quota = limit_in(group, "cpu.max");
		period = strtod(both + strcspn(both, " "), NULL);
	}
	if (isfinite(period) && period > 0)
		limits->cpus = fmin(limits->cpus, quota / period);
	if (cgroup_memory_limit(group) != UINT64_MAX)
		limits->memory = fmin(limits->memory, (double)cgroup_memory_limit(group));
	limits->tasks = fmin(limits->tasks, limit_in(group, "pids.max"));
	for (size_t i = 0; i < COUNT(io); i++)
		limits->io |= *file_text(group, io[i]) != '\0';
	limits->seen = true;
}

static const char *limit_text(double limit)
{
	return isfinite(limit) ? kept("%.8g", limit) : "unlimited";
}

void describe_limits(os_fact *fact)
{
	struct limits limits = {.cpus = INFINITY, .memory = INFINITY, .tasks = INFINITY};

	visit_cgroups(NULL, tighten, &limits);
	if (!limits.seen)
		return;
	fact("cgroup.cpu", limit_text(limits.cpus));
	fact("cgroup.memory", limit_text(ceil(limits.memory / MIB)));
	/* systemd sets a high one from the memory it finds, which varies by boot. */
	fact("cgroup.tasks", limits.tasks < 4096 ? limit_text(limits.tasks) : "ample");
	fact("cgroup.io", limits.io ? "limited" : "unlimited");
}
