/* Cache sizes from macOS. On other systems there are none. */
#include <stdio.h>

#include "os/common.h"
#include "os/sysctl.h"

static int caches_under(const char *prefix, struct os_cache caches[OS_MAX_CACHES])
{
	static const char *const names[] = {"l1dcachesize", "l2cachesize", "l3cachesize"};
	uint64_t line = 0, size = 0;
	int levels = 0;

	sysctl_count("hw.cachelinesize", &line);
	for (; levels < (int)COUNT(names); levels++) {
		char name[64];

		snprintf(name, sizeof name, "%s.%s", prefix, names[levels]);
		if (!sysctl_count(name, &size) || !size)
			break;
		caches[levels] = (struct os_cache){size, line};
	}
	return levels;
}

/* A busy thread runs on the fastest cores, level 0; plain hw.* gives the slowest's. */
int apple_caches(struct os_cache caches[OS_MAX_CACHES])
{
	const int levels = caches_under("hw.perflevel0", caches);

	return levels ? levels : caches_under("hw", caches);
}
