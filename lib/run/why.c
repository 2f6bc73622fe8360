/* WHY=yes: profiles, in a pass of their own after the timed rounds. */
#include <string.h>

#include "run/measurement.h"
#include "run/process.h"

static struct words names_to_profile(const struct measurement *run)
{
	const struct jobs *jobs = &run->plan.jobs;
	const bool lone = run->sides == 1;
	const struct words changed =
	    lone ? (struct words){0} : find_verdicts(run).changed;
	struct words names = {0};

	for (const struct job *job = jobs->at; job < jobs->at + jobs->count; job++) {
		const bool chosen = job->class != JOB_CONTROL &&
		                    (*run->settings->text[KEY_ONLY] || !job->is_detail);

		for (const char **name = job->names.at; *name; name++)
			if (lone ? chosen : has_word(&changed, *name))
				add_word(&names, *name);
	}
	return names;
}

/* A profile that cannot be had is no failure: the row was measured. */
static void keep_answer(struct record *record, const char *name, struct answer answer)
{
	const char *reason = answer.reason;
	bool answered = false;
	char *rest;

	for (char *line = strtok_r(answer.output, "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		flatten(line);
		if (matches_any(line, "samples?* function?* unsampled?*"))
			answered |= record_line(record, line);
		else if (strstr(line, name))
			reason = strstr(line, name) + strlen(name);
	}
	/* A probe that is silent has given its profile with its values. */
	if (!answered && (answer.status || *answer.output))
		record_line(record, kept("unsampled %s no profile: %.300s", name,
		                         reason + strspn(reason, " ")));
}

static bool take_profile(struct record *record, const char *name)
{
	const struct side *side = record->side;

	if (dictionary_find(&record->retired, name) != NOT_FOUND)
		return true;
	start_on(side,
	         COMMAND(probe_path(&side->probes, up_to(name, "/")), "--why", "--record",
	                 "1", "--profile", side->settings.text[KEY_PROFILE], name));
	const struct answer answer = side->executor->finish(side->executor);

	if (answer.stopped)
		return false;
	keep_answer(record, name, answer);
	return record_save(record) && side->executor->state == EXECUTOR_WORKING;
}

bool take_profiles(struct measurement *run)
{
	const struct words names = names_to_profile(run);

	if (names.count)
		fprintf(stderr, "Profiling %zu row(s)\n", names.count);
	for (size_t side = 0; side < run->sides; side++)
		for (size_t i = 0; i < names.count; i++)
			if (!take_profile(&run->records[side], names.at[i]))
				return false;
	return true;
}
