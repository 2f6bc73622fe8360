/*
 * A point's processes form one group, and its files lie in one directory. The
 * supervisor removes both. Should it be killed, a watchdog in a group of its
 * own sees their pipe close, and does it instead.
 */
#include <signal.h>
#include <sys/sem.h>
#include <sys/wait.h>

#include "probe/scratch.h"
#include "probe/session.h"

static struct leftovers {
	atomic_int group;
	atomic_int semaphore_count;
	int semaphores[MAX_COPIES];
	char scratch[4096];
} * leftovers;

static int lifeline = -1, scratch_lock = -1;
static pid_t watchdog;

static _Noreturn void watch(int watched)
{
	sigset_t all;
	char byte;

	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, NULL);
	setpgid(0, 0);
	close(lifeline);
	for (int fd = 0; fd <= STDERR_FILENO; fd++)
		close(fd);
	while (read(watched, &byte, 1) == -1)
		if (errno != EINTR)
			_exit(EXIT_FAILED);
	leftovers_remove();
	_exit(0);
}

void leftovers_watch(void)
{
	int ends[2];

	leftovers = xshared(sizeof *leftovers);
	os_adopt_orphans();
	MUST(pipe(ends));
	lifeline = ends[1];
	watchdog = xfork();
	if (!watchdog)
		watch(ends[0]);
	setpgid(watchdog, watchdog);
	xclose(ends[0]);
}

void leftovers_join_group(pid_t copy)
{
	int none = 0;

	atomic_compare_exchange_strong(&leftovers->group, &none, copy);
	if (setpgid(copy, leftovers->group) && copy == getpid())
		fail_errno("setpgid");
}

void leftovers_close_lifeline(void)
{
	xclose(lifeline);
}

void leftovers_make_scratch(void)
{
	const char *root = scratch_root(request.scratch);
	char reason[300] = "";

	scratch_remove_abandoned(root);
	scratch_lock = scratch_make(root, leftovers->scratch, sizeof leftovers->scratch);
	if (scratch_lock >= 0)
		return;
	append(reason, sizeof reason, "cannot make a directory in %s: %s",
	       request.format == RECORD ? "SCRATCH" : root, strerror(errno));
	give_up_in(current.session, EXIT_FAILED, reason);
}

const char *leftovers_scratch(void)
{
	return leftovers->scratch;
}

void probe_own_semaphores(int id)
{
	leftovers->semaphores[leftovers->semaphore_count++] = id + 1;
}

void leftovers_remove(void)
{
	const pid_t group = leftovers->group;

	if (group) {
		int refused = kill(-group, SIGKILL);

		if (refused && errno != ESRCH)
			refused = kill(-group, SIGKILL);
		/* Without the signal, a wait could last for ever. */
		if (!refused || errno == ESRCH)
			while (waitpid(-group, NULL, 0) > 0 || errno == EINTR)
				;
		leftovers->group = 0;
	}
	while (leftovers->semaphore_count) {
		int *slot = &leftovers->semaphores[--leftovers->semaphore_count];

		if (*slot)
			semctl(*slot - 1, 0, IPC_RMID);
		*slot = 0;
	}
	if (scratch_lock >= 0)
		close(scratch_lock);
	scratch_lock = -1;
	if (*leftovers->scratch)
		scratch_remove(leftovers->scratch);
	*leftovers->scratch = '\0';
}

void leftovers_unwatch(void)
{
	kill(watchdog, SIGKILL);
	close(lifeline);
	waitpid(watchdog, NULL, 0);
}
