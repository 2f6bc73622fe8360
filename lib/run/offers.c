#include "run/offers.h"

#include <string.h>

#include "base/public.h"
#include "run/process.h"
#include "run/say.h"

struct planner {
	const struct side *side;
	struct selection *selection;
	struct words probes; /* those worth asking */
	struct offer taken;
};

/* Answers that were fetched ahead, by key_of. */
static struct dictionary fetched;
static struct answer *fetched_answers;

static struct words plan_command(const struct side *side, const char *probe,
                                 const char *profile, const char *name)
{
	struct words command = {0};

	add_words(&command, COMMAND(probe_path(&side->probes, probe), "--plan",
	                            "--profile", profile, name));
	return command;
}

static const char *key_of(const struct side *side, const char *probe, const char *profile)
{
	return kept("%s %s %s", side->name ? side->name : "", probe, profile);
}

void fetch_offers_at_once(const struct side *sides, size_t count)
{
	const char *profile = sides->settings.text[KEY_PROFILE];
	struct selection selection = start_selection(&sides->settings);

	for (const char **probe = sides->probes.names.at; *probe; probe++) {
		if (!wants_probe(&selection, *probe))
			continue;
		for (size_t i = 0; i < count; i++)
			start_on(&sides[i],
			         plan_command(&sides[i], *probe, profile, NULL).at);
		for (size_t i = 0; i < count; i++) {
			struct answer answer = need_answer(&sides[i]);
			size_t index =
			    dictionary_add(&fetched, key_of(&sides[i], *probe, profile));

			answer.output = kept("%s", answer.output);
			*PUSH(fetched_answers, index) = answer;
		}
	}
}

/* Adds the probe's jobs, or only the name's, to the offer. Returns its excuse, if any. */
static const char *ask_probe(const struct side *side, const char *probe,
                             const char *profile, const char *name, struct offer *offer)
{
	const uint32_t index =
	    name ? NOT_FOUND : dictionary_find(&fetched, key_of(side, probe, profile));
	const struct answer answer =
	    index == NOT_FOUND ? ask(side, plan_command(side, probe, profile, name).at)
	                       : fetched_answers[index];
	const struct words lines = split_words(answer.output, "\n");
	struct job job;

	if (answer.outcome.status)
		return kept("%s %s %s",
		            answer.outcome.status == STATUS_NOT_POSSIBLE ? "skip"
		                                                         : "fail 1",
		            probe, answer.outcome.reason);
	for (size_t i = 0; i < lines.count; i++) {
		if (parse_job(lines.at[i], &job) && !strcmp(job.probe, probe)) {
			/* A row that is asked for by its name is no detail. */
			if (name && job.class == JOB_DETAIL)
				job.class = JOB_HEADLINE;
			add_job(&offer->jobs, &job, job.names);
		} else if (parse_job(lines.at[i], &job)) {
			return kept(
			    "fail 1 %s the program must have its probe's name, %.80s",
			    probe, job.probe);
		} else if (starts_with(lines.at[i], kept("skip %s/", probe))) {
			add_word(&offer->excuses, lines.at[i]);
		} else if (starts_with(lines.at[i], "optional ")) {
			add_word(&offer->optional, lines.at[i] + strlen("optional "));
		} else if (strcmp(lines.at[i], "alive") != 0) {
			char *excuse =
			    kept("fail 1 %s bad line in its plan" QUOTING "%.80s", probe,
			         lines.at[i]);

			flatten(excuse);
			return excuse;
		}
	}
	return NULL;
}

/* With `among`, it is a further offer: the controls are already planned. */
static void take_offer(struct planner *planner, const struct offer *offer,
                       const struct words *among)
{
	for (size_t k = 0; k < offer->jobs.count; k++) {
		const struct job *job = &offer->jobs.at[k];
		struct words names = {0};

		if (among && job->class == JOB_CONTROL)
			continue;
		for (size_t i = 0; i < job->names.count; i++) {
			const bool wanted =
			    wants_name(planner->selection, job->names.at[i], among) &&
			    (!among || among->count) &&
			    (planner->selection->only.texts.count ||
			     !has_word(&offer->optional, job->names.at[i]));

			planner->taken.has_work |= wanted;
			if (wanted || job->class == JOB_CONTROL)
				add_word(&names, job->names.at[i]);
		}
		add_job(&planner->taken.jobs, job, names);
	}
	for (size_t i = 0; i < offer->excuses.count; i++) {
		const char *line = offer->excuses.at[i], *name = line + strlen("skip ");

		if (wants_name(planner->selection, up_to(name, " "), among) &&
		    (!among || among->count))
			add_once(&planner->taken.excuses, line);
	}
}

