#include "probe/supervise.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>

#include "probe/cleanup.h"
#include "probe/copy.h"
#include "probe/counted_rows.h"
#include "probe/cpus.h"
#include "probe/current.h"
#include "probe/distance.h"
#include "probe/output.h"
#include "probe/scratch.h"
#include "probe/why.h"

enum {
	TICKS_PER_SECOND = 4,
	DISK_TIMEOUT_FACTOR = 12,
	PAUSE_SECONDS = 3,
	CLEAN_UP_SECONDS = 2
};

static const int caught[] = {SIGCHLD, SIGALRM, SIGCONT, SIGINT,
                             SIGTERM, SIGHUP,  SIGQUIT, SIGTSTP};
static volatile sig_atomic_t ticks, suspension_asked, continued, stop_signal;
static sigset_t no_signals;
static pid_t parent, copies[MAX_COPIES];

static void note_signal(int number)
{
	if (number == SIGALRM)
		ticks++;
	else if (number == SIGCONT)
		continued = true;
	else if (number == SIGTSTP)
		suspension_asked = true;
	else if (number != SIGCHLD)
		stop_signal = number;
}

static void start_supervising(void)
{
	const struct timeval tick = {.tv_usec = 1000000 / TICKS_PER_SECOND};
	struct sigaction action = {.sa_handler = note_signal}, before;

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
		if ((caught[i] == SIGHUP || caught[i] == SIGTSTP) &&
		    before.sa_handler == SIG_IGN)
			signal(caught[i], SIG_IGN); /* as under nohup */
	}
	cleanup_watch();
	/* A tick would count as work. The host times a counted guest out. */
	if (!request->counted)
		MUST(setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL));
}

static _Noreturn void become_copy(int copy)
{
	for (size_t i = 0; i < COUNT(caught); i++)
		signal(caught[i], SIG_DFL);
	MUST(sigprocmask(SIG_SETMASK, &no_signals, NULL));
	run_copies(copy);
}

static void give_up(const char *what, const char *detail)
{
	char reason[300] = "";

	append(reason, sizeof reason, "%s: %s", what, detail);
	record_failure(EXIT_FAILED, reason);
}

static void start_copies(int count)
{
	memset(copies, 0, (size_t)count * sizeof *copies);
	for (int i = count - 1; i >= 0 && !current.shared->status; i--) {
		if (!i && request->why)
			why_begin_pass();
		copies[i] = fork();
		if (!copies[i])
			become_copy(i);
		if (copies[i] < 0)
			give_up("fork", strerror(errno));
		else
			cleanup_join_group(copies[i]);
	}
}

/* Returns how many copies have ended since the last call. */
static int reap_copies(int count)
{
	int ended = 0, status = 0;

	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0;)
		for (int i = 0; i < count; i++) {
			if (copies[i] != pid)
				continue;
			if (WIFSTOPPED(status)) {
				current.shared->stopped = true;
				continue;
			}
			copies[i] = 0;
			ended++;
			if (WIFSIGNALED(status))
				give_up("crashed", strsignal(WTERMSIG(status)));
			else if (WEXITSTATUS(status) || !current.shared->copies[i].done)
				give_up("ended early", "it gave no reason");
		}
	return ended;
}

static void say_alive(void)
{
	if (request->format == RECORD && ticks % 2 == 0 &&
	    write(STDOUT_FILENO, "alive\n", 6) < 0 && errno != EINTR)
		give_up("cannot write the output", strerror(errno));
}

/* Counted in ticks, so that time spent stopped or suspended is not held against it. */
static void on_tick(uint64_t *idle_ticks, unsigned *progress)
{
	const uint64_t limit_s =
	    request->timeout_s *
	    (has_flag(current.point->which, DISK) ? DISK_TIMEOUT_FACTOR : 1);
	char detail[64] = "";

	if (request->format == RECORD && getppid() != parent)
		stop_signal = SIGTERM;
	say_alive();
	*idle_ticks = *progress == current.shared->progress ? *idle_ticks + 1 : 0;
	*progress = current.shared->progress;
	if (*idle_ticks < limit_s * TICKS_PER_SECOND)
		return;
	append(detail, sizeof detail, "no progress in %" PRIu64 " s", limit_s);
	give_up("timed out", detail);
}

