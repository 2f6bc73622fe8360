/* "ab --commands": each side times its own command, as the one row lat_cmd/ab. */
#include <stdlib.h>
#include <string.h>

#include "run/plan.h"
#include "run/process.h"
#include "run/say.h"

#define ROW "lat_cmd/ab"

void choose_command_row(struct settings *settings)
{
	const char **text = settings->text;

	if ((settings->typed[KEY_ONLY] && *text[KEY_ONLY] &&
	     strcmp(text[KEY_ONLY], ROW) != 0) ||
	    (settings->typed[KEY_SKIP] && *text[KEY_SKIP]) ||
	    (settings->typed[KEY_LIKE] && *text[KEY_LIKE]))
		reject("--commands has one row, " ROW
		       ", so leave out ONLY, SKIP and LIKE");
	text[KEY_ONLY] = ROW;
	text[KEY_SKIP] = text[KEY_LIKE] = "";
	settings->by_default[KEY_ONLY] = settings->by_default[KEY_SKIP] =
	    settings->by_default[KEY_LIKE] = true;
}

/* Returns why it failed, or NULL. */
static const char *try_command(const struct side *side)
{
	const struct answer answer =
	    ask(side, COMMAND(probe_path(&side->probes, "lat_cmd"), "--record", "1",
	                      "--profile", side->settings.text[KEY_PROFILE], ROW));
	const char *line = strstr(answer.output, "fail 1 " ROW " ");

	if (!line)
		return answer.outcome.status ? kept("%s", answer.outcome.reason) : NULL;
	line += strlen("fail 1 " ROW " ");
	return up_to(line, "\n");
}

void try_commands(const struct side *sides, size_t count, struct plan *plan,
                  bool is_check)
{
	if (!has_name(&plan->jobs, ROW))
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
			add_word(&plan->excuses[i], kept("fail 1 " ROW " %s", failure));
	}
	for (size_t i = 0; i < plan->jobs.count; i++)
		if (plan->jobs.at[i].class != JOB_CONTROL)
			plan->jobs.at[i].ms =
			    (uint64_t)(1000 * (seconds_now() - start) / (double)count);
}
