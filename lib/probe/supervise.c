/* The probe's first process: starts each point's copies, and sees that they end. */
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "probe/place.h"
#include "probe/session.h"

enum { TICKS_PER_SECOND = 4, DISK_PATIENCE = 12 };

static const int caught[] = {SIGCHLD, SIGALRM, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t ticks, stop_signal;
static sigset_t no_signals;
static size_t session_size;
static pid_t parent, copies[MAX_COPIES];

static void note_signal(int number)
{
	if (number == SIGALRM)
		ticks++;
	else if (number != SIGCHLD)
		stop_signal = number;
}

void start_supervising(void)
{
	const struct timeval tick = {.tv_usec = 1000000 / TICKS_PER_SECOND};
	struct sigaction action = {.sa_handler = note_signal}, before;

	order_cpus(request.cpus, request.cpu_count);
	parent = getppid();
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	sigemptyset(&no_signals);
	sigemptyset(&action.sa_mask);
	for (size_t i = 0; i < COUNT(caught); i++)
		sigaddset(&action.sa_mask, caught[i]);
	MUST(sigprocmask(SIG_BLOCK, &action.sa_mask, NULL));
	for (size_t i = 0; i < COUNT(caught); i++) {
		MUST(sigaction(caught[i], &action, &before));
		if (caught[i] == SIGHUP && before.sa_handler == SIG_IGN)
			signal(SIGHUP, SIG_IGN); /* under nohup */
	}
	leftovers_watch();
	MUST(setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL));
}

void stop_supervising(void)
{
	leftovers_unwatch();
}

static void new_session(int count)
{
	if (current.session)
		xmunmap(current.session, session_size);
	session_size = sizeof(struct session) + (size_t)count * sizeof(struct findings);
	current.session = xshared(session_size);
}

static _Noreturn void become_copy(int copy)
{
	current.copy = copy;
	leftovers_join_group(getpid());
	leftovers_close_lifeline();
	os_die_with_parent();
	for (size_t i = 0; i < COUNT(caught); i++)
		signal(caught[i], SIG_DFL);
	MUST(sigprocmask(SIG_SETMASK, &no_signals, NULL));
	run_copies();
}

static void give_up(const char *what, const char *detail)
{
	char reason[200] = "";

	append(reason, sizeof reason, "%s: %s", what, detail);
	give_up_in(current.session, EXIT_FAILED, reason);
}

static void start_copies(int count)
{
	for (int i = 0; i < count && !current.session->status; i++) {
		copies[i] = fork();
		if (!copies[i])
			become_copy(i);
		if (copies[i] < 0)
			give_up("fork", strerror(errno));
		else
			leftovers_join_group(copies[i]);
	}
}

/* Returns how many copies have ended since the last call. */
static int reap_copies(int count)
{
	int ended = 0, status = 0;

	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
		for (int i = 0; i < count; i++) {
			if (copies[i] != pid)
				continue;
			copies[i] = 0;
			ended++;
			if (WIFSIGNALED(status))
				give_up("crashed", strsignal(WTERMSIG(status)));
			else if (WEXITSTATUS(status) || !current.session->copies[i].done)
				give_up("ended early", "it gave no reason");
		}
	return ended;
}

/* Counted in ticks, so that time spent stopped or suspended is not held against it. */
static void on_tick(uint64_t *idle_ticks, unsigned *progress)
{
	const uint64_t limit_s =
	    request.timeout_s *
	    (has_flag(current.point->which, DISK) ? DISK_PATIENCE : 1);
	char detail[64] = "";

	if (request.format == RECORD && getppid() != parent)
		stop_signal = SIGTERM;
	if (request.format == RECORD && ticks % 2 == 0 &&
	    write(STDOUT_FILENO, "alive\n", 6) < 0 && errno != EINTR)
		give_up("cannot write the output", strerror(errno));
	*idle_ticks = *progress == current.session->progress ? *idle_ticks + 1 : 0;
	*progress = current.session->progress;
	if (*idle_ticks < limit_s * TICKS_PER_SECOND)
		return;
	append(detail, sizeof detail, "no progress in %" PRIu64 " s", limit_s);
	give_up("timed out", detail);
}

static void wait_for_copies(int count)
{
	uint64_t idle_ticks = 0;
	unsigned progress = 0;

	for (int running = count; running && !current.session->status && !stop_signal;) {
		const sig_atomic_t before = ticks;

		sigsuspend(&no_signals);
		if (errno != EINTR)
			give_up("sigsuspend", strerror(errno));
		running -= reap_copies(count);
		if (running && ticks != before)
			on_tick(&idle_ticks, &progress);
	}
}

static _Noreturn void die_of(int number)
{
	stop_supervising();
	signal(number, SIG_DFL);
	sigprocmask(SIG_SETMASK, &no_signals, NULL);
	raise(number);
	_exit(128 + number);
}

int supervise_point(const struct point *point)
{
	const int count =
	    own_value(point, OWN_AS) ? 1 : (int)own_value(point, OWN_COPIES);

	current.point = point;
	new_session((int)own_value(point, OWN_COPIES));
	if (has_flag(point->which, FILES))
		leftovers_make_scratch();
	start_copies(count);
	wait_for_copies(count);

	/* Taken now: what the dying say of each other is no failure. */
	const int status = current.session->status;

	leftovers_remove();
	if (stop_signal)
		die_of(stop_signal);
	return status;
}
