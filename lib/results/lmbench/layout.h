/* The columns of one of lmbench's summary tables, and which word belongs to which. */
#ifndef RESULTS_LMBENCH_LAYOUT_H
#define RESULTS_LMBENCH_LAYOUT_H

#include "results/formats/readers.h"

enum { TABLE_WIDTH = 255, TABLE_COLUMNS = 32, HOST_COLUMN = 0, OS_COLUMN = 1 };

#define HEADING_LINES 9 /* three, each wrapped twice */

/* A word of a line, or the dashes of a column. */
struct span {
	int start, end;
	char text[32];
};

struct spans {
	struct span at[TABLE_COLUMNS];
	size_t count;
	size_t unmoved; /* the others were wrapped onto further lines */
};

struct layout {
	struct spans columns; /* the text is the heading: small letters, no blanks */
	bool wrapped;
};

/* Copies the line, with its tabs expanded. */
void copy_table_line(const char *text, char line[TABLE_WIDTH + 1]);

/* Adds the words from this place on. False if there are too many. */
bool add_spans(struct spans *spans, const char *line, int from);

bool is_table_heading(const char *text);

/* Reads from the "Host OS" line to the dashes below it. */
bool read_layout(struct source *source, struct layout *layout);

/*
 * Gives each figure one of the columns from first to before end. False if that
 * would be a guess.
 */
bool place_figures(const struct layout *layout, size_t first, size_t end,
                   const struct spans *figures, size_t places[TABLE_COLUMNS]);

#endif
