/* The tightest limits of this process's cgroups and those above. Never their names. */
#include "os/describe/facts.h"
#include "os/mounts.h"

#include <math.h>
#include <stdlib.h>

/* A number is 0 while there is no limit. */
struct limits {
	double cpus, memory, tasks;
	bool io, seen;
};

/* A file that is missing, or says "max" or -1, gives no limit above 0. */
static void lower_to(double *least, double limit)
{
	if (limit > 0 && limit < 1e18 && (*least == 0 || limit < *least))
		*least = limit;
}

/* Each version of cgroups has only its own files, so all are tried. */
static void tighten(const char *group, void *context)
{
	static const char *const io[] = {
	    "io.max", "blkio.throttle.read_bps_device", "blkio.throttle.write_bps_device",
	    "blkio.throttle.read_iops_device", "blkio.throttle.write_iops_device"};
	struct limits *limits = context;
	char *period;
	const double quota = strtod(kept("%s%s %s", sysfile_line(group, "cpu.max").s,
	                                 sysfile_line(group, "cpu.cfs_quota_us").s,
	                                 sysfile_line(group, "cpu.cfs_period_us").s),
	                            &period);

	lower_to(&limits->cpus, quota / fmax(strtod(period, NULL), 1));
	lower_to(&limits->memory, (double)cgroup_memory_limit(group));
	lower_to(&limits->tasks, strtod(sysfile_line(group, "pids.max").s, NULL));
	for (size_t i = 0; i < COUNT(io); i++)
		limits->io |= *sysfile_line(group, io[i]).s != '\0';
	limits->seen = true;
}

static const char *limit_text(double limit, const char *none)
{
	return limit > 0 ? kept("%.8g", limit) : none;
}

void describe_limits(void)
{
	struct limits limits = {0};

	visit_cgroups(NULL, tighten, &limits);
	if (!limits.seen)
		return;
	fact("cgroup.cpu", limit_text(limits.cpus, "unlimited"));
	fact("cgroup.memory", limit_text(ceil(limits.memory / MIB), "unlimited"));
	/* systemd sets a high one from the memory it finds, which varies by boot. */
	fact("cgroup.tasks", limit_text(limits.tasks < 4096 ? limits.tasks : 0, "ample"));
	fact("cgroup.io", limits.io ? "limited" : "unlimited");
}
