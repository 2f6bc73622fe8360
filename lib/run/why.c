#include "run/why.h"

#include <string.h>

#include "run/process.h"
#include "run/say.h"
#include "run/sides.h"

static struct words names_to_profile(size_t sides, const struct plan *plan,
                                     const struct check *check)
{
	const struct words changed =
	    sides > 1 ? cases_judged(check, "worse better") : (struct words){0};
	struct words names = {0};

	for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
		for (const char **name = job->names.at; *name; name++)
			if (sides > 1 ? has_word(&changed, *name)
			              : job->class != JOB_CONTROL &&
			                    (*check->only || (job->class != JOB_DETAIL &&
			                                      !job->is_detail)))
				add_word(&names, *name);
	return names;
}

/* A profile that cannot be had is no failure: the row was measured. */
static void keep_answer(struct record *record, const char *name, struct answer answer)
{
	const char *reason = answer.outcome.reason;
	bool answered = false;
	char *rest;

	for (char *line = strtok_r(answer.output, "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		flatten(line);
		if (starts_with(line, "samples ") || starts_with(line, "function ") ||
		    starts_with(line, "unsampled ")) {
			fprintf(record->writer.lines, "%.400s\n", line);
			answered = true;
		} else if (strstr(line, name)) {
			reason = strstr(line, name) + strlen(name);
		}
	}
	if (!answered)
		fprintf(record->writer.lines, "unsampled %s no profile: %.300s\n", name,
		        reason + strspn(reason, " "));
}

static bool take_profile(struct record *record, const char *name)
{
	const struct side *side = record->side;

	if (dictionary_find(&record->retired, name) != NOT_FOUND)
		return true;
	const struct answer answer = run_on(
	    side, COMMAND(probe_path(&side->probes, trimmed(name, strcspn(name, "/"))),
	                  "--why", "--record", "1", "--profile",
	                  side->settings.text[KEY_PROFILE], name));

	if (answer.stopped)
		return false;
	keep_answer(record, name, answer);
	return save_record(record);
}

bool take_profiles(struct record *records, size_t sides, const struct plan *plan,
                   const struct check *check)
{
	const struct words names = names_to_profile(sides, plan, check);

	if (names.count)
		fprintf(stderr, "Profiling %zu row(s)\n", names.count);
	for (size_t side = 0; side < sides; side++)
		for (size_t i = 0; i < names.count; i++)
			if (!take_profile(&records[side], names.at[i]))
				return false;
	return true;
}
