/* Undoes the encodings that a text declares. Nothing here guesses one. */
#ifndef RESULTS_READ_MIME_H
#define RESULTS_READ_MIME_H

#include "results/formats/source.h"

/* The line above a mail's signature. It ends whatever format was being read. */
#define END_OF_TEXT "-- \n"

/* Allocated, and followed by a zero. The functions below may replace it. */
struct text {
	char *at;
	size_t length;
};

/* By its byte-order mark, or else from this character set; "" is UTF-8. */
bool convert_to_utf8(struct source *source, struct text *text, const char *charset);

/* Decodes each body that MIME's headers describe, and leaves out those that are no plain
 * text. */
bool decode_mail(struct source *source, struct text *text);

/* Whether every "=" is an escape, and some are hardly anything else. */
bool looks_quoted_printable(const char *text);

#endif