static void wait_for_copies(int count)
{
	uint64_t idle_ticks = 0;
	unsigned progress = 0;

	for (int running = count; running && !current.shared->status && !stop_signal;) {
		const sig_atomic_t before = ticks;
		const time_t asleep = time(NULL);

		continued = false;
		sigsuspend(&no_signals);
		if (errno != EINTR)
			give_up("sigsuspend", strerror(errno));
		if (suspension_asked)
			cleanup_suspend();
		/* A suspended laptop or a paused guest shows only as missed ticks. */
		if (suspension_asked || continued || time(NULL) - asleep >= PAUSE_SECONDS)
			current.shared->stopped = true;
		suspension_asked = false;
		running -= reap_copies(count);
		why_collect();
		if (running && ticks != before)
			on_tick(&idle_ticks, &progress);
	}
}

/* A command may have files of its own to clean up. Its copy passes the signal on. */
static void let_commands_end(int count)
{
	const sig_atomic_t end = ticks + CLEAN_UP_SECONDS * TICKS_PER_SECOND;
	int running = 0;

	for (int i = 0; i < count; i++)
		running += copies[i] > 0 && !kill(copies[i], SIGTERM);
	while (running && ticks < end) {
		sigsuspend(&no_signals);
		running -= reap_copies(count);
		say_alive();
	}
}

static _Noreturn void die_of(int number)
{
	cleanup_unwatch();
	signal(number, SIG_DFL);
	sigprocmask(SIG_SETMASK, &no_signals, NULL);
	raise(number);
	_exit(128 + number);
}

static void make_scratch(void)
{
	const char *root = scratch_root(request->scratch);
	char what[300] = "";

	append(what, sizeof what, "cannot make a directory in %s",
	       request->format == RECORD ? "SCRATCH" : root);
	if (!cleanup_make_scratch(root))
		give_up(what, strerror(errno));
}

static void make_scratch_in_memory(void)
{
	const char *root = scratch_root_in_memory(request->scratch);

	if (!root || !cleanup_make_scratch(root))
		record_failure(EXIT_SKIPPED, "no tmpfs to write in: name one as SCRATCH");
}

/* Returns 0 or an exit status; current.shared holds the details. */
static int supervise(const struct point *point)
{
	static size_t shared_size;
	const int count =
	    own_value(point, OWN_AS) ? 1 : (int)own_value(point, OWN_COPIES);

	if (current.shared)
		xmunmap(current.shared, shared_size);
	shared_size =
	    sizeof(struct shared) + own_value(point, OWN_COPIES) * sizeof(struct result);
	current.shared = xshared(shared_size);
	current.point = point;

	const char *uncounted = request->counted ? before_counting(point) : NULL;

	if (uncounted)
		record_failure(EXIT_SKIPPED, uncounted);
	else if (has_flag(point->which, IN_MEMORY))
		make_scratch_in_memory();
	else if (has_flag(point->which, FILES))
		make_scratch();
	start_copies(count);
	wait_for_copies(count);

	/* Taken now: what the dying say of each other is no failure. */
	const int status = current.shared->status;

	if (request->probe->operand == COMMAND_OPERAND)
		let_commands_end(count);
	cleanup_remove();
	if (stop_signal)
		die_of(stop_signal);
	return status;
}

int measure_points(struct points points)
{
	int outcome = EXIT_SKIPPED;

	if (request->counted && request->why)
		return 0; /* every count has its profile */
	cpus_order();
	start_supervising();
	for (size_t i = 0; i < points.count; i++) {
		const struct point *point = &points.at[i];
		const uint64_t end = now_ns() + request->for_s * 1000000000;
		int status = supervise(point);

		/* A case with .run stretches its span for --for; the others repeat. */
		while (request->why ? why_end_pass(status ? NULL : current.shared->copies)
		                    : !status && now_ns() < end)
			status = supervise(point);
		if (status) {
			print_failure(point, status, current.shared->reason);
		} else if (request->why) {
			status = print_why(point);
		} else {
			combine_copies(current.shared->copies,
			               (int)own_value(point, OWN_COPIES));
			current.shared->copies->stopped = current.shared->stopped;
			current.shared->copies->distance =
			    distance_for(point, current.shared->copies);
			(request->counted ? take_counts
			                  : add_scaling)(point, current.shared->copies);
			print_result(point, current.shared->copies);
		}
		/* The last failure decides; failing that, any measurement. */
		if (outcome == EXIT_SKIPPED || (status && status != EXIT_SKIPPED))
			outcome = status;
	}
	cleanup_unwatch();
	return outcome;
}
