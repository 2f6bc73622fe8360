/* Starts each point's copies, and sees that they end. */
#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>

#include "os/process_tree.h"
#include "probe/cleanup.h"
#include "probe/cpus.h"
#include "probe/current.h"
#include "probe/scratch.h"
#include "probe/steps.h"
#include "probe/why.h"

enum { TICKS_PER_SECOND = 4, DISK_TIMEOUT_FACTOR = 12, PAUSE_SECONDS = 3 };

static const int caught[] = {SIGCHLD, SIGALRM, SIGCONT, SIGINT,
                             SIGTERM, SIGHUP,  SIGQUIT, SIGTSTP};
static volatile sig_atomic_t ticks, continued, stop_signal;
static sigset_t no_signals;
static struct supervisor supervisor;
static pid_t copies[MAX_COPIES];

/* Signals come to the first process, which passes them on as orders. */
static void on_signal(int number)
{
	if (number == SIGALRM) {
		ticks++;
	} else if (number == SIGCONT) {
		continued = true;
	} else if (number == SIGTSTP && supervisor.pid) {
		give_order(&supervisor, ORDER_PAUSE);
		suspend_self();
		give_order(&supervisor, ORDER_RESUME);
	} else if (number != SIGCHLD && number != SIGTSTP) {
		stop_signal = number;
		if (supervisor.pid)
			give_order(&supervisor, ORDER_END);
	}
}

/* They stay blocked, except during a wait. */
static void catch_signals(void)
{
	struct sigaction action = {.sa_handler = on_signal}, before;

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
}

static _Noreturn void die_of(int number)
{
	signal(number, SIG_DFL);
	sigprocmask(SIG_SETMASK, &no_signals, NULL);
	raise(number);
	_exit(128 + number);
}

/* The rest of the first process's life. It ends as the supervisor does. */
static _Noreturn void stand_by(bool has_other_children)
{
	int status = 0;

	sigprocmask(SIG_SETMASK, &no_signals, NULL);
	while (waitpid(supervisor.pid, &status, 0) < 0 && errno != ECHILD)
		continue;
	/* Those that a shell left us, as for ">(tee log)", are not ours to end. */
	if (!has_other_children)
		cleanup_processes(0);
	else if (cleanup_group())
		kill(-cleanup_group(), SIGKILL);
	cleanup_files();
	if (stop_signal || WIFSIGNALED(status))
		die_of(stop_signal ? stop_signal : WTERMSIG(status));
	_exit(WEXITSTATUS(status));
}

/* Returns only in the supervisor. */
static void start_supervising(void)
{
	const struct timeval tick = {.tv_usec = 1000000 / TICKS_PER_SECOND};

	if (supervisor.orders)
		return;
	const bool has_other_children = has_running_children();

	catch_signals();
	cleanup_prepare();
	os_adopt_orphans();
	supervisor = fork_supervisor();
	if (supervisor.pid < 0)
		fail_errno("fork");
	if (supervisor.pid)
		stand_by(has_other_children);
	if (request->method->keeps_deadline)
		MUST(setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL));
}

static _Noreturn void become_copy(int copy)
{
	for (size_t i = 0; i < COUNT(caught); i++)
		signal(caught[i], SIG_DFL);
	signal(SIGTTOU, SIG_DFL);
	close(supervisor.orders);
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
	if (request->format == RECORD && write(STDOUT_FILENO, "alive\n", 6) < 0 &&
	    errno != EINTR)
		give_up("cannot write the output", strerror(errno));
}

/* Counted in ticks, so that time spent stopped or suspended is not held against it. */
static void on_tick(uint64_t *idle_ticks, unsigned *progress)
{
	const uint64_t limit_s =
	    request->timeout_s *
	    (has_flag(current.point->which, DISK) ? DISK_TIMEOUT_FACTOR : 1);
	char detail[64] = "";

	if (ticks % 2 == 0)
		say_alive();
	*idle_ticks = *progress == current.shared->progress ? *idle_ticks + 1 : 0;
	*progress = current.shared->progress;
	if (*idle_ticks < limit_s * TICKS_PER_SECOND)
		return;
	append(detail, sizeof detail, "no progress in %" PRIu64 " s", limit_s);
	give_up("timed out", detail);
}

/* Until a signal or an order comes. Returns whether the copies are paused. */
static bool await_news(void)
{
	static enum order order = ORDER_RESUME;
	const time_t asleep = time(NULL);
	fd_set ready;

	FD_ZERO(&ready);
	FD_SET(supervisor.orders, &ready);
	continued = false;
	const int orders =
	    pselect(supervisor.orders + 1, &ready, NULL, NULL, NULL, &no_signals);

	if (orders < 0 && errno != EINTR)
		give_up("pselect", strerror(errno));
	if (orders > 0 && (order = obey_order(&supervisor, cleanup_group())) == ORDER_END)
		stop_signal = SIGTERM;
	/* A suspended laptop or a paused guest shows only as missed ticks. */
	if (orders > 0 || continued ||
	    (request->method->keeps_deadline && time(NULL) - asleep >= PAUSE_SECONDS))
		current.shared->stopped = true;
	return order == ORDER_PAUSE;
}

static void wait_for_copies(int count)
{
	uint64_t idle_ticks = 0;
	unsigned progress = 0;

	for (int running = count; running && !current.shared->status && !stop_signal;) {
		const sig_atomic_t before = ticks;
		const bool paused = await_news();

		running -= reap_copies(count);
		why_collect();
		if (running && ticks != before && !paused)
			on_tick(&idle_ticks, &progress);
	}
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

	const char *uncounted =
	    request->method->before ? request->method->before(point) : NULL;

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

	/* A command may have files of its own to clean up. Its copy passes the signal on.
	 */
	cleanup_processes(
	    request->probe->operand == COMMAND_OPERAND ? GRACE_MS + MORE_GRACE_MS : 0);
	cleanup_files();
	if (stop_signal)
		die_of(stop_signal);
	return status;
}

int measure_points(struct points points)
{
	int outcome = EXIT_SKIPPED;

	if (!points.count)
		return 0;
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
			request->method->after(point, current.shared->copies);
			print_result(point, current.shared->copies);
		}
		/* The last failure decides; failing that, any measurement. */
		if (outcome == EXIT_SKIPPED || (status && status != EXIT_SKIPPED))
			outcome = status;
	}
	return outcome;
}
