#include "run/job.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_NAME = 3, MAX_MS = 999999999 };

static const char *const classes[] = {"control", "headline", "slow", "detail", "disk"};

void add_job(struct jobs *jobs, const struct job *job, const struct words *wanted)
{
	struct job part = *job;

	part.names = (struct words){0};
	for (const char **name = job->names.at; *name; name++)
		if (!wanted || has_word(wanted, *name))
			add_word(&part.names, *name);
	if (!part.names.count)
		return;
	part.ms = job->ms * part.names.count / job->names.count;
	if (jobs->count == jobs->room) {
		struct job *larger =
		    lasting(jobs->room += jobs->room + 8, sizeof *larger);

		for (size_t i = 0; i < jobs->count; i++)
			larger[i] = jobs->at[i];
		jobs->at = larger;
	}
	jobs->at[jobs->count++] = part;
	add_words(&jobs->names, part.names.at);
}

void add_jobs(struct jobs *jobs, const struct jobs *more, const struct words *wanted)
{
	for (size_t i = 0; i < more->count; i++)
		add_job(jobs, &more->at[i], wanted);
}

struct words selected(const struct jobs *jobs, const char *patterns)
{
	struct words names = {0};

	for (size_t i = 0; i < jobs->names.count; i++)
		if (is_selected(jobs->names.at[i], patterns))
			add_word(&names, jobs->names.at[i]);
	return names;
}

bool parse_job(const char *line, struct job *job)
{
	const struct words words = split_words(line, " ");

	if (words.count <= FIRST_NAME || strcmp(words.at[0], "job") != 0)
		return false;
	*job = (struct job){.probe = up_to(words.at[FIRST_NAME], "/")};
	for (size_t i = FIRST_NAME; i < words.count; i++) {
		const char *name = words.at[i];

		/* The probe becomes a path, and the name an argument. */
		if (!is_metric_name(name) || !strchr(LETTERS_AND_DIGITS "_", *name) ||
		    strcmp(up_to(name, "/"), job->probe) != 0)
			return false;
		add_word(&job->names, name);
	}
	const char *class = strcmp(words.at[1], "disk-detail") ? words.at[1] : "disk";

	job->is_detail = strstr(words.at[1], "detail");
	for (; job->class < COUNT(classes); job->class += 1)
		if (!strcmp(class, classes[job->class]))
			return parse_count(words.at[2], &job->ms) && job->ms <= MAX_MS;
	return false;
}

void print_job(FILE *out, const struct job *job)
{
	fprintf(out, "job %s %" PRIu64, classes[job->class], job->ms);
	for (size_t i = 0; i < job->names.count; i++)
		fprintf(out, " %s", job->names.at[i]);
	fputc('\n', out);
}
