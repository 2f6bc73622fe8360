/* Chooses the metric behind each cell of the classic tables. */
#ifndef REPORT_SUMMARY_CLASSIC_CELLS_H
#define REPORT_SUMMARY_CLASSIC_CELLS_H

#include "report/best.h"
#include "report/summary/classic_columns.h"

struct candidate {
	uint32_t metric;
	size_t choice;
	uint64_t size;
};

struct cell {
	struct candidate source;
	struct estimate estimate;
	bool unfit; /* it had a metric that was left out for its label */
};

struct column {
	const struct classic_column *plan;
	const char *name;
	const struct metric *usual; /* what most cells hold; NULL if all are empty */
	struct unit unit;
	struct best best;
	struct cell *cells;
};

/* Given the plan and a zeroed cell a configuration, sets usual and the estimates. */
void choose_cells(const struct results *results, struct column *column);

/* Whether the method is lmbench's and not ours. */
bool is_lmbenchs(const struct metric *metric);

/* Whether it holds another metric than most of its column. */
bool is_substitute(const struct results *results, const struct column *column,
                   const struct cell *cell);

/* Only a size that lies beyond each machine's caches stands in on equal terms. */
bool is_comparable(const struct results *results, const struct column *column,
                   const struct cell *cell);

#endif
