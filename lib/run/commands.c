/* "ab --commands": each side times its own command, as the one row lat_cmd/ab. */
#include <stdlib.h>
#include <string.h>

#include "run/plan.h"
#include "run/process.h"
#include "run/say.h"

#define ROW "lat_cmd/ab"

void choose_command_row(struct settings *settings)
{
	static const enum key keys[] = {KEY_ONLY, KEY_SKIP, KEY_LIKE};

	for (size_t i = 0; i < COUNT(keys); i++) {
		const char *text = keys[i] == KEY_ONLY ? ROW : "";

		if (settings->origin[keys[i]] == FROM_ARGUMENT &&
		    strcmp(settings->text[keys[i]], text) != 0)
			reject("--commands has one row, " ROW
			       ", so leave out ONLY, SKIP and LIKE");
		set_key(settings, key_name(keys[i]), text, BY_DEFAULT, "");
	}
}

void warn_of_unused_preparations(const struct side *side)
{
	const struct words *commands = &side->settings.commands;
	struct words keys = {0};

	for (size_t i = 0; i < commands->count; i++)
		add_word(&keys, up_to(commands->at[i], "="));
	for (size_t i = 0; i < keys.count; i++) {
		const char *command = kept("CMD%s", strchr(keys.at[i], '_'));

		if (!has_word(&keys, command))
			say("warning: %s is ignored: %s", keys.at[i],
			    side->command ? "--commands takes PREPARE_ab"
			                  : kept("there is no %s", command));
	}
}

/* Returns why it failed, or NULL. */
static const char *try_command(const struct side *side)
{
	const struct answer answer =
	    ask(side, COMMAND(probe_path(&side->probes, "lat_cmd"), "--record", "1",
	                      "--profile", side->settings.text[KEY_PROFILE], ROW));
	const char *line = strstr(answer.output, "fail 1 " ROW " ");

	if (!line)
		return answer.status ? answer.reason : NULL;
	return up_to(line + strlen("fail 1 " ROW " "), "\n");
}

void try_commands(const struct side *sides, size_t count, struct plan *plan,
                  bool is_check)
{
	if (!has_word(&plan->jobs.names, ROW))
		reject("--commands needs the probe lat_cmd: %s",
		       plan->excuses->count ? plan->excuses->at[0] : "it is not in BIN");
	const double start = seconds_now();

	for (size_t i = 0; i < count; i++) {
		const char *failure = try_command(&sides[i]);

		if (failure && !(is_check && i)) {
			say("command %s failed: %s", sides[i].name, failure);
			exit(STATUS_FAILED);
		}
		if (failure)
			add_text(&plan->excuses[i], "fail 1 " ROW " %s", failure);
	}
	for (size_t i = 0; i < plan->jobs.count; i++)
		if (plan->jobs.at[i].class != JOB_CONTROL)
			plan->jobs.at[i].ms =
			    (uint64_t)(1000 * (seconds_now() - start) / (double)count);
}
