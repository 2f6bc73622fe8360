/* The executor that runs programs on this machine. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run/neighbours.h"
#include "run/process.h"
#include "run/say.h"
#include "run/side.h"
#include "run/supervisor.h"

struct native {
	struct executor executor;
	uint32_t timeout;
	bool sent;
};

/* Sides take turns, so they share one. */
static struct supervisor supervisor;
static int tasks, answers;
static volatile sig_atomic_t was_suspended;

static void start_supervisor(void)
{
	int down[2], up[2];

	open_pipe(down);
	open_pipe(up);
	supervisor = fork_supervisor();
	if (supervisor.pid < 0)
		give_up("start a process");
	close(down[!supervisor.pid]);
	close(up[!!supervisor.pid]);
	if (!supervisor.pid)
		serve_tasks(&supervisor, down[0], up[1]);
	tasks = down[1];
	answers = up[0];
}

static uint32_t put_strings(FILE *out, const char *const *strings)
{
	uint32_t count = 0;

	for (; strings[count]; count++)
		fwrite(strings[count], 1, strlen(strings[count]) + 1, out);
	return count;
}

static void start(struct executor *executor, const struct task *task)
{
	struct native *native = (struct native *)executor;
	struct task_header header = {native->timeout, .wrapped = *task->wrapper != 0};
	char *text;
	size_t length;
	FILE *out = open_memstream(&text, &length);

	if (!out)
		give_up("keep a job");
	fwrite(&header, sizeof header, 1, out);
	header.variables = put_strings(out, task->variables);
	if (*task->wrapper) {
		put_strings(out, COMMAND("/bin/sh", "-c"));
		fputs(task->wrapper, out);
		put_strings(out, COMMAND(" \"$@\"", "sh"));
	}
	put_strings(out, task->command);
	if (fclose(out))
		give_up("keep a job");
	header.bytes = (uint32_t)(length - sizeof header);
	memcpy(text, &header, sizeof header);
	was_suspended = false;
	native->sent = !stop_signal && write_fully(tasks, text, length);
	free(text);
}

static bool receive(struct answer *answer)
{
	struct pollfd ready = {.fd = answers, .events = POLLIN};
	struct outcome *outcome = &answer->outcome;

	while (!stop_signal && poll(&ready, 1, TICK_MS) <= 0)
		has_had_neighbour();
	if (stop_signal || !read_fully(answers, outcome, sizeof *outcome) ||
	    outcome->length > MAX_JOB_OUTPUT)
		return false;
	answer->output[outcome->length] = '\0';
	return read_fully(answers, answer->output, outcome->length);
}

static struct answer finish(struct executor *executor)
{
	static char output[MAX_JOB_OUTPUT + 1];
	struct answer answer = {.output = output};

	answer.stopped = !((struct native *)executor)->sent || !receive(&answer);
	answer.suspended = was_suspended;
	if (answer.stopped && !stop_signal) {
		say("the process that runs the jobs has ended unexpectedly");
		executor->state = EXECUTOR_LOST;
	}
	return answer;
}

/* The supervisor itself stays awake, to end the job if we are killed meanwhile. */
static void suspend(struct executor *executor, bool stop)
{
	(void)executor;
	was_suspended = true;
	if (supervisor.pid)
		give_order(&supervisor, stop ? ORDER_PAUSE : ORDER_RESUME);
}

/* Waits until the job has cleaned up. */
static void close_native(struct executor *executor)
{
	const pid_t pid = supervisor.pid;

	(void)executor;
	if (!pid)
		return;
	supervisor.pid = 0;
	close(supervisor.orders);
	close(tasks);
	close(answers);
	wait_for(pid);
}

struct executor *native_executor(const struct side *side)
{
	struct native *native = lasting(1, sizeof *native);

	if (!supervisor.pid)
		start_supervisor();
	native->executor =
	    (struct executor){start, finish, close_native, .suspend = suspend};
	native->timeout = setting_count(&side->settings, KEY_TIMEOUT);
	return &native->executor;
}
