/* Rows of estimates in up to four columns, fitted to the width of mail. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/best.h"

#define TABLE_COLUMNS 4
#define TABLE_HEAD_WIDTH 10 /* a head this wide always fits its column */

struct row {
	char label[320];
	const char *unit; /* the cells' base unit; NULL makes the row a heading */
	struct estimate cells[TABLE_COLUMNS];
	struct best best[TABLE_COLUMNS]; /* what each cell is set against, if anything */
	char beside[200];                /* further figures, for a table of one column */
};

/* The notations that were printed, so that the legend explains only those. */
struct legend {
	bool interval, short_interval, range, one_value, missing, unsteady;
	bool best, near_best, no_spreads;
	unsigned marks;
};

struct table {
	size_t columns;
	const char *heads[TABLE_COLUMNS]; /* all NULL for none */
	struct row *rows;                 /* add with PUSH */
	size_t row_count;
	bool brief; /* first further figures give way, if that saves a line */
};

/* The signs that follow a figure: "!b". */
struct short_text marks_text(const struct estimate *cell, const struct best *best,
                             struct legend *legend);

/* Prints the rows, if any, and frees them. */
void table_print(struct table *table, struct legend *legend);
void legend_print(const struct legend *legend);

#endif
