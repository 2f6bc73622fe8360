#include "run/commands.h"

#include <stdlib.h>
#include <string.h>

#include "run/process.h"
#include "run/say.h"
#include "run/sides.h"

#define ROW "lat_cmd/ab"

struct settings load_command_settings(char *const *places, char *const *arguments)
{
	struct words all = {0};

	add_words(&all, COMMAND("ONLY=", "SKIP=", "LIKE="));
	add_words(&all, (const char *const *)arguments);
	struct settings settings = load_settings(places, (char *const *)all.at);
	const char **text = settings.text;

	if (!*text[KEY_ONLY])
		text[KEY_ONLY] = ROW;
	if (strcmp(text[KEY_ONLY], ROW) != 0 || *text[KEY_SKIP] || *text[KEY_LIKE])
		reject("--commands has one row, " ROW
		       ", so leave out ONLY, SKIP and LIKE");
	return settings;
}

/* Returns why it failed, or NULL. */
static const char *try_command(const struct side *side)
{
	const struct answer answer =
	    ask(side, COMMAND(probe_path(&side->probes, "lat_cmd"), "--record", "1",
	                      "--profile", side->settings.text[KEY_PROFILE], ROW));
	const char *line = strstr(answer.output, ROW " "),
	           *reason = answer.outcome.reason;
	const char *complaint = strstr(reason, ": "); /* the command's own last line */

	if (!answer.outcome.status)
		return NULL;
	if (!line)
		return kept("%s", reason);
	line += strlen(ROW " ");
	return kept("%.*s%s", (int)strcspn(line, "\n"), line, complaint ? complaint : "");
}

void try_commands(const struct side sides[MAX_SIDES], struct plan *plan, bool is_check)
{
	if (!plan_has_name(plan, ROW))
		reject("--commands needs the probe lat_cmd: %s",
		       plan->excuses.count ? plan->excuses.at[0] : "it is not in BIN");
	catch_signals();
	const double start = seconds_now();

	for (int i = 0; i < MAX_SIDES; i++) {
		const char *failure = try_command(&sides[i]);

		if (failure && !(is_check && i)) {
			say("command %s failed: %s", sides[i].name, failure);
			exit(STATUS_FAILED);
		}
	}
	for (struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
		if (job->class != JOB_CONTROL)
			job->ms = (uint64_t)(1000 * (seconds_now() - start) / MAX_SIDES);
}
