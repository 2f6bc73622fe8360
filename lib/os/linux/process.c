#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "os/os.h"

void os_die_with_parent(void)
{
	prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
}

void os_adopt_orphans(void)
{
	prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
}

/* Its stat reads "PID (NAME) STATE PARENT ...", and NAME may hold anything. */
static pid_t parent_of(const char *pid)
{
	char path[64] = "", text[256] = "";

	append(path, sizeof path, "/proc/%s/stat", pid);
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return 0;
	const char *end = read(fd, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;

	close(fd);
	return end && strlen(end) > 4 ? (pid_t)strtol(end + 4, NULL, 10) : 0;
}

void os_each_process(void (*visit)(pid_t pid, pid_t parent))
{
	char self[32] = "";
	uint64_t pid;

	/* The /proc of another PID namespace gives these numbers to other processes. */
	if (readlink("/proc/self", self, sizeof self - 1) < 0 ||
	    !parse_count(self, &pid) || (pid_t)pid != getpid())
		return;
	DIR *all = opendir("/proc");

	if (!all)
		return;
	for (const struct dirent *entry; (entry = readdir(all));)
		if (parse_count(entry->d_name, &pid))
			visit((pid_t)pid, parent_of(entry->d_name));
	closedir(all);
}
