#include "run/native.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run/process.h"
#include "run/say.h"

static pid_t shell;
static FILE *jobs, *answers;
static void (*on_tick)(void);
static volatile sig_atomic_t orders = -1; /* the descriptor of jobs */
static volatile sig_atomic_t was_suspended;

/* The supervisor itself stays awake, to end the job if we are killed meanwhile. */
static void suspend_job(struct executor *executor, bool stop)
{
	const char order = stop ? SUSPEND_JOB : RESUME_JOB;

	(void)executor;
	was_suspended = true;
	if (orders >= 0)
		(void)!write(orders, &order, 1);
}

void loop_on_tick(void (*tick)(void))
{
	on_tick = tick;
}

/* The supervisor ends its job when this pipe closes, as it also does if we are killed. */
static void stop(struct executor *executor)
{
	(void)executor;
	if (!shell)
		return;
	orders = -1;
	fclose(jobs);
	while (getc(answers) != EOF)
		continue;
	fclose(answers);
	wait_for(shell);
	shell = 0;
}

static void start_loop(const struct settings *settings)
{
	const char *script = kept("%s/scripts/driver/loop.sh", settings->places.top);
	int down[2], up[2];

	open_pipe(down);
	open_pipe(up);
	/* A group of its own can clean up even after ours gets SIGKILL. */
	shell =
	    start_process(COMMAND("/bin/sh", script, tool_path(settings, "supervise")),
	                  (int[]){down[0], up[1], 2}, true);
	close(down[0]);
	close(up[1]);
	jobs = fdopen(down[1], "w");
	answers = fdopen(up[0], "r");
	if (!jobs || !answers)
		give_up("start the driver's loop");
	orders = fileno(jobs);
}

static bool send_job(const struct task *task)
{
	sigset_t suspension, mask;

	/* An order must not land inside a job. */
	sigemptyset(&suspension);
	sigaddset(&suspension, SIGTSTP);
	sigprocmask(SIG_BLOCK, &suspension, &mask);
	was_suspended = false;
	fprintf(jobs, "\n%s\n", task->wrapper);
	for (const char *const *word = task->variables; *word; word++)
		if (!strpbrk(*word, "\t\n"))
			fprintf(jobs, "%s\t", *word);
	fputc('\n', jobs);
	for (const char *const *word = task->command; *word; word++)
		fprintf(jobs, "%s\t", *word);
	fputc('\n', jobs);
	const bool sent = !fflush(jobs);

	sigprocmask(SIG_SETMASK, &mask, NULL);
	return sent;
}

static bool await_answer(struct answer *answer)
{
	struct pollfd ready = {.fd = fileno(answers), .events = POLLIN};
	struct outcome *outcome = &answer->outcome;

	do {
		if (on_tick)
			on_tick();
	} while (!stop_signal && poll(&ready, 1, TICK_MS) <= 0);
	if (stop_signal || !fread(outcome, sizeof *outcome, 1, answers) ||
	    outcome->length > MAX_JOB_OUTPUT)
		return false;
	answer->output[outcome->length] = '\0';
	return fread(answer->output, 1, outcome->length, answers) == outcome->length;
}

static void start(struct executor *executor, const struct task *task)
{
	if (!send_job(task))
		executor->state = EXECUTOR_LOST;
}

static struct answer finish(struct executor *executor)
{
	static char output[MAX_JOB_OUTPUT + 1];
	struct answer answer = {.output = output};

	answer.stopped = stop_signal || executor->state || !await_answer(&answer);
	answer.suspended = was_suspended;
	if (answer.stopped && !stop_signal) {
		say("the driver's loop has ended unexpectedly");
		executor->state = EXECUTOR_LOST;
	}
	return answer;
}

struct executor *native_executor(const struct side *side)
{
	static struct executor executor = {start, finish, stop, .suspend = suspend_job};

	if (!shell)
		start_loop(&side->settings);
	return &executor;
}
