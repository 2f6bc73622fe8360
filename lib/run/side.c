#include "run/side.h"

#include <stdlib.h>

#include "base/public.h"
#include "run/process.h"
#include "run/say.h"

static struct executor *executors[MAX_SIDES];
static struct task tasks[MAX_SIDES];
static size_t executor_count;

struct words side_variables(const struct side *side)
{
	struct words variables = command_variables();

	for (enum key key = FIRST_PROBE_KEY; key < KEY_COUNT; key++)
		if (*side->settings.text[key])
			add_word(&variables, kept("OSGAUGE_%s=%s", key_names[key],
			                          side->settings.text[key]));
	if (side->command)
		add_word(&variables, kept("OSGAUGE_CMD_ab=%s", side->command));
	return variables;
}

struct side checked_side(struct side side)
{
	const char **settings = side.settings.text;

	side.probes = find_probes(settings[KEY_BIN], side.settings.places.build);
	check_settings(&side.settings);
	hide_name(settings[KEY_PEER]);
	/* A wrapper may change directory. */
	settings[KEY_SCRATCH] = absolute_path(settings[KEY_SCRATCH]);
	return side;
}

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

struct answer need_answer(const struct side *side)
{
	const struct answer answer = side->executor->finish(side->executor);

	if (answer.stopped || side->executor->state != EXECUTOR_WORKING) {
		close_sides();
		pass_on_signal();
		exit(STATUS_FAILED);
	}
	return answer;
}

struct answer ask(const struct side *side, const char *const command[])
{
	start_on(side, command);
	return need_answer(side);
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
