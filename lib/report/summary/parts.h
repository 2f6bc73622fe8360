/* The parts of a summary. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "report/table.h"

struct summary {
	const struct results *results;
	bool all;
	bool numbered;     /* the labels are too long to head columns */
	struct best *best; /* by metric; NULL unless asked for */
	bool *in_classic;  /* by metric; NULL unless the summary is classic */
	struct legend legend;
};

void print_header(const struct summary *summary);
bool has_classic_metrics(const struct results *results);
void print_classic(struct summary *summary);
void print_grids(struct summary *summary);
void print_remarks(const struct summary *summary);

/* What a configuration is called in tables: its label, or "[2]". */
struct short_text column_head(const struct summary *summary, uint32_t config);

/* An empty table for the configurations from first on. heads must outlive it. */
struct table config_table(const struct summary *summary, uint32_t first,
                          struct short_text heads[TABLE_COLUMNS]);

void fill_cell(const struct summary *summary, struct row *row, size_t column,
               uint32_t metric, uint32_t config);

/* Adds the metric's row to such a table; NULL if none of its columns has a value. */
struct row *add_metric_row(const struct summary *summary, struct table *table,
                           uint32_t first, uint32_t metric, const char *label);

/* " (lower is better)", or "". */
const char *direction_text(enum better better);

/* Whether the metric's name has the keys that its axes name. */
bool is_in_grid(const struct metric *metric);

#endif
