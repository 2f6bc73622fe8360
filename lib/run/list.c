/* "osgauge list": the plan of a run, a metric and its label on each line. */
#include <string.h>

#include "run/plan.h"
#include "run/process.h"
#include "run/say.h"

/* What the probe says of all its names in the plan. */
static struct words ask_for_lines(const struct side *side, const struct jobs *jobs,
                                  const char *probe)
{
	struct words command = {0};

	add_words(&command, COMMAND(probe_path(&side->probes, probe), "--list",
	                            "--profile", side->settings.text[KEY_PROFILE]));
	add_words(&command, selected(jobs, probe).at);
	return split_words(ask(side, command.at).output, "\n");
}

static const char *line_for(const struct words *lines, const char *name)
{
	for (size_t i = 0; i < lines->count; i++)
		if (starts_with(lines->at[i], name) && lines->at[i][strlen(name)] == ' ')
			return lines->at[i];
	return name;
}

int list_plan(struct side *side)
{
	struct words lines = {0};
	const struct plan plan = make_plan(side, 1, false);
	bool failed = false;

	for (size_t i = 0; i < plan.jobs.count; i++) {
		const struct job *job = &plan.jobs.at[i];

		if (!i || strcmp(job->probe, job[-1].probe) != 0)
			lines = ask_for_lines(side, &plan.jobs, job->probe);
		for (const char **name = job->names.at; *name; name++)
			puts(line_for(&lines, *name));
	}
	flush_stdout();
	for (size_t i = 0; i < plan.excuses->count; i++) {
		const char *line = plan.excuses->at[i];

		failed |= starts_with(line, "fail ");
		say("%s", starts_with(line, "fail 1 ")
		              ? kept("fail %s", line + strlen("fail 1 "))
		              : line);
	}
	return failed ? STATUS_FAILED : 0;
}
