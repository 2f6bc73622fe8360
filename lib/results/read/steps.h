/* The steps from a file's bytes to its runs, in the order that file.c takes them. */
#ifndef RESULTS_READ_STEPS_H
#define RESULTS_READ_STEPS_H

#include "results/formats/readers.h"

/* The line above a mail's signature. It ends whatever format was being read. */
#define END_OF_TEXT "-- \n"

/* A zero follows them, and they may hold others. */
struct bytes {
	char *at;
	size_t size;
};

/* mime.c undoes the encodings that a text declares, and guesses none. */

/* By its byte-order mark, or else from this character set; "" is UTF-8. */
struct bytes in_utf8(struct bytes text, const char *charset);

/* With each body decoded as its headers say, or left out. NULL if it is no mail. */
char *decoded_mail(const char *text);

/* Whether every "=" is an escape, and some are hardly anything else. */
bool looks_quoted_printable(const char *text);

/*
 * parts.c: a file or mail may hold the text of several files, in any formats and at any
 * depths of quoting. A part runs from a line that begins a format to the next such line
 * at the same depth, and has only the lines of that depth.
 */

struct format {
	bool (*begins)(const char *line);
	void (*read)(void);
	bool continues;  /* another first line goes on with the part that is open */
	bool amid_prose; /* the text above its first line is its own, and may hold others'
	                  */
	bool indented; /* perhaps as a whole; the first line's indent is then taken off */
};

struct part {
	const struct format *format; /* NULL for text that no known line begins */
	char *text;                  /* unquoted; a line of another part is empty here */
	size_t length, room;
	size_t first_line, next_line; /* in the file: of the text's start and end */
	size_t depth, indent;
};

/* In order of their starts. */
struct part *find_parts(const char *text, size_t *count);

/* formats.c gives each part to its reader. */

bool is_results_file(void (*reader)(void)); /* ours or lmbench's */
void read_text(const char *text);

/* copies.c keeps the fullest form of each run from this one on, and warns. */
void drop_copies(uint32_t first_new);

#endif
