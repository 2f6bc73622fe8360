#include "os/process_tree.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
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

static void signal_group(pid_t group, int number)
{
	if (group > 0)
		kill(-group, number);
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

void pause_tree(pid_t group, bool pause)
{
	if (!pause) {
		signal_descendants(SIGCONT);
		signal_group(group, SIGCONT);
	} else if (!stop_descendants()) {
		/* They cannot be listed. This signal lets each pass it on to its own. */
		signal_group(group, SIGTSTP);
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

/*
 * Asks only the groups of our own children, who may want to pass it on themselves. If
 * they end without doing so, their children become ours and are asked in turn. Each is
 * asked once, as a second SIGTERM could cut a clean-up short.
 */
static void ask_to_end(pid_t *group, unsigned grace_ms)
{
	pid_t asked[MOST_ASKED] = {getpgrp()};
	size_t asked_count = 1;

	for (unsigned waited_us = 0; waited_us < 1000 * grace_ms; nap(&waited_us)) {
		const bool running = has_running_children();

		if (!group_remains(group) && !running)
			return;
		const size_t before = asked_count;

		list_processes();
		for (size_t i = 0; i <= count && asked_count < MOST_ASKED; i++) {
			size_t seen = 0;

			if (i < count && table[i].parent != getpid())
				continue;
			asked[asked_count] = i < count ? getpgid(table[i].pid) : *group;
			while (asked[seen] != asked[asked_count])
				seen++;
			if (seen == asked_count && asked[seen] > 0)
				kill(-asked[asked_count++], SIGTERM);
		}
		if (asked_count > before)
			pause_tree(*group, false);
	}
}

bool end_tree(pid_t *group, unsigned grace_ms)
{
	ask_to_end(group, grace_ms);
	signal_group(*group, SIGKILL);
	for (unsigned waited_us = 0; has_running_children(); nap(&waited_us)) {
		if (waited_us > LONGEST_DEATH_US)
			return false;
		/* To list all processes is slow, and the group is usually the tree. */
		if (group_remains(group) && waited_us < LONGEST_NAP_US)
			continue;
		signal_group(*group, SIGKILL);
		if (stop_descendants())
			signal_descendants(SIGKILL);
	}
	*group = 0;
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
