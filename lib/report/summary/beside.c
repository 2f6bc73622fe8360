/* A case's further figures, shown on its own row. */
#include <string.h>

#include "base/words.h"
#include "report/basis.h"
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

void add_besides(struct summary *summary, struct table *table, uint32_t index)
{
	const struct metric *metrics = summary->results->metrics,
	                    *owner = &metrics[index];
	char text[400] = "";

	while (owner->role != ROLE_BESIDE &&
	       (index = summary->next_beside[index]) != NOT_FOUND) {
		struct estimate figure = figure_of(summary, index, 0);
		const struct unit unit = unit_for(metrics[index].unit, figure.figure);
		const char *name = stat_name(&metrics[index], owner->label);

		/* Its row's own marks speak for it, where they can. */
		figure.marks &=
		    MARK_BOUND | (owner->basis == WHOLE_SPAN ? 0 : MARK_WHOLE_SPAN);
		const struct short_text marks = marks_text(summary, &figure, &no_best);

		append(text, sizeof text, "  %s%s%s", name, *name ? " " : "",
		       figure_text(&figure, &no_best, unit).s);
		if (strcmp(unit.name, "count") != 0)
			append(text, sizeof text, " %s", unit.name);
		if (*marks.s)
			append(text, sizeof text, " %s", marks.s);
	}
	table_cell(table, "%s", text + strspn(text, " "));
}

static bool has_case(const struct results *results, const struct metric *metric)
{
	return results->config_count == 1 && metric->role == ROLE_BESIDE &&
	       metric->owner != NOT_FOUND &&
	       results->metrics[metric->owner].value_count &&
	       results->metrics[metric->owner].role != ROLE_BESIDE;
}

void find_besides(struct summary *summary)
{
	const struct results *results = summary->results;
	uint32_t *next = summary->next_beside;

	for (uint32_t m = 0; m < results->metric_count; m++)
		next[m] = NOT_FOUND;
	for (uint32_t i = results->order_count; i--;) {
		const uint32_t index = results->order[i];
		const struct metric *metric = &results->metrics[index];

		if (has_case(results, metric)) {
			next[index] = next[metric->owner];
			next[metric->owner] = index;
		}
	}
}

bool sits_beside(const struct summary *summary, const struct metric *metric)
{
	const struct results *results = summary->results;

	/* A cell of a grid with two axes has no room. */
	return has_case(results, metric) &&
	       !(summary->in_grid[metric->owner] &&
	         strchr(results->metrics[metric->owner].axes, ','));
}

const char *distinction(const struct results *results, const struct metric *metric)
{
	return metric->owner != NOT_FOUND &&
	               !strcmp(metric->label, results->metrics[metric->owner].label)
	           ? kept(", in %s", metric->unit)
	           : "";
}