static void take_profile(struct planner *planner, const char *profile)
{
	struct offer offer = {0};

	for (size_t i = 0; i < planner->probes.count; i++) {
		const char *probe = planner->probes.at[i];
		const char *excuse =
		    ask_probe(planner->side, probe, profile, NULL, &offer);

		if (excuse) {
			excuse_probe(planner->selection, probe);
			add_word(&planner->taken.excuses, excuse);
			planner->taken.has_work = true;
		}
	}
	take_offer(planner, &offer, NULL);
}

/* For patterns with no use so far: ONLY may take from a larger profile, and SKIP match
 * there. */
static void take_from_larger_profile(struct planner *planner, const char *profile,
                                     bool whole_names)
{
	const struct words unused = unused_patterns(&planner->selection->only);
	struct words among = {0};
	struct offer offer = {0};

	if (!unused.count && !unused_patterns(&planner->selection->skip).count)
		return;
	for (size_t i = 0; i < planner->probes.count; i++)
		ask_probe(planner->side, planner->probes.at[i], profile, NULL, &offer);
	for (size_t i = 0; i < unused.count; i++)
		if (!whole_names || has_name(&offer.jobs, unused.at[i]))
			add_word(&among, unused.at[i]);
	take_offer(planner, &offer, &among);
}

/*
 * ONLY may also name a metric that is in no plan, if its probe can measure it. A row's
 * scaling rows do not stand in for it.
 */
static void take_unplanned_names(struct planner *planner, const struct words *probes,
                                 const char *profile)
{
	const struct patterns *only = &planner->selection->only;

	for (size_t i = 0; i < only->texts.count; i++) {
		const char *name = only->texts.at[i], *probe = up_to(name, "/");
		const struct words among = split_words(name, " ");
		struct offer offer = {0};

		if (!is_metric_name(name) || !strchr(name, '/') ||
		    !has_word(probes, probe) || has_name(&planner->taken.jobs, name) ||
		    (only->used[i] &&
		     !has_name(&planner->taken.jobs, kept("%s/copies=1", name))))
			continue;
		ask_probe(planner->side, probe, profile, name, &offer);
		take_offer(planner, &offer, &among);
	}
}

/* A summary's rows keep their jobs in our own plan. Those of other sizes get one each. */
static void take_rows(struct planner *planner, const struct words *probes,
                      const struct words *rows, const char *profile)
{
	struct offer usual = {0}, offer = {0};
	struct words asked = {0};

	for (size_t i = 0; i < rows->count; i++) {
		const char *name = rows->at[i], *probe = up_to(name, "/");
		const char *excuse = kept("skip %s no such probe here", name);
		struct offer own = {0};

		if (has_word(probes, probe) && !has_word(&asked, probe))
			ask_probe(planner->side, probe, profile, NULL, &usual);
		add_word(&asked, probe);
		if (has_name(&usual.jobs, name))
			continue;
		if (has_word(probes, probe))
			excuse = ask_probe(planner->side, probe, profile, name, &own);
		if (excuse)
			add_word(&own.excuses,
			         starts_with(excuse, "skip ")
			             ? excuse
			             : kept("skip %s its probe has no such row", name));
		take_offer(planner, &own, NULL);
	}
	for (size_t i = 0; i < usual.jobs.count; i++) {
		struct words names = {0};

		for (size_t k = 0; k < usual.jobs.at[i].names.count; k++)
			if (has_word(rows, usual.jobs.at[i].names.at[k]))
				add_word(&names, usual.jobs.at[i].names.at[k]);
		add_job(&offer.jobs, &usual.jobs.at[i], names);
	}
	take_offer(planner, &offer, NULL);
}

struct offer take_offers(struct side *side, struct selection *selection)
{
	const struct words probes = side->probes.names;
	const bool like = *side->settings.text[KEY_LIKE];
	struct planner planner = {side, .selection = selection};
	struct offer liked = {0};
	struct words rows = {0};

	if (like)
		liked.jobs = read_like(&side->settings, &rows);
	const char *profile = side->settings.text[KEY_PROFILE];

	for (size_t i = 0; i < probes.count; i++)
		if (like ? !strcmp(probes.at[i], "control")
		         : wants_probe(selection, probes.at[i]))
			add_word(&planner.probes, probes.at[i]);
	take_profile(&planner, profile);
	take_offer(&planner, &liked, NULL);
	take_rows(&planner, &probes, &rows, profile);
	if (!like && !strcmp(profile, "quick"))
		take_from_larger_profile(&planner, "default", false);
	if (!like)
		take_from_larger_profile(&planner, "full", true);
	take_unplanned_names(&planner, &probes, profile);
	return planner.taken;
}
