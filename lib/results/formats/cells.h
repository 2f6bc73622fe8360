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

/* NAN if it is no number with this decimal mark. Its thousands may be grouped by the
 * other mark, a blank or an apostrophe. */
double number_with(const char *text, char decimal_mark);

#endif
