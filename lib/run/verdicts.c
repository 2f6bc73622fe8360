#include "run/verdicts.h"

#include <string.h>

#include "run/process.h"

static const char *compare(const struct judging *judging, size_t side, const char *option,
                           int *status)
{
	const struct record *base = judging->records;
	struct words command = {0};

	add_words(&command,
	          COMMAND(tool_path(&base->side->settings, "report"), "compare", option));
	if (judging->options->threshold)
		add_words(&command, COMMAND("--threshold", judging->options->threshold));
	if (judging->options->check && *judging->only)
		add_words(&command, COMMAND("--only", judging->only));
	add_words(&command, COMMAND(base->writer.path, "--", base[side].writer.path));
	return output_of(command.at, true, status);
}

static struct words cases_judged(const struct judging *judging, const char *verdicts)
{
	struct words names = {0};
	int status;

	for (size_t side = 1; side < judging->sides; side++) {
		const struct words rows =
		    split_words(compare(judging, side, "--tsv", &status), "\n");

		for (size_t i = 0; i < rows.count; i++) {
			const char *row = rows.at[i], *verdict = strrchr(row, '\t');
			const char *stat = strstr(row, "/stat=");

			/* A further figure speaks for its case only if it was asked for.
			 */
			if (verdict && matches_any(verdict + 1, verdicts) &&
			    (!stat || strstr(judging->only, "stat=")))
				add_word(&names, trimmed(row, stat ? (size_t)(stat - row)
				                                   : strcspn(row, "\t")));
		}
	}
	return names;
}

struct words changed_cases(const struct judging *judging)
{
	return cases_judged(judging, "worse better");
}

struct jobs undecided_jobs(const struct judging *judging, const struct jobs *all)
{
	const struct words unclear = cases_judged(judging, "unclear");
	struct jobs jobs = {0};
	bool any = false;
	int status;

	for (size_t side = 1; side < judging->sides; side++) {
		compare(judging, side, "--check", &status);
		if (status == CHECK_BAD || status == CHECK_ERROR)
			return jobs;
	}
	for (const struct job *job = all->at; job < all->at + all->count; job++) {
		bool wanted = job->class == JOB_CONTROL;

		for (size_t i = 0; !wanted && i < job->names.count; i++)
			any |= wanted = has_word(&unclear, job->names.at[i]);
		if (wanted)
			add_job(&jobs, job, job->names);
	}
	return any ? jobs : (struct jobs){0};
}
