/* The parts of a summary. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "report/table.h"

struct summary {
	const struct results *results;
	bool all;
	bool numbered;         /* the labels are too long to head columns */
	struct best *best;     /* by metric; NULL unless asked for */
	bool *in_classic;      /* by metric; NULL unless the summary is classic */
	bool *in_grid;         /* by metric; NULL unless all is set */
	uint32_t *next_beside; /* by metric: a chain from each case through its figures */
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

/* Fills in_grid: the metrics that share their axes with another. */
void find_grids(struct summary *summary);

/* Fills next_beside. Only a lone configuration has room for such figures. */
void find_besides(struct summary *summary);
void add_besides(struct summary *summary, struct row *row, uint32_t metric);

/* Whether the figure is shown on its case's row, and so needs no other. */
bool sits_beside(const struct summary *summary, const struct metric *metric);

/* ", in cycles", if the figure would else be labelled just like its case. */
struct short_text distinction(const struct results *results, const struct metric *metric);

struct stair {
	uint32_t metric; /* a time */
	uint64_t size;   /* above 0, and rising */
};

void print_staircase(const struct summary *summary, const struct stair *stairs,
                     size_t count);

/* One text, and the rows that it concerns. */
struct remark_line {
	enum remark_kind kind;
	uint32_t config,
	    position; /* 0 for all configurations, else from 1; in display order */
	bool one_row;
	char where[40]; /* " in LABEL", or "" */
	char *names;
	const char *text;
};

#define SUBJECT_SIZE 400

/* Adds what a note calls the metric of this name. */
void add_subject(const struct summary *summary, char subject[SUBJECT_SIZE],
                 const char *name);

/* Prints the first note with any like it that follow, and counts them. */
size_t print_note(const struct remark_line *notes, size_t count);

#endif
