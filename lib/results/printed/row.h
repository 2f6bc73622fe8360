/*
 * The grammar of a row, in a summary and in a comparison by release 0.1:
 *
 *   LABEL UNIT {NUMBER SPREAD | -}... [MARKS] {LABEL NUMBER [UNIT] [MARKS]}...
 *   LABEL [(w)] UNIT NUMBER [*]NUMBER CHANGE [INTERVAL] [VERDICT]
 */
#ifndef RESULTS_PRINTED_ROW_H
#define RESULTS_PRINTED_ROW_H

#include "results/formats/source.h"

enum { MOST_WORDS = 64, MOST_COLUMNS = 8, LONGEST_TEXT = 400 };

struct line_words {
	char text[LONGEST_TEXT];
	const char *at[MOST_WORDS + 2]; /* "" after the last */
	size_t count;
};

struct figure {
	struct value value; /* in the printed unit; not .printed for an empty cell */
	bool whole_span;    /* marked w */
};

struct printed_row {
	char label[LONGEST_TEXT], unit[64];
	struct figure figures[MOST_COLUMNS];
	size_t end; /* how many of the words it took */
};

void split_line(struct line_words *words, const char *text);

bool parse_summary_row(const struct line_words *words, size_t columns,
                       struct printed_row *row);

/* An unpaired change's interval holds the errors of both sides, so it is their spread. */
bool parse_comparison_row(const struct line_words *words, bool paired,
                          struct printed_row *row);

/* A further figure from this word on, such as "p99 24.2 us !", as a row of one column. */
bool parse_beside(const struct line_words *words, size_t start, struct printed_row *row);

/* Whether a row or a heading can end with this word. */
bool can_end_row(const char *word);

/* Each takes the ending off, if the text has it. A direction is "(lower is better)". */
bool cut_ending(char *text, const char *ending);
bool cut_direction(char *text, enum better *better);

#endif
