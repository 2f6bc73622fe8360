#include "run/side.h"

#include <stdlib.h>

#include "base/public.h"
#include "run/process.h"
#include "run/say.h"

static const struct side *sides;
static size_t side_count;

struct side checked_side(struct side side)
{
	const char **settings = side.settings.text;

	side.probes = find_probes(settings[KEY_BIN], side.settings.places.build);
	check_settings(&side.settings);
	hide_name(settings[KEY_PEER]);
	settings[KEY_SCRATCH] = absolute_path(settings[KEY_SCRATCH]);
	if (side.command)
		set_key(&side.settings, "CMD_ab", side.command, FROM_SIDE, "");
	side.variables = probe_variables(&side.settings);
	return side;
}

void open_sides(const struct side *all, size_t count)
{
	sides = all;
	side_count = count;
	if (!become_supervisor())
		give_up("start a process");
}

void start_on(const struct side *side, const char *const command[])
{
	struct executor *executor = side->executor;

	executor->task = (struct task){command, side->variables.at, side->wrapper,
	                               setting_count(&side->settings, KEY_TIMEOUT)};
	if (executor->start)
		executor->start(executor);
}

struct answer need_answer(const struct side *side)
{
	const struct answer answer = side->executor->finish(side->executor);

	if (answer.stopped || side->executor->state != EXECUTOR_WORKING) {
		end_job(0);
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

	for (size_t i = 0; i < side_count; i++) {
		const enum executor_state state = sides[i].executor->state;

		if (state == EXECUTOR_LOST || (state == EXECUTOR_BROKEN && !i))
			return false;
		broken |= state == EXECUTOR_BROKEN;
	}
	return broken;
}
