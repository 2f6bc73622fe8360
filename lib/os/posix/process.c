#include "os/common.h"

#include <signal.h>
#include <unistd.h>

#ifdef __FreeBSD__
#include <sys/procctl.h>
#endif
#ifdef __APPLE__
#include <sys/syscall.h>
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" /* syscall */
#endif

void os_die_with_parent(void)
{
#ifdef PROC_PDEATHSIG_CTL
	int signal_number = SIGKILL;

	procctl(P_PID, 0, PROC_PDEATHSIG_CTL, &signal_number);
#endif
}

void os_adopt_orphans(void)
{
#ifdef PROC_REAP_ACQUIRE
	procctl(P_PID, getpid(), PROC_REAP_ACQUIRE, NULL);
#endif
}

pid_t os_getpid(void)
{
#ifdef __APPLE__
	return syscall(SYS_getpid); /* its libc remembers the answer */
#else
	return getpid();
#endif
}

int os_program_path(const char *argv0, char *path, size_t size)
{
	return common_program_path(argv0, path, size);
}
