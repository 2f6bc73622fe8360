/* Starts each point's copies, sees that they end, and removes what they leave. */
#include <sys/sem.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "os/supervisor.h"
#include "probe/current.h"
#include "probe/scratch.h"
#include "probe/steps.h"

enum { DISK_TIMEOUT_FACTOR = 12 };

static pid_t copies[MAX_COPIES];
static int scratch_lock = -1;

/* Shared with the first process, which removes them if the supervisor is killed. */
static struct {
	atomic_int semaphore_count;
	int semaphores[MAX_COPIES]; /* each id, plus 1 */
	char scratch[4096];
} * owned;

const char *probe_scratch(void)
{
	static _Thread_local char path[4200];

	if (*path)
		return path;
	if (!*owned->scratch)
		fail("the case needs the FILES flag");
	append(path, sizeof path, "%s/%d", owned->scratch, probe_copy());
	MUST(mkdir(path, 0700));
	return path;
}

void probe_own_semaphores(int id)
{
	owned->semaphores[owned->semaphore_count++] = id + 1;
}

static void remove_owned(void)
{
	while (owned->semaphore_count) {
		int *slot = &owned->semaphores[--owned->semaphore_count];

		if (*slot)
			semctl(*slot - 1, 0, IPC_RMID);
		*slot = 0;
	}
	if (scratch_lock >= 0)
		close(scratch_lock);
	scratch_lock = -1;
	if (*owned->scratch)
		scratch_remove(owned->scratch);
	*owned->scratch = '\0';
}

PRINTF_LIKE(1) static void fail_point(const char *format, ...)
{
	char *reason;

	FORMAT_ARGUMENTS(reason, format);
	record_failure(EXIT_FAILED, reason);
	free(reason);
}

static void make_scratch(bool in_memory)
{
	const char *root =
	    (in_memory ? scratch_root_in_memory : scratch_root)(request->scratch);

	if (root)
		scratch_lock = scratch_make(root, owned->scratch, sizeof owned->scratch);
	if (scratch_lock < 0 && in_memory)
		record_failure(EXIT_SKIPPED, "no tmpfs to write in: name one as SCRATCH");
	else if (scratch_lock < 0)
		fail_point("cannot make a directory in %s: %s",
		           request->format == RECORD ? "SCRATCH" : root, strerror(errno));
}

static void start_copies(int count)
{
	memset(copies, 0, (size_t)count * sizeof *copies);
	for (int i = count - 1; i >= 0 && !current.shared->status; i--) {
		if (!i && request->why)
			why_begin_pass();
		copies[i] = fork();
		if (!copies[i])
			run_copies(i);
		if (copies[i] < 0)
			fail_point("fork: %s", strerror(errno));
		else
			join_job(copies[i]);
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
				fail_point("crashed: %s", strsignal(WTERMSIG(status)));
			else if (WEXITSTATUS(status) || !current.shared->copies[i].done)
				fail_point("ended early: it gave no reason");
		}
	return ended;
}

static void wait_for_copies(int count)
{
	const uint64_t limit_s =
	    request->timeout_s *
	    (has_flag(current.point->which, DISK) ? DISK_TIMEOUT_FACTOR : 1);
	uint64_t ticks = 0, last_progress = 0;

	if (request->method->keeps_deadline && start_ticks())
		fail_point("setitimer: %s", strerror(errno));
	for (int running = count; running && !current.shared->status && !stop_signal;) {
		const struct news news = await_news(-1, -1);

		if (news.stopped)
			current.shared->stopped = true;
		running -= reap_copies(count);
		why_collect();
		if (!running || !news.tick)
			continue;
		if (++ticks % 2 == 0 && request->format == RECORD &&
		    write(STDOUT_FILENO, "alive\n", 6) < 0 && errno != EINTR)
			fail_point("cannot write the output: %s", strerror(errno));
		if (atomic_exchange(&current.shared->progress, false))
			last_progress = ticks;
		if (ticks - last_progress >= limit_s * TICKS_PER_SECOND)
			fail_point("timed out: no progress in %" PRIu64 " s", limit_s);
	}
}

/* Returns 0 or an exit status; current.shared holds the details. */
static int supervise(const struct point *point)
{
	static size_t shared_size;
	const uint64_t all = own_value(point, OWN_COPIES);
	const int processes = own_value(point, OWN_AS) ? 1 : (int)all;

	if (current.shared)
		xmunmap(current.shared, shared_size);
	shared_size = sizeof(struct shared) + all * sizeof(struct result);
	current.shared = xshared(shared_size);
	current.point = point;

	const char *excuse =
	    request->method->before ? request->method->before(point) : NULL;

	if (excuse)
		record_failure(EXIT_SKIPPED, excuse);
	else if (has_flag(point->which, FILES | IN_MEMORY))
		make_scratch(has_flag(point->which, IN_MEMORY));
	start_copies(processes);
	wait_for_copies(processes);

	/* Taken now: what the dying say of each other is no failure. */
	const int status = current.shared->status;

	/* A command may have files to clean up. Its copy passes the signal on. */
	end_job(request->probe->operand == COMMAND_OPERAND ? GRACE_MS + MORE_GRACE_MS
	                                                   : 0);
	remove_owned();
	pass_on_signal();
	return status;
}

static int measure_point(const struct point *point)
{
	const uint64_t end = now_ns() + request->for_s * 1000000000;
	int status = supervise(point);

	/* A case with .run stretches its span for --for; the others repeat. */
	while (request->why ? why_end_pass(status ? NULL : current.shared->copies)
	                    : !status && now_ns() < end)
		status = supervise(point);
	struct result *result = current.shared->copies;

	if (status) {
		char failure[32] = "";

		append(failure, sizeof failure, "fail %" PRIu64, request->round);
		print_remark(status == EXIT_SKIPPED ? "skip" : failure, point->name,
		             current.shared->reason);
		return status;
	}
	if (request->why)
		return print_why(point);
	combine_copies(result, (int)own_value(point, OWN_COPIES));
	result->stopped = current.shared->stopped;
	request->method->after(point, result);
	print_result(point, result);
	return 0;
}

int measure_points(struct points points)
{
	int outcome = points.count ? EXIT_SKIPPED : 0;

	if (!owned) {
		owned = xshared(sizeof *owned);
		final_clean_up = remove_owned;
		if (!become_supervisor())
			fail_errno("fork");
	}
	for (size_t i = 0; i < points.count; i++) {
		const int status = measure_point(&points.at[i]);

		/* The last failure decides; failing that, any measurement. */
		if (outcome == EXIT_SKIPPED || (status && status != EXIT_SKIPPED))
			outcome = status;
	}
	return outcome;
}
