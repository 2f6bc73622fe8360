#include "run/execute.h"

#include <stdlib.h>

#include "run/process.h"
#include "run/say.h"

static struct executor *executors[MAX_SIDES];
static struct task tasks[MAX_SIDES];
static size_t executor_count;

static void suspend_sides(bool stop)
{
	for (size_t i = 0; i < executor_count; i++)
		if (executors[i]->suspend)
			executors[i]->suspend(executors[i], stop);
}

void close_sides(void)
{
	for (size_t i = 0; i < executor_count; i++)
		executors[i]->close(executors[i]);
}

void open_sides(struct side *sides, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		executors[i] = sides[i].executor;
		tasks[i].variables = side_variables(&sides[i]).at;
	}
	executor_count = count;
	catch_signals();
	pass_on_suspension(suspend_sides);
	if (atexit(close_sides))
		give_up("arrange to clean up");
}

void start_on(const struct side *side, const char *const command[])
{
	struct task *task = &tasks[side->name ? *side->name - 'A' : 0];

	task->command = command;
	task->wrapper = side->wrapper;
	side->executor->start(side->executor, task);
}

struct answer finish_on(const struct side *side)
{
	return side->executor->finish(side->executor);
}

struct answer run_on(const struct side *side, const char *const command[])
{
	start_on(side, command);
	return finish_on(side);
}

struct answer ask(const struct side *side, const char *const command[])
{
	const struct answer answer = run_on(side, command);

	if (answer.stopped || side->executor->state != EXECUTOR_WORKING) {
		close_sides();
		pass_on_signal();
		exit(STATUS_FAILED);
	}
	return answer;
}

bool is_new_side_broken(void)
{
	bool broken = false;

	for (size_t i = 0; i < executor_count; i++) {
		if (executors[i]->state == EXECUTOR_WORKING)
			continue;
		if (!i || executors[i]->state == EXECUTOR_LOST)
			return false;
		broken = true;
	}
	return broken;
}
