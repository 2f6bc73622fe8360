#include <sys/types.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/procctl.h>
#include <sys/sysctl.h>
#include <sys/user.h>
#include <unistd.h>

#include "base/base.h"
#include "os/os.h"

void os_die_with_parent(void)
{
	int signal_number = SIGKILL;

	procctl(P_PID, 0, PROC_PDEATHSIG_CTL, &signal_number);
}

void os_adopt_orphans(void)
{
	procctl(P_PID, getpid(), PROC_REAP_ACQUIRE, NULL);
}

void os_each_process(void (*visit)(pid_t pid, pid_t parent))
{
	const int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PROC};
	size_t size = 0;

	if (sysctl(name, COUNT(name), NULL, &size, NULL, 0))
		return;
	size *= 2; /* more may start meanwhile */
	struct kinfo_proc *all = malloc(size);

	if (all && !sysctl(name, COUNT(name), all, &size, NULL, 0))
		for (size_t i = 0; i < size / sizeof *all; i++)
			visit(all[i].ki_pid, all[i].ki_ppid);
	free(all);
}
