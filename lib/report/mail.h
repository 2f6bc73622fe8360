/* Text fit for mail, on standard output: ASCII, 72 columns, no trailing blanks. */
#ifndef REPORT_MAIL_H
#define REPORT_MAIL_H

#include "base/words.h"
#include "judge/comparison.h"
#include "results/units.h"

#define MAIL_WIDTH 72
#define LIST_HANG 11

/* The columns that text takes, with each character outside ASCII shown as "?". */
int mail_width(const char *text);

/* In Markdown, lines are list items, and tables are GitHub's. */
extern bool in_markdown;

/* While this is set, mail_line prints nothing, and adds its text here. */
extern struct words *captured_lines;

/* Prints a line, wrapped at blanks; further lines are indented by hang. */
void mail_line(int hang, const char *format, ...) PRINTF_LIKE(2);

/* An empty line, unless the last was one. */
void mail_gap(void);

/* Prints each, with the usual hang. */
void mail_lines(struct words lines);

/* The same for lines that fit, and that Markdown too must show as they are. */
void mail_verbatim(struct words lines);

/* How many lines mail_lines would make of these. */
size_t mail_height(struct words lines);

/* " (lower is better)", or "". */
const char *direction_text(enum better better);

extern const char *const doubt_texts[]; /* by enum doubt; NULL for none */

/* How much of a metric's name comes before its first "/KEY=". */
size_t before_keys(const char *name);

/* Takes "/KEY=VALUE" out of the name, and gives the value; or "". */
const char *take_key(const char **name, const char *key);

/* Of "4k" or "size=4k"; UINT64_MAX for a word. So in qsort, words follow sizes. */
uint64_t size_in(const char *text);
int by_size_in(const void *left, const void *right);

/* "s", unless the count is 1. */
const char *plural(size_t count);

/* Three significant digits in at most 7 columns, with an exponent if need be. */
const char *number_text(double number);

/* A value of the base unit, in this one. Whole counts and sizes are not rounded. */
const char *amount_text(double value, struct unit unit);

/* "+6.9%" or "-12%"; where a percentage would mislead, "14.2x" or "0.031x". A fine change
 * has a digit more, so that the new figure can be worked out from it. */
const char *change_text(double share, bool fine);

/* A share, rounded up so that no spread reads as 0: "3%", or "12x" when huge. */
const char *percent_text(double share);

/* A rise from 0 is no share of anything, and is given in the row's unit: "+3". */
const char *change_in(const struct change *change, struct unit unit, bool fine);

/* To the farther bound, rounded up: in points of a percentage, or else as a factor. */
const char *margin_text(const struct change *change, const char *shown);

/* "a, b, c and 4 more" */
const char *list_text(const struct words *words, size_t most);

/* The same with as many as fit so many columns, and at least one. */
const char *fitted_list(const struct words *words, int width);

#endif
