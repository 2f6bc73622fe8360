/* What every format's reader works with: lines come in, and values go out. */
#ifndef RESULTS_FORMATS_SOURCE_H
#define RESULTS_FORMATS_SOURCE_H

#include "results/read.h"
#include "results/units.h"

#define DIGITS "0123456789"
#define QUOTING "> \t"

#define SAVE_AS_TEXT                                                                     \
	"save the message as plain text, or ask for the file as an attachment"
#define IF_WRAPPED "; if a mailer wrapped or reflowed it, " SAVE_AS_TEXT
#define REFLOWED "a mailer has reflowed several lines into this one: " SAVE_AS_TEXT

/* For a direction that the format does not give. The unit then implies one, or none. */
#define BETTER_UNSTATED ((enum better)COUNT(better_words))

struct source {
	struct results *results;
	const char *file;
	const char
	    *at;     /* the text still to read: unquoted, and with \n for line endings */
	size_t line; /* the one to blame; 0 for the whole part */
	size_t part_line;        /* where that begins; 0 if it is the whole file */
	struct number_map *seen; /* what this file has held so far */
	struct read_error *error;
};

/* Both name the file and line. refuse sets the error and returns false. */
bool refuse(struct source *source, const char *format, ...) PRINTF_LIKE(2);
void warn_of(struct source *source, const char *format, ...) PRINTF_LIKE(2);

/* Lines in */

const char *line_after(const char *line);

/* Copies the next line, flattened, and moves past it. False if it has no ending. */
bool take_line(struct source *source, char line[MAX_LINE + 1]);

/* Takes the first word off the text. Gives "" at its end. */
char *take_word(char **text);
char *trim(char *text);

/* A plain decimal, perhaps with an exponent: no hex, inf or nan. */
bool parse_decimal(const char *text, double *number);

/* What the brackets of a pattern matched, from 1 on. */
struct groups {
	char at[6][256];
};

/* Searches the text's first MAX_LINE bytes for an extended regular expression. It is too
 * slow for every line. Groups may be NULL. */
bool scan(const char *text, const char *pattern, struct groups *groups);

/* A checksum in which blanks do not count. */
uint64_t mix_text(uint64_t sum, const char *text, size_t length);

/* A file may hold one output twice. If the figures from here to the start of the next
 * output were above too, this passes over them with a warning, and returns true. */
bool skip_copy(struct source *source, bool (*begins_output)(const char *line));

/* Values out */

/* The file's name without directory or ending: the label of last resort. */
const char *file_label(struct source *source);

/* Without a label, the run gets the file's. */
uint32_t add_run(struct source *source, const char *label);

/* Finds or adds a metric, and refuses a unit or direction that it has not had before. */
bool declare_metric(struct source *source, const char *name, const char *base_unit,
                    enum better better, uint32_t *index);

/* Takes the name, section, rank, label, axes, title and role, unless some file has given
 * them. If wanted is not marked as described, a later results file overrules it. */
void describe_metric(struct results *results, struct metric wanted);

/* In the base unit of a declared metric. */
bool add_value(struct source *source, struct value value);

/* Declares the metric and converts the value. One that is no measurement, such as a time
 * of 0, is listed as skipped. */
bool add_measurement(struct source *source, uint32_t run, const char *name,
                     const char *unit, enum better better, struct value value);

#endif
