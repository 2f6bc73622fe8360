/* How much memory and disk a point may use. */
#include <sys/statvfs.h>

#include "probe/current.h"
#include "probe/scratch.h"
#include "probe/steps.h"

static uint64_t memory_budget(void)
{
	static uint64_t available;

	if (!available)
		available = os_memory_available();
	return request->memory ? min_u64(request->memory, available / 4 * 3)
	                       : available / 2;
}

static uint64_t free_in_scratch(void)
{
	struct statvfs space;

	return !statvfs(scratch_root(request->scratch), &space) && space.f_blocks
	           ? (uint64_t)space.f_bavail * space.f_frsize
	           : UINT64_MAX;
}

static uint64_t disk_budget(void)
{
	const uint64_t usual = request->profile == FULL ? 8 * GIB : GIB;
	const uint64_t budget =
	    min_u64(request->disk ? request->disk : usual, free_in_scratch() / 4 * 3);

	return os_filesystem_in_memory(scratch_root(request->scratch))
	           ? min_u64(budget, memory_budget())
	           : budget;
}

uint64_t shrink_to_budgets(const struct probe_param *param, uint64_t size,
                           uint64_t copies)
{
	uint64_t room = UINT64_MAX;

	if (param->memory)
		room = memory_budget() / param->memory / copies;
	if (param->disk)
		room = min_u64(room, disk_budget() / param->disk / copies);
	if (param->disk && request->profile != FULL)
		room = min_u64(room, request->method->largest_file);
	/* Down the powers of two, so that names survive a reboot. */
	while (size > room && size / 2 >= max_u64(param->min, 4 * KIB))
		size = size & (size - 1) ? size & (size - 1) : size / 2;
	return size;
}

uint64_t probe_memory_budget(void)
{
	return memory_budget() / own_value(current.point, OWN_COPIES);
}

static bool user_chose_size(void)
{
	if (request->format == RECORD)
		return false;
	for (size_t i = 0; i < request->param_count; i++)
		if (request->typed[i] && request->params[i].type == PARAM_SIZE)
			return true;
	return request->names.count > 0;
}

static void check_budget(uint64_t bytes, uint64_t budget, const char *what)
{
	const double needed =
	    (double)bytes * (double)own_value(current.point, OWN_COPIES);
	char excess[120] = "";

	if (needed <= (double)budget)
		return;
	append(excess, sizeof excess, "needs %s MiB, over the %s budget of %s MiB",
	       three_digits(needed / MIB).s, what, three_digits((double)budget / MIB).s);
	if (!user_chose_size())
		skip("%s", excess);
	if (!current.copy)
		fprintf(stderr, "%s: warning: %s\n", current.point->name, excess);
}

void probe_need_memory(uint64_t bytes)
{
	check_budget(bytes, memory_budget(), "memory");
}

void probe_need_disk(uint64_t bytes)
{
	check_budget(bytes, disk_budget(), "disk");
	if (bytes > free_in_scratch())
		fail("the scratch directory has less than %s MiB free",
		     three_digits((double)bytes / MIB).s);
}

void skip_at_scratch_limit(int error)
{
	const char *root = has_flag(current.point->which, IN_MEMORY)
	                       ? scratch_root_in_memory(request->scratch)
	                       : scratch_root(request->scratch);
	struct statvfs space;
	struct rlimit size;

	if (error == EFBIG && !getrlimit(RLIMIT_FSIZE, &size) &&
	    size.rlim_cur != RLIM_INFINITY)
		skip("needs a file over the limit of %s (ulimit -f)",
		     size_text(size.rlim_cur).s);
	if (error == ENOSPC && root && !statvfs(root, &space) && space.f_files &&
	    !space.f_favail)
		skip("needs more files than the scratch file system's %" PRIu64 " inodes",
		     (uint64_t)space.f_files);
}
