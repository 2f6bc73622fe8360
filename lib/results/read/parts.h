/*
 * A file or mail may hold the text of several files, in any formats and at any depths of
 * quoting. A part runs from a line that begins a format to the next such line at the same
 * depth, and has only the lines of that depth.
 */
#ifndef RESULTS_READ_PARTS_H
#define RESULTS_READ_PARTS_H

#include "results/formats/readers.h"

struct format {
	bool (*begins)(const char *line);
	bool (*read)(struct source *source);
	bool continues;  /* another first line goes on with the part that is open */
	bool amid_prose; /* the text above its first line is its own, and may hold others'
	                  */
	bool
	    indented; /* as a whole, perhaps; the first line's indent is then taken off */
};

struct part {
	const struct format *format; /* NULL for text that no known line begins */
	char *text;                  /* unquoted; a line of another part is empty here */
	size_t length, room;
	size_t first_line,
	    next_line; /* in the file: of the text's start, and of its end */
	size_t depth, indent;
};

/* In order of their starts. The formats end with zeros. The caller frees all. */
struct part *find_parts(const char *text, const struct format *formats, size_t *count);

#endif
