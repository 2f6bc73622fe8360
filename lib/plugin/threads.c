#include "plugin/threads.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"

/* Running, waiting for a CPU or waiting for the host's disk: "123 (name) R ...". */
static bool is_busy(const char *thread)
{
	char path[300] = "", status[64] = "";

	append(path, sizeof path, "/proc/self/task/%s/stat", thread);
	const int fd = open(path, O_RDONLY);

	if (fd < 0)
		return false;
	const bool known = read(fd, status, sizeof status - 1) > 0;

	close(fd);
	return known && (strstr(status, ") R ") || strstr(status, ") D "));
}

static int busy_threads(void)
{
	DIR *threads = opendir("/proc/self/task");
	int count = 0;

	if (!threads)
		return 0;
	for (const struct dirent *entry; (entry = readdir(threads));)
		count += *entry->d_name != '.' && is_busy(entry->d_name);
	closedir(threads);
	return count;
}

void await_other_threads(void)
{
	/* One look could miss a thread that hands over to another meanwhile. */
	enum { CALM_LOOKS = 2, MOST_LOOKS = 10000, PAUSE_NS = 50000 };

	for (int calm = 0, looks = 0; calm < CALM_LOOKS && looks < MOST_LOOKS; looks++) {
		nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
		calm = busy_threads() > 1 ? 0 : calm + 1;
	}
}
