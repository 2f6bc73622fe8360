#include "run/offers.h"

#include <string.h>

#include "base/public.h"
#include "run/process.h"
#include "run/say.h"

void add_skipped(struct offer *offer, const char *name, const char *reason)
{
	const struct job job = {JOB_DETAIL, .names = split_words(name, " "),
	                        .skipped = reason};

	add_job(&offer->jobs, &job, NULL);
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
	const int status = answer.status;
	const struct words lines = split_words(answer.output, "\n");
	const char *fault = status ? answer.reason : NULL;

	for (size_t i = 0; i < lines.count && !fault; i++)
		fault = take_line(offer, probe, lines.at[i], name);
	if (!fault)
		return;
	char *reason = kept("%s", fault);

	flatten(reason);
	add_word(&offer->planless, probe);
	add_text(&offer->excuses, "%s %s %s",
	         status == STATUS_NOT_POSSIBLE ? "skip" : "fail 1", probe, reason);
	if (status != STATUS_NOT_POSSIBLE)
		add_word(&offer->excused, probe);
	else if (name)
		add_skipped(offer, name, reason);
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

const char *unmatched(const struct offer *offer, const char *patterns)
{
	const struct words all = split_words(patterns, " ");
	struct words left = {0};

	for (size_t i = 0; i < all.count; i++) {
		bool used = selected(&offer->jobs, all.at[i]).count;

		for (size_t k = 0; k < offer->planless.count; k++)
			used |= may_select(offer->planless.at[k], all.at[i]);
		if (!used)
			add_word(&left, all.at[i]);
	}
	return join_words(&left, " ");
}

bool may_select(const char *probe, const char *patterns)
{
	for (const char *at = patterns; *(at += strspn(at, " "));
	     at += strcspn(at, " ")) {
		const size_t fixed = strcspn(at, "*?[/ ");

		/* A wildcard may stand for the rest of the probe's name, and more. */
		if (!strncmp(at, probe, fixed) &&
		    (!probe[fixed] || strspn(at + fixed, "*?[")))
			return true;
	}
	return false;
}
