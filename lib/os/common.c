#include "os/common.h"

#include "base/base.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

int common_cpus(struct os_cpu cpus[OS_MAX_CPUS])
{
	const long online = sysconf(_SC_NPROCESSORS_ONLN);
	const int count = online < 1 ? 1 : (int)min_u64((uint64_t)online, OS_MAX_CPUS);

	for (int id = 0; id < count; id++)
		cpus[id] = (struct os_cpu){.id = id, .core = id};
	return count;
}

uint64_t common_free_memory(void)
{
	const uint64_t cautious_guess = 64 * MIB;
#ifdef _SC_AVPHYS_PAGES
	const long pages = sysconf(_SC_AVPHYS_PAGES);
#else
	const long pages =
	    sysconf(_SC_PHYS_PAGES) / 4; /* no call says how much is free */
#endif

	if (pages <= 0)
		return cautious_guess;
	return (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static uint64_t rlimit_room(int resource, uint64_t used)
{
	struct rlimit limit;

	if (getrlimit(resource, &limit) < 0 || limit.rlim_cur == RLIM_INFINITY)
		return UINT64_MAX;
	return room_under((uint64_t)limit.rlim_cur, used);
}

uint64_t common_within_rlimits(uint64_t bytes, uint64_t mapped, uint64_t mapped_data)
{
	/* A 32-bit process can count on half of its address space. */
	bytes = min_u64(bytes, room_under(SIZE_MAX / 2, mapped));
#ifdef RLIMIT_AS
	bytes = min_u64(bytes, rlimit_room(RLIMIT_AS, mapped));
#endif
	bytes = min_u64(bytes, rlimit_room(RLIMIT_DATA, mapped_data));
	return max_u64(bytes, 1);
}

static int resolve(const char *relative, char *path, size_t size)
{
	char absolute[PATH_MAX];

	if (!realpath(relative, absolute))
		return -1;
	if ((size_t)snprintf(path, size, "%s", absolute) < size)
		return 0;
	errno = ENAMETOOLONG;
	return -1;
}

static bool is_program(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
	       access(path, X_OK) == 0;
}

int common_program_path(const char *argv0, char *path, size_t size)
{
	if (strchr(argv0, '/'))
		return resolve(argv0, path, size);
	for (const char *entry = getenv("PATH"); entry;) {
		const int length = (int)strcspn(entry, ":");
		char candidate[PATH_MAX] = "";

		/* An empty entry means the current directory. */
		if (append(candidate, sizeof candidate, "%.*s%s/%s", length, entry,
		           length ? "" : ".", argv0) &&
		    is_program(candidate))
			return resolve(candidate, path, size);
		entry = entry[length] ? entry + length + 1 : NULL;
	}
	errno = ENOENT;
	return -1;
}
