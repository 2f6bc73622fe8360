/* The readers' output: runs, metrics and values, checked against those read before. */
#include <string.h>
#include <strings.h>

#include "results/formats/source.h"

#define PLAIN_RANK 1000 /* after the sections of results files */

const char *intern(const char *text)
{
	return results_keep(source.results, text);
}

const char *file_label(void)
{
	const char *slash = strrchr(source.origin.file, '/');
	char label[256] = "";

	append(label, sizeof label, "%s", slash ? slash + 1 : source.origin.file);
	char *dot = strrchr(label, '.');

	if (dot && dot != label && strlen(dot) == 4 && dot[1] > '9')
		*dot = 0;
	flatten(label);
	return intern(label);
}

struct run *run_at(uint32_t run)
{
	return &source.results->runs[run];
}

uint32_t add_run(const char *label)
{
	const uint32_t run =
	    results_add_run(source.results, source.origin.file, file_label());

	run_at(run)->origin = source.origin;
	run_at(run)->label_is_made_up = true;
	set_label(run, label);
	return run;
}

void set_label(uint32_t run, const char *label)
{
	if (!label || !*label)
		return;
	run_at(run)->label = intern(label);
	run_at(run)->label_is_made_up = false;
}

void set_fact(uint32_t run, const char *key, const char *text)
{
	results_set_env(source.results, run, key, text);
	if (run_at(run)->env_count > MAX_ENV)
		refuse("more than %d env keys", MAX_ENV);
}

void add_remark(enum remark_kind kind, uint32_t run, const char *name, const char *text)
{
	struct results *results = source.results;

	*PUSH(results->remarks, results->remark_count) =
	    (struct remark){kind, run, intern(name), intern(text)};
}

static enum better usual_direction(const char *base_unit)
{
	if (matches_any(base_unit, "ns ns/* *-ns */op " INSTRUCTIONS))
		return BETTER_LOWER;
	return matches_any(base_unit, "*/s") ? BETTER_HIGHER : BETTER_NONE;
}

uint32_t declare_metric(const char *name, const char *base_unit, enum better better)
{
	if (strlen(name) > MAX_NAME)
		refuse("a metric's name is longer than %d bytes", MAX_NAME);
	const uint32_t index = results_add_metric(source.results, name);
	struct metric *metric = &source.results->metrics[index];

	if (!metric->unit) {
		metric->unit = intern(base_unit);
		metric->better = usual_direction(base_unit);
	}
	if (strcasecmp(metric->unit, base_unit) != 0 ||
	    (strcmp(metric->unit, base_unit) != 0 &&
	     is_timed(metric->unit) != is_timed(base_unit)))
		refuse("%s: the unit \"%.40s\" cannot be converted to \"%.40s\", which "
		       "it had before%s",
		       name, base_unit, metric->unit,
		       starts_with(base_unit, INSTRUCTIONS) ||
		               starts_with(metric->unit, INSTRUCTIONS)
		           ? ": counted instructions cannot be set beside times"
		           : "");
	if (better == BETTER_UNSTATED)
		return index;
	if (metric->better_is_stated && metric->better != better)
		refuse("%s: better is \"%s\" here but was \"%s\" before", name,
		       better_words[better], better_words[metric->better]);
	metric->better = better;
	metric->better_is_stated = true;
	return index;
}

void describe_metric(struct metric wanted)
{
	const uint32_t index = results_add_metric(source.results, wanted.name);
	struct metric *metric = &source.results->metrics[index];

	if (metric->described)
		return;
	/* A summary shows a headline again in its grid. */
	if (*wanted.axes || wanted.described) {
		metric->axes = intern(wanted.axes);
		metric->title = intern(wanted.title);
	}
	if (*metric->section && !wanted.described)
		return;
	metric->described = wanted.described;
	metric->section = intern(wanted.section);
	metric->rank = wanted.rank;
	metric->label = intern(wanted.label);
	metric->role = wanted.role;
	if (!wanted.described && starts_with(wanted.name, "control/"))
		metric->role = ROLE_CONTROL;
}

void add_value(struct value value)
{
	struct results *results = source.results;

	if (!(value.number >= 1e-15 && value.number <= 1e20) &&
	    !(value.number == 0 && may_be_zero(results->metrics[value.metric].unit)))
		refuse("the value %g is not between 1e-15 and 1e20", value.number);
	if (results->value_count == MAX_VALUES)
		refuse("more than %d values in all", MAX_VALUES);
	*PUSH(results->values, results->value_count) = value;
}

struct value *add_measurement(uint32_t run, const char *name, const char *unit,
                              enum better better, struct value value)
{
	const struct unit known = unit_named(unit);
	const bool control = starts_with(name, "control/");

	value.run = run;
	value.metric = declare_metric(name, known.base, better);
	value.number = in_base_unit(value.number, known);
	const struct metric *metric = &source.results->metrics[value.metric];

	/* Metrics that have no section are grouped by direction. */
	if (!*metric->section)
		describe_metric((struct metric){
		    name, .section = control ? "Controls" : "Results", .label = name,
		    .axes = "",
		    .rank = PLAIN_RANK + (control ? 3 : (metric->better + 2) % 3)});
	if (!(value.number > 0 || (value.number == 0 && may_be_zero(known.base)))) {
		add_remark(REMARK_SKIP, run, name, "no usable figure");
		return NULL;
	}
	add_value(value);
	return &source.results->values[source.results->value_count - 1];
}
