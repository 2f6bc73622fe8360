/* A case's further figures, shown on its own row. Only a lone configuration has room. */
#include <string.h>

#include "report/summary/parts.h"

/* What the figure's label adds to its case's, if that is short; else its stat. */
static const char *stat_name(const struct metric *metric, const char *case_label)
{
	if (starts_with(metric->label, case_label)) {
		const char *rest = metric->label + strlen(case_label);

		rest += strspn(rest, ":, ");
		if (!strcmp(rest, metric->unit))
			return "";
		if (strlen(rest) <= 16 && !strchr(rest, ','))
			return rest;
	}
	return strrchr(metric->name, '/') + strlen("/stat=");
}

bool sits_beside(const struct summary *summary, const struct metric *metric)
{
	if (summary->results->config_count > 1 || metric->role != ROLE_BESIDE ||
	    metric->owner == NOT_FOUND)
		return false;
	const struct metric *owner = &summary->results->metrics[metric->owner];

	/* A cell of a grid with two axes has no room. */
	return owner->all->count && owner->role != ROLE_BESIDE &&
	       (owner->role == ROLE_HEADLINE ||
	        (summary->all &&
	         !(summary->rows[metric->owner].in_grid && strchr(owner->axes, ','))));
}

void add_beside(struct summary *summary, uint32_t index)
{
	const struct metric *metrics = summary->results->metrics,
	                    *metric = &metrics[index];
	const struct estimate own = figure_of(summary, metric->owner, 0);
	struct estimate figure = figure_of(summary, index, 0);
	const struct unit unit = unit_for(metric->unit, figure.figure);
	const char **besides = &summary->rows[metric->owner].besides;

	/* Its row's own marks speak for it, where they can. */
	figure.marks &= MARK_BOUND | (MARK_WHOLE_SPAN & ~own.marks);
	const struct words words = split_words(
	    kept("%s %s %s %s", stat_name(metric, metrics[metric->owner].label),
	         figure_text(&figure, &no_best, unit),
	         strcmp(unit.name, "count") ? unit.name : "",
	         marks_text(summary, &figure, &no_best)),
	    " ");

	*besides = *besides ? kept("%.400s  %s", *besides, join_words(&words, " "))
	                    : join_words(&words, " ");
}

const char *distinction(const struct results *results, const struct metric *metric)
{
	return metric->owner != NOT_FOUND &&
	               !strcmp(metric->label, results->metrics[metric->owner].label)
	           ? kept(", in %s", metric->unit)
	           : "";
}
