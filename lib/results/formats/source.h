/*
 * What every format's reader works with: lines come in, and values go out.
 *
 * One file is read at a time, and a refusal does not return. So a reader owns no memory:
 * what it gets from base/words.h is freed when the file has been read.
 */
#ifndef RESULTS_FORMATS_SOURCE_H
#define RESULTS_FORMATS_SOURCE_H

#include "base/words.h"
#include "results/read.h"
#include "results/units.h"

#define QUOTING "> \t"

#define SAVE_AS_TEXT                                                                     \
	"save the message as plain text, or ask for the file as an attachment"
#define IF_WRAPPED "; if a mailer wrapped or reflowed it, " SAVE_AS_TEXT
#define REFLOWED "a mailer has reflowed several lines into this one: " SAVE_AS_TEXT

/* For a direction that the format does not give. The unit then implies one, or none. */
#define BETTER_UNSTATED ((enum better)(BETTER_HIGHER + 1))

extern struct source {
	struct results *results;
	struct read_error *error;
	struct origin origin;
	const char *at;   /* the text still to read, unquoted */
	size_t line;      /* the one to blame; 0 for the whole part */
	bool cut;         /* that line has no ending, so it may hold half a number */
	bool beside_file; /* some part of it is a results file, ours or lmbench's */
} source;

/* Both name the file and line. */
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE(1);
void warn_of(const char *format, ...) PRINTF_LIKE(1);

/* False if the step ended in a refusal, which the caller may pass on. */
bool attempt(void (*step)(void));
_Noreturn void refuse_again(void);

/* Lines in */

const char *line_after(const char *line);

/* The next line, flattened; "" at the end. The next call overwrites it. */
char *take_line(void);

/* Takes the first word off the text. Gives "" at its end. */
char *take_word(char **text);
char *trim(char *text);
bool cut_ending(char *text, const char *ending); /* if the text has it */

/* The word's place in a list, in any letter case; or else that of its final NULL. */
unsigned place_in(const char *const list[], const char *word);

/* A plain decimal, perhaps with an exponent: no hex, inf or nan. */
bool parse_decimal(const char *text, double *number);

/* What the brackets of an extended regular expression match in the text's first MAX_LINE
 * bytes, from 1 on; or NULL. It is too slow for every line of a big file. */
char **scan(const char *text, const char *pattern);
char *capture(const char *text, const char *pattern); /* the first brackets, or "" */

/* Remembering, by a key that is as printf would print it */

/* Memory that is zero at first, and is forgotten when the next part begins. */
void *recall(size_t size, const char *format, ...) PRINTF_LIKE(2);
#define tally(...) ((uint32_t *)recall(sizeof(uint32_t), __VA_ARGS__))

/* Whether any part of this file has come with the key before. */
bool is_repeat(const char *key);
void forget(bool whole_file);

/* A checksum of one line, in which blanks do not count. */
uint64_t mix_text(uint64_t sum, const char *text);

/* A file may hold one output twice. If the figures from here to the start of the next
 * output were above too, this passes over them with a warning, and returns true. */
bool skip_copy(bool (*begins_output)(const char *line));

/* cells.c: rows and numbers as spreadsheets save them */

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

/* Values out */

/* A copy that lasts as long as the results. Equal texts give equal pointers. */
const char *intern(const char *text);

/* The file's name without directory or ending: the label of last resort. */
const char *file_label(void);

/* With a label that is NULL or empty, the run gets the file's. */
uint32_t add_run(const char *label);
struct run *run_at(uint32_t run);
void set_label(uint32_t run, const char *label);
void set_fact(uint32_t run, const char *key, const char *text);
void add_remark(enum remark_kind kind, uint32_t run, const char *name, const char *text);

/* Finds or adds a metric, and refuses a unit or direction that it has not had before. */
uint32_t declare_metric(const char *name, const char *base_unit, enum better better);

/* Takes the name, section, rank, label, axes, title and role, unless some file has given
 * them. If wanted is not marked as described, a later results file overrules it. */
void describe_metric(struct metric wanted);

/* In the base unit of a declared metric. */
void add_value(struct value value);

/* Declares the metric, converts the value, and returns it as stored. One that is no
 * measurement, such as a time of 0, is listed as skipped and gives NULL. */
struct value *add_measurement(uint32_t run, const char *name, const char *unit,
                              enum better better, struct value value);

#endif
