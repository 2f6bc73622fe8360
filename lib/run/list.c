/* "osgauge list": the plan of a run, a metric and its label on each line. */
#include <string.h>

#include "run/plan.h"
#include "run/process.h"
#include "run/say.h"

/* Adds the probe's lines for these names, or with none for the whole profile. */
static void ask_for_lines(const struct side *side, const char *probe,
                          const char *const *names, struct words *lines)
{
	struct words command = {0};

	add_words(&command, COMMAND(probe_path(&side->probes, probe), "--list",
	                            "--profile", side->settings.text[KEY_PROFILE]));
	add_words(&command, names);
	add_words(lines, split_words(ask(side, command.at).output, "\n").at);
}

static const char *line_for(const struct words *lines, const char *name)
{
	for (size_t i = 0; i < lines->count; i++)
		if (starts_with(lines->at[i], name) && lines->at[i][strlen(name)] == ' ')
			return lines->at[i];
	return NULL;
}

int list_plan(struct side *side)
{
	struct words asked = {0}, lines = {0};
	const struct plan plan = make_plan(side, 1, false);
	bool failed = false;

	for (size_t i = 0; i < plan.jobs.count; i++) {
		const struct job *job = &plan.jobs.at[i];

		if (!has_word(&asked, job->probe)) {
			add_word(&asked, job->probe);
			ask_for_lines(side, job->probe, COMMAND(NULL), &lines);
		}
		for (const char **name = job->names.at; *name; name++) {
			if (!line_for(&lines, *name))
				ask_for_lines(side, job->probe, COMMAND(*name), &lines);
			const char *line = line_for(&lines, *name);

			puts(line ? line : *name);
		}
	}
	flush_stdout();
	close_sides();
	for (size_t i = 0; i < plan.excuses->count; i++) {
		const char *line = plan.excuses->at[i];

		failed |= starts_with(line, "fail ");
		say("%s", starts_with(line, "fail 1 ")
		              ? kept("fail %s", line + strlen("fail 1 "))
		              : line);
	}
	return failed ? STATUS_FAILED : 0;
}
