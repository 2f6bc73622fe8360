#define _GNU_SOURCE
#include "os/common.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

void os_die_with_parent(void)
{
	prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
}

void os_adopt_orphans(void)
{
	prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
}

pid_t os_getpid(void)
{
	/* Some C libraries remember the answer. */
	return (pid_t)syscall(SYS_getpid);
}

int os_program_path(const char *argv0, char *path, size_t size)
{
	const ssize_t length = readlink("/proc/self/exe", path, size);

	if (length <= 0 || (size_t)length >= size)
		return common_program_path(argv0, path, size);
	path[length] = '\0';
	return 0;
}
