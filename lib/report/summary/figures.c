/* A summary's rows of figures, with their spreads and marks. */
#include <math.h>

#include "report/mail.h"
#include "report/summary/parts.h"

enum { LEAST_LABEL = 8 };

struct estimate figure_of(struct summary *summary, uint32_t metric, uint32_t config)
{
	if (metric == NOT_FOUND)
		return (struct estimate){.kind = NO_VALUE};
	struct estimate figure =
	    estimate_of(results_series(summary->results, metric, config));

	summary->rows[metric].shown = true;
	if (figure.kind != NO_VALUE && summary->undisturbed &&
	    !(figure.marks & MARK_NO_SPAN) &&
	    summary->results->metrics[metric].basis == WHOLE_SPAN)
		figure.marks |= MARK_WHOLE_SPAN;
	return figure;
}

/* Whether a figure that is not the best has a spread that reaches the best's. */
static bool is_near_best(const struct estimate *cell, const struct best *best)
{
	return best_ranks(best) && cell->kind != NO_VALUE &&
	       cell->figure != best->estimate.figure &&
	       cell->bounds.low <= best->estimate.bounds.high &&
	       cell->bounds.high >= best->estimate.bounds.low;
}

const char *marks_text(struct summary *summary, const struct estimate *cell,
                       const struct best *best)
{
	const struct {
		bool applies;
		const char *sign, *meaning;
	} marks[] = {
	    {is_near_best(cell, best), "=", "= its spread reaches the best's"},
	    {cell->spread > UNSTEADY_SPREAD + 1e-9, "!", UNSTEADY_MEANS},
	    {cell->marks & MARK_BUSY, "b", "b CPU was busy"},
	    {cell->marks & MARK_PAGED, "p", "p paged"},
	    {cell->marks & MARK_NO_SPAN, "u",
	     "u undisturbed, unlike the rest of its row"},
	    {cell->marks & MARK_WHOLE_SPAN, "w", "w median of whole spans"},
	    {cell->marks & MARK_BOUND, "", "< upper bound"},
	    {cell->kind == NO_VALUE, "", "- missing"},
	};
	const char *text = "";

	for (size_t i = 0; i < COUNT(marks); i++)
		if (marks[i].applies) {
			text = kept("%s%s", text, marks[i].sign);
			dictionary_add(&summary->key, marks[i].meaning);
		}
	return text;
}

static const char *spread_text(struct summary *summary, const struct estimate *cell,
                               const struct best *best, bool narrow)
{
	const char *const forms[][2] = {
	    [ONE_VALUE] = {"n=1", "n=1 one value, spread unknown"},
	    [RANGE] = {"~", "~ range of under 6 values"},
	    [INTERVAL] = {narrow ? "" : "+/-",
	                  narrow ? "a bare % is the 95% interval" : "+/- 95% interval"}};
	/* A bare spread would be taken for a percentage of the best. */
	const bool hidden = narrow && best_ranks(best);

	if (cell->kind == NO_VALUE)
		return "";
	dictionary_add(&summary->key, hidden ? NO_SPREADS : forms[cell->kind][1]);
	return hidden ? ""
	              : kept(" %s%s", forms[cell->kind][0],
	                     cell->kind == ONE_VALUE ? "" : percent_text(cell->spread));
}

void add_figure_column(struct table *table, const char *head)
{
	if (!table->column_count)
		table_column(table, COLUMN_KEY, "");
	table_column(table, COLUMN_FIGURE, head);
	table_column(table, COLUMN_SUFFIX, "spread");
	table->least_label = LEAST_LABEL;
}

/* A row has one unit, which suits its smallest figure, or else the best. */
bool add_figures(struct summary *summary, struct table *table, const char *label,
                 const struct place *places, size_t count)
{
	struct estimate cells[SUMMARY_COLUMNS];
	const struct best *bests[SUMMARY_COLUMNS];
	const char *base_unit = NULL;
	double least = INFINITY;

	for (size_t i = 0; i < count; i++) {
		cells[i] = figure_of(summary, places[i].metric, places[i].config);
		bests[i] = &no_best;
		if (cells[i].kind == NO_VALUE)
			continue;
		bests[i] = &summary->rows[places[i].metric].best;
		base_unit = summary->results->metrics[places[i].metric].unit;
		least = fmin(
		    least, (best_ranks(bests[i]) ? bests[i]->estimate : cells[i]).figure);
	}
	if (!base_unit)
		return false;
	const struct unit unit = unit_for(base_unit, least);

	table_row(table, kept("  %s", label));
	table_cell(table, unit.name);
	for (size_t i = 0; i < count; i++) {
		const char *spread = spread_text(summary, &cells[i], bests[i], count > 2);
		const char *marks = marks_text(summary, &cells[i], bests[i]);

		table_cell(table, figure_text(&cells[i], bests[i], unit));
		table_cell(table,
		           count > 1 ? kept("%s%s", spread, marks)
		                     : kept("%7s%s%s", spread, *marks ? " " : "", marks));
	}
	return true;
}

struct table config_table(const struct summary *summary, uint32_t first)
{
	const uint32_t count = summary->results->config_count;
	struct table table = {0};

	for (uint32_t c = first; c < count && c < first + SUMMARY_COLUMNS; c++)
		add_figure_column(&table, count > 1 ? summary->heads[c] : "");
	return table;
}

void add_metric_row(struct summary *summary, struct table *table, uint32_t first,
                    uint32_t metric, const char *label)
{
	const size_t count =
	    min_u64(summary->results->config_count - first, SUMMARY_COLUMNS);
	struct place places[SUMMARY_COLUMNS];

	for (uint32_t i = 0; i < count; i++)
		places[i] = (struct place){metric, first + i};
	if (add_figures(summary, table, label, places, count) &&
	    summary->rows[metric].besides)
		table_cell(table, summary->rows[metric].besides);
}
