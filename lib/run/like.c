/* LIKE: repeating the jobs of a results file, or the rows of a summary. */
#include <string.h>

#include "results/read.h"
#include "run/say.h"
#include "run/settings.h"

/* A further figure comes with its case, and an efficiency needs the figure for one copy.
 */
static void add_rows(const struct results *results, struct words *rows)
{
	for (size_t i = 0; i < results->value_count; i++) {
		const struct metric *metric =
		    &results->metrics[results->values[i].metric];
		const char *name = metric->name, *copies = strstr(name, "/copies=");

		if (metric->role == ROLE_CONTROL ||
		    !strchr(LETTERS_AND_DIGITS "_", *name))
			continue;
		if (copies && matches_any(name, "*/stat=efficiency"))
			add_once(rows, kept("%.*s/copies=1", (int)(copies - name), name));
		add_once(rows, without_stat(name));
	}
}

void read_like(struct settings *settings)
{
	static struct results results;
	char *path = kept("%s", settings->text[KEY_LIKE]);
	struct read_error error;
	struct job job;

	if (!*path)
		return;
	const bool readable = read_distinct_files(&results, &path, 1, &error);
	const struct run *run = results.run_count ? results.runs : &(struct run){0};

	/* A wrapped job explains more than what the mailer did to the lines after it. */
	for (uint32_t i = 0; i < run->job_count; i++) {
		const struct job_line *line = &run->jobs[i];

		if (!parse_job(line->text, &job))
			reject("LIKE=%s: line %zu is %s", path, line->number,
			       starts_with(line->text, "job ")
			           ? "not a valid job"
			           : "part of a job that a mailer wrapped");
		if (job.class != JOB_CONTROL)
			add_job(&settings->like_jobs, &job, NULL);
	}
	if (!readable)
		reject("LIKE=%s", error.text);
	for (size_t i = 0; i < results.warning_count; i++)
		say("warning: %s", results.warnings[i]);
	if (run->printed)
		add_rows(&results, &settings->like_rows);
	if (!settings->like_jobs.count && !settings->like_rows.count)
		reject("LIKE=%s: it lists no jobs", path);
	const char *profile = run_env(run, "profile");

	if (settings->origin[KEY_PROFILE] <= FROM_CONFIG)
		set_key(settings, "PROFILE",
		        profile && matches_any(profile, PROFILES) ? profile : "",
		        BY_DEFAULT, "");
	results_free(&results);
}
