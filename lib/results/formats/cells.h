/* Rows and numbers as spreadsheets save them. */
#ifndef RESULTS_FORMATS_CELLS_H
#define RESULTS_FORMATS_CELLS_H

#include "results/formats/source.h"

#define MAX_CELLS 256

struct cells {
	const char *cell[MAX_CELLS]; /* unquoted and trimmed */
	size_t count;                /* without empty ones at the end */
	size_t lines;                /* of the file that the row took */
	char text[MAX_LINE + 2];
};

/* Takes one row from *at. Returns NULL, or what is wrong with it. A blank separator is
 * any run of blanks. */
const char *split_row(const char **at, char separator, struct cells *cells);

/* Whether it needs an apostrophe before it in CSV, which split_row takes off again. */
bool looks_like_formula(const char *text);

/* '.' or ',' if the number can only be read with that decimal mark; else 0. */
char decimal_mark_of(const char *text);

/* Allows thousands to be grouped by the other mark, a blank or an apostrophe. */
bool parse_grouped(const char *text, char decimal_mark, double *number);

#endif
