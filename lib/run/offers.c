#include "run/offers.h"

#include <string.h>

#include "base/public.h"
#include "run/process.h"
#include "run/say.h"

void add_skipped(struct offer *offer, const char *name, const char *reason)
{
	if (has_word(&offer->skipped, name))
		return;
	add_word(&offer->skipped, name);
	add_word(&offer->reasons, reason);
}

/* Returns what is wrong with it, or NULL. */
static const char *take_line(struct offer *offer, const char *probe, const char *line,
                             bool by_name)
{
	struct job job;

	if (parse_job(line, &job)) {
		if (strcmp(job.probe, probe) != 0)
			return kept("the program must have its probe's name, %.80s",
			            job.probe);
		/* A row that is asked for by its name is no detail. */
		if (by_name && job.class == JOB_DETAIL)
			job.class = JOB_HEADLINE;
		add_job(&offer->jobs, &job, NULL);
	} else if (starts_with(line, kept("skip %s/", probe))) {
		const char *name = line + strlen("skip "),
		           *rest = name + strcspn(name, " ");

		add_skipped(offer, up_to(name, " "), trimmed(rest, strlen(rest)));
	} else if (starts_with(line, "optional ")) {
		add_word(&offer->optional, line + strlen("optional "));
	} else if (strcmp(line, "alive") != 0) {
		return kept("bad line in its plan" QUOTING "%.80s", line);
	}
	return NULL;
}

static void take_plan(struct offer *offer, const char *probe, struct answer answer,
                      const char *name)
{
	const int status = answer.outcome.status;
	const struct words lines = split_words(answer.output, "\n");
	const char *fault = status ? answer.outcome.reason : NULL;

	for (size_t i = 0; i < lines.count && !fault; i++)
		fault = take_line(offer, probe, lines.at[i], name);
	if (!fault)
		return;
	if (name && status == STATUS_NOT_POSSIBLE)
		add_skipped(offer, name, kept("%s", fault));
	char *excuse = kept("%s %s %s", status == STATUS_NOT_POSSIBLE ? "skip" : "fail 1",
	                    probe, fault);

	flatten(excuse);
	add_word(&offer->planless, probe);
	if (status != STATUS_NOT_POSSIBLE)
		add_word(&offer->failed, probe);
	add_word(&offer->excuses, excuse);
}

void ask_probe(const struct side *sides, size_t count, struct offer *offers,
               const char *probe, const char *profile, const char *name)
{
	for (const struct side *side = sides; side < sides + count; side++) {
		struct words command = {0};

		add_words(&command, COMMAND(probe_path(&side->probes, probe), "--plan",
		                            "--profile", profile, name));
		if (has_word(&side->probes.names, probe))
			start_on(side, command.at);
	}
	for (size_t i = 0; i < count; i++)
		if (has_word(&sides[i].probes.names, probe))
			take_plan(&offers[i], probe, need_answer(&sides[i]), name);
}

void add_offer(struct offer *offer, const struct offer *more, const struct words *names)
{
	add_jobs(&offer->jobs, &more->jobs, names);
	for (size_t i = 0; i < more->skipped.count; i++)
		if (has_word(names, more->skipped.at[i]))
			add_skipped(offer, more->skipped.at[i], more->reasons.at[i]);
}

struct words selected(const struct offer *offer, const struct words *patterns)
{
	const char *any = join_words(patterns, " ");
	struct words all = {0}, names = {0};

	add_words(&all, offer->jobs.names.at);
	add_words(&all, offer->skipped.at);
	for (size_t i = 0; i < all.count; i++)
		if (is_selected(all.at[i], any))
			add_word(&names, all.at[i]);
	return names;
}

struct words unmatched(const struct offer *offer, const struct words *patterns)
{
	struct words left = {0};

	for (size_t i = 0; i < patterns->count; i++) {
		const struct words one = split_words(patterns->at[i], " ");
		bool used = selected(offer, &one).count;

		for (size_t k = 0; k < offer->planless.count; k++)
			used |= may_select(offer->planless.at[k], &one);
		if (!used)
			add_word(&left, patterns->at[i]);
	}
	return left;
}

bool may_select(const char *probe, const struct words *patterns)
{
	const size_t length = strlen(probe);

	for (size_t i = 0; i < patterns->count; i++) {
		const char *pattern = patterns->at[i];
		const size_t fixed = strcspn(pattern, "*?[");

		if (fixed > length ? starts_with(pattern, probe) && pattern[length] == '/'
		                   : !strncmp(pattern, probe, fixed) &&
		                         (pattern[fixed] || fixed == length))
			return true;
	}
	return false;
}
