#include "run/plan.h"

#include <stdlib.h>
#include <string.h>

#include "run/like.h"
#include "run/process.h"
#include "run/say.h"
#include "run/sides.h"

struct planner {
	const struct side *side;
	struct selection *selection;
	struct words probes; /* those worth asking */
	struct plan plan;
};

void add_part_of_job(struct plan *plan, const struct job *job, struct words names)
{
	if (names.count)
		*PUSH(plan->jobs, plan->count) =
		    (struct job){job->class, job->ms * names.count / job->names.count,
		                 job->probe, names, job->is_detail};
}

bool plan_has_name(const struct plan *plan, const char *name)
{
	for (size_t i = 0; i < plan->count; i++)
		if (has_word(&plan->jobs[i].names, name))
			return true;
	return false;
}

/* Adds the probe's jobs, or only the name's, to the offer. Returns its excuse, if any. */
static const char *ask_probe(const struct side *side, const char *probe,
                             const char *profile, const char *name, struct plan *offer)
{
	const struct answer answer =
	    ask(side, COMMAND(probe_path(&side->probes, probe), "--plan", "--profile",
	                      profile, name));
	const struct words lines = split_words(answer.output, "\n");
	struct job job;

	if (answer.outcome.status)
		return kept("%s %s %s",
		            answer.outcome.status == STATUS_NOT_POSSIBLE ? "skip"
		                                                         : "fail 1",
		            probe, answer.outcome.reason);
	for (size_t i = 0; i < lines.count; i++) {
		if (parse_job(lines.at[i], &job) && !strcmp(job.probe, probe)) {
			*PUSH(offer->jobs, offer->count) = job;
		} else if (parse_job(lines.at[i], &job)) {
			return kept(
			    "fail 1 %s the program must have its probe's name, %.80s",
			    probe, job.probe);
		} else if (starts_with(lines.at[i], kept("skip %s/", probe))) {
			add_word(&offer->excuses, lines.at[i]);
		} else if (starts_with(lines.at[i], "optional ")) {
			add_word(&offer->optional, lines.at[i] + strlen("optional "));
		} else if (strcmp(lines.at[i], "alive") != 0) {
			char *excuse = kept("fail 1 %s bad line in its plan: %.80s",
			                    probe, lines.at[i]);

			flatten(excuse);
			return excuse;
		}
	}
	return NULL;
}

/* Uses up the offer. With `among`, it is a further one: the controls are already planned.
 */
static void take_offer(struct planner *planner, struct plan *offer,
                       const struct words *among)
{
	for (const struct job *job = offer->jobs; offer->count--; job++) {
		struct words names = {0};

		if (among && job->class == JOB_CONTROL)
			continue;
		for (size_t i = 0; i < job->names.count; i++) {
			const bool wanted =
			    wants_name(planner->selection, job->names.at[i], among) &&
			    (!among || among->count) &&
			    (planner->selection->only.texts.count ||
			     !has_word(&offer->optional, job->names.at[i]));

			planner->plan.has_work |= wanted;
			if (wanted || job->class == JOB_CONTROL)
				add_word(&names, job->names.at[i]);
		}
		add_part_of_job(&planner->plan, job, names);
	}
	for (size_t i = 0; i < offer->excuses.count; i++) {
		const char *line = offer->excuses.at[i], *name = line + strlen("skip ");

		if (wants_name(planner->selection, trimmed(name, strcspn(name, " ")),
		               among) &&
		    (!among || among->count) && !has_word(&planner->plan.excuses, line))
			add_word(&planner->plan.excuses, line);
	}
	free(offer->jobs);
}

