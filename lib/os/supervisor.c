#include "os/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/os.h"

enum { SUSPENDED_SECONDS = 3 };

/* The first few ask us to stop. */
static const int caught[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                             SIGTSTP, SIGCONT, SIGCHLD, SIGALRM};
enum { STOP_SIGNALS = 4 };

volatile sig_atomic_t stop_signal;
void (*final_clean_up)(void);
static volatile sig_atomic_t signalled, ticked, continued, wants_pause;
static bool ticking;
static double seconds_paused;
static pid_t supervisor; /* in the first process */
static int lifeline;     /* a pipe that ends when the first process does */

static void pass_to_supervisor(int number)
{
	kill(-supervisor, number);
	if (number != SIGTSTP)
		return;
	suspend_self();
	kill(-supervisor, SIGCONT);
}

static void on_signal(int number)
{
	const int error = errno;

	signalled = true;
	if (number == SIGALRM) {
		ticked = true;
	} else if (number == SIGCONT) {
		continued = true;
		wants_pause = false;
	} else if (number != SIGCHLD) {
		if (number == SIGTSTP)
			wants_pause = true;
		else if (!stop_signal)
			stop_signal = number;
		if (supervisor)
			pass_to_supervisor(number);
	}
	errno = error;
}

static void catch_first(size_t count)
{
	const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
	struct sigaction before;

	for (size_t i = 0; i < count; i++)
		if (!sigaction(caught[i], &action, &before) &&
		    before.sa_handler == SIG_IGN &&
		    (caught[i] == SIGHUP || caught[i] == SIGTSTP))
			signal(caught[i], SIG_IGN); /* as under nohup */
}

void catch_signals(void)
{
	catch_first(STOP_SIGNALS);
}

static void block_signals(bool all)
{
	sigset_t mask;

	(void)(all ? sigfillset(&mask) : sigemptyset(&mask));
	sigprocmask(SIG_SETMASK, &mask, NULL);
}

void pass_on_signal(void)
{
	if (!stop_signal)
		return;
	if (final_clean_up)
		final_clean_up();
	signal(stop_signal, SIG_DFL);
	raise(stop_signal);
	_exit(128 + stop_signal);
}

/* The rest of the first process's life. */
static _Noreturn void stand_by(bool has_other_children)
{
	int status = 0;

	while (waitpid(supervisor, &status, 0) < 0 && errno != ECHILD)
		continue;
	supervisor = 0;
	/* Those that a shell left us, as for ">(tee log)", are not ours to end. */
	if (!has_other_children)
		end_job(GRACE_MS);
	else
		signal_groups(SIGKILL);
	if (WIFSIGNALED(status) && !stop_signal)
		stop_signal = WTERMSIG(status);
	pass_on_signal();
	if (final_clean_up)
		final_clean_up();
	_exit(WEXITSTATUS(status));
}

bool become_supervisor(void)
{
	const bool has_other_children = has_running_children();
	int ends[2];

	tree_groups = mmap(NULL, MOST_GROUPS * sizeof *tree_groups,
	                   PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (tree_groups == MAP_FAILED || pipe(ends) ||
	    fcntl(ends[0], F_SETFD, FD_CLOEXEC))
		return false;
	os_adopt_orphans();
	block_signals(true);
	catch_first(COUNT(caught));
	supervisor = fork();
	if (supervisor < 0)
		return false;
	/* On both sides, as either may run first. */
	setpgid(supervisor, supervisor);
	block_signals(false);
	if (supervisor)
		stand_by(has_other_children);
	close(ends[1]);
	lifeline = ends[0];
	os_adopt_orphans();
	/* It is in the background, but prints for a process that may not be. */
	signal(SIGTTOU, SIG_IGN);
	return true;
}

void leave_supervisor(void)
{
	for (size_t i = 0; i < COUNT(caught); i++)
		signal(caught[i], SIG_DFL);
	signal(SIGTTOU, SIG_DFL);
	close(lifeline);
}

int join_job(pid_t child)
{
	if (!*tree_groups)
		*tree_groups = child;
	return setpgid(child, *tree_groups);
}

int start_ticks(void)
{
	const struct timeval tick = {.tv_usec = 1000000 / TICKS_PER_SECOND};

	ticking = true;
	return setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

void end_job(unsigned grace_ms)
{
	setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
	ticking = false;
	ticked = false;
	end_tree(grace_ms);
	*tree_groups = 0;
}

static void watch_lifeline(int ms)
{
	if (poll(&(struct pollfd){lifeline, POLLIN, 0}, 1, ms) > 0)
		stop_signal = SIGKILL;
}

double seconds_now(void)
{
	struct timespec now = {0};

	clock_gettime(OS_CLOCK, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - seconds_paused;
}

/* The supervisor itself stays awake, in case the first process is killed meanwhile. */
bool heed_first_process(void)
{
	watch_lifeline(0);
	if (!wants_pause || stop_signal)
		return false;
	const double start = seconds_now();

	pause_tree(true);
	while (wants_pause && !stop_signal)
		watch_lifeline(1000 / TICKS_PER_SECOND);
	pause_tree(false);
	seconds_paused += seconds_now() - start;
	return true;
}

struct news await_news(int first, int second)
{
	const int watched[] = {first, second, lifeline};
	const time_t asleep = time(NULL);
	sigset_t none;
	fd_set ready;
	int highest = 0;

	FD_ZERO(&ready);
	for (size_t i = 0; i < COUNT(watched); i++) {
		if (watched[i] >= 0)
			FD_SET(watched[i], &ready);
		highest = watched[i] > highest ? watched[i] : highest;
	}
	/* No signal may slip in between the test and the wait. */
	sigemptyset(&none);
	block_signals(true);
	if (!signalled)
		pselect(highest + 1, &ready, NULL, NULL, NULL, &none);
	block_signals(false);
	signalled = false;
	heed_first_process();
	/* A suspended laptop or a paused guest shows only as missed ticks. */
	const struct news news = {
	    ticked, continued || (ticking && time(NULL) - asleep >= SUSPENDED_SECONDS)};

	ticked = continued = false;
	return news;
}
