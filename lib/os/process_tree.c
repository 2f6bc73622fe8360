#include "os/process_tree.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/store.h"
#include "os/os.h"

enum {
	SHORTEST_NAP_US = 30,
	LONGEST_NAP_US = 20000,
	LONGEST_DEATH_US = 5000000,
	MOST_ASKED = 64, /* groups; any further ones only get SIGKILL */
};

pid_t *tree_groups;

static struct process {
	pid_t pid, parent;
} * table;
static size_t count;

static void add_process(pid_t pid, pid_t parent)
{
	*PUSH(table, count) = (struct process){pid, parent};
}

static void list_processes(void)
{
	free(table);
	table = NULL;
	count = 0;
	os_each_process(add_process);
}

/* Parents stop first and go on last, so that none sees its child stopped. */
static size_t signal_below(pid_t parent, int number)
{
	size_t reached = 0;

	for (size_t i = 0; i < count; i++) {
		if (table[i].parent != parent)
			continue;
		table[i].parent = 0; /* numbers that were reused could make a loop */
		reached += number != SIGCONT && !kill(table[i].pid, number);
		reached += signal_below(table[i].pid, number);
		reached += number == SIGCONT && !kill(table[i].pid, number);
	}
	return reached;
}

/* Returns how many it has reached. */
static size_t signal_descendants(int number)
{
	list_processes();
	return signal_below(getpid(), number);
}

/* Also any that are forked meanwhile. */
static size_t stop_descendants(void)
{
	size_t stopped = 0;

	for (size_t now; (now = signal_descendants(SIGSTOP)) > stopped;)
		stopped = now;
	return stopped;
}

bool has_running_children(void)
{
	pid_t pid;

	while ((pid = waitpid(-1, NULL, WNOHANG)) > 0)
		continue;
	return !pid || errno != ECHILD;
}

bool group_remains(pid_t *group)
{
	if (*group && kill(-*group, 0) && errno == ESRCH)
		*group = 0;
	return *group;
}

bool signal_groups(int number)
{
	bool any = false;

	for (pid_t *group = tree_groups; group < tree_groups + MOST_GROUPS; group++)
		if (group_remains(group)) {
			any = true;
			kill(-*group, number);
		}
	return any;
}

void pause_tree(bool pause)
{
	if (!pause) {
		signal_descendants(SIGCONT);
		signal_groups(SIGCONT);
	} else if (!stop_descendants()) {
		/* They cannot be listed. This signal lets each pass it on to its own. */
		signal_groups(SIGTSTP);
	}
}

/*
 * Most processes are gone at once, so naps start short. The end of one that is not our
 * child brings no signal to wait for.
 */
static void nap(unsigned *waited_us)
{
	const unsigned us =
	    (unsigned)min_u64(SHORTEST_NAP_US + *waited_us / 2, LONGEST_NAP_US);

	usleep(us);
	*waited_us += us;
}

/* A second SIGTERM could cut a clean-up short. */
static void ask_once(pid_t group, pid_t asked[MOST_ASKED])
{
	for (size_t i = 0; group > 0 && i < MOST_ASKED && asked[i] != group; i++)
		if (!asked[i]) {
			asked[i] = group;
			kill(-group, SIGTERM);
			return;
		}
}

/*
 * Asks only the groups of our own children, who may want to pass it on themselves. If
 * they end without doing so, their children become ours and are asked in turn.
 */
static void ask_to_end(unsigned grace_ms)
{
	pid_t asked[MOST_ASKED] = {getpgrp()};

	for (unsigned waited_us = 0; waited_us < 1000 * grace_ms; nap(&waited_us)) {
		const bool running = has_running_children();

		if (!signal_groups(0) && !running)
			return;
		list_processes();
		for (size_t i = 0; i < count; i++)
			if (table[i].parent == getpid())
				ask_once(getpgid(table[i].pid), asked);
		for (size_t i = 0; i < MOST_GROUPS; i++)
			ask_once(tree_groups[i], asked);
		signal_below(getpid(), SIGCONT);
		signal_groups(SIGCONT);
	}
}

bool end_tree(unsigned grace_ms)
{
	ask_to_end(grace_ms);
	signal_groups(SIGKILL);
	for (unsigned waited_us = 0; has_running_children(); nap(&waited_us)) {
		if (waited_us > LONGEST_DEATH_US)
			return false;
		/* To list all processes is slow, and the groups are usually the tree. */
		if ((!signal_groups(SIGKILL) || waited_us >= LONGEST_NAP_US) &&
		    stop_descendants())
			signal_descendants(SIGKILL);
	}
	memset(tree_groups, 0, MOST_GROUPS * sizeof *tree_groups);
	return true;
}

void suspend_self(void)
{
	struct sigaction handler;
	sigset_t only, mask;

	sigemptyset(&only);
	sigaddset(&only, SIGTSTP);
	sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &handler);
	raise(SIGTSTP);
	sigprocmask(SIG_UNBLOCK, &only, &mask);
	sigprocmask(SIG_SETMASK, &mask, NULL);
	sigaction(SIGTSTP, &handler, NULL);
}