static void take_profile(struct planner *planner, const char *profile)
{
	struct plan offer = {0};

	for (size_t i = 0; i < planner->probes.count; i++) {
		const char *probe = planner->probes.at[i];
		const char *excuse =
		    ask_probe(planner->side, probe, profile, NULL, &offer);

		if (excuse) {
			excuse_probe(planner->selection, probe);
			add_word(&planner->plan.excuses, excuse);
			planner->plan.has_work = true;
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
	struct plan offer = {0};

	if (!unused.count && !unused_patterns(&planner->selection->skip).count)
		return;
	for (size_t i = 0; i < planner->probes.count; i++)
		ask_probe(planner->side, planner->probes.at[i], profile, NULL, &offer);
	for (size_t i = 0; i < unused.count; i++)
		if (!whole_names || plan_has_name(&offer, unused.at[i]))
			add_word(&among, unused.at[i]);
	take_offer(planner, &offer, &among);
}

/* Rows for several copies do not stand in for the plain one. */
static bool has_copies_of(const struct plan *plan, const char *name)
{
	const char *start = kept("%s/copies=", name);

	for (size_t i = 0; i < plan->count; i++)
		for (size_t k = 0; k < plan->jobs[i].names.count; k++)
			if (starts_with(plan->jobs[i].names.at[k], start))
				return true;
	return false;
}

/* ONLY may also name a metric that is in no plan, if its probe can measure it. */
static void take_unplanned_names(struct planner *planner, const struct words *probes,
                                 const char *profile)
{
	const struct patterns *only = &planner->selection->only;

	for (size_t i = 0; i < only->texts.count; i++) {
		const char *name = only->texts.at[i],
		           *probe = trimmed(name, strcspn(name, "/"));
		const struct words among = split_words(name, " ");
		struct plan offer = {0};

		if (!is_metric_name(name) || !strchr(name, '/') ||
		    !has_word(probes, probe) || plan_has_name(&planner->plan, name) ||
		    (only->used[i] && !has_copies_of(&planner->plan, name)))
			continue;
		ask_probe(planner->side, probe, profile, name, &offer);
		for (size_t k = 0; k < offer.count; k++)
			if (offer.jobs[k].class == JOB_DETAIL)
				offer.jobs[k].class = JOB_HEADLINE;
		take_offer(planner, &offer, &among);
	}
}

/* A summary's rows keep their jobs in our own plan. Those of other sizes get one each. */
static void take_rows(struct planner *planner, const struct words *probes,
                      const struct words *rows, const char *profile)
{
	struct plan usual = {0}, offer = {0};
	struct words asked = {0};

	for (size_t i = 0; i < rows->count; i++) {
		const char *name = rows->at[i],
		           *probe = trimmed(name, strcspn(name, "/"));
		const char *excuse = kept("skip %s no such probe here", name);
		struct plan own = {0};

		if (has_word(probes, probe) && !has_word(&asked, probe))
			ask_probe(planner->side, probe, profile, NULL, &usual);
		add_word(&asked, probe);
		if (plan_has_name(&usual, name))
			continue;
		if (has_word(probes, probe))
			excuse = ask_probe(planner->side, probe, profile, name, &own);
		if (excuse)
			add_word(&own.excuses,
			         starts_with(excuse, "skip ")
			             ? excuse
			             : kept("skip %s its probe has no such row", name));
		for (size_t k = 0; k < own.count; k++)
			if (own.jobs[k].class == JOB_DETAIL)
				own.jobs[k].class = JOB_HEADLINE;
		take_offer(planner, &own, NULL);
	}
	for (size_t i = 0; i < usual.count; i++) {
		struct words names = {0};

		for (size_t k = 0; k < usual.jobs[i].names.count; k++)
			if (has_word(rows, usual.jobs[i].names.at[k]))
				add_word(&names, usual.jobs[i].names.at[k]);
		add_part_of_job(&offer, &usual.jobs[i], names);
	}
	free(usual.jobs);
	take_offer(planner, &offer, NULL);
}

struct plan make_plan(struct side *side, struct selection *selection)
{
	const struct words probes = side->probes.names;
	const bool like = *side->settings.text[KEY_LIKE];
	struct planner planner = {side, selection, {0}, {0}};
	struct plan liked = {0};
	struct words rows = {0};

	if (like)
		liked.jobs = read_like(&side->settings, &liked.count, &rows);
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
	return planner.plan;
}
