/* Around a report's figures: what ran where, how steadily, and what went wrong. */
#ifndef REPORT_HEADER_H
#define REPORT_HEADER_H

#include "results/results.h"

struct header_style {
	const char **heads; /* what tables call the configurations, or NULL */
	bool ends_only; /* of a long series: the first, the last, and those with a note */
	bool details;   /* more than the headlines is shown */
	bool whole_spans; /* no row is shown that could be from undisturbed moments */
};

void print_header(const struct results *results, struct header_style style);

/* "3.61 GHz" */
const char *clock_text(double mhz);

/* Whether any headline, or with details any row, has its figures on this basis. */
bool has_rows(const struct results *results, enum basis basis, bool details);

/* Says that no figure is undisturbed and why, unless no file looked for such. */
void print_why_whole_spans(const struct results *results);

/* Says if the figures are counts, or times in a guest. */
void print_figures_caveat(const struct results *results);

/* remarks.c: failures, skips and notes, each once, with its rows and sides. */

/* Whether its row has values in its configuration, so that a skip was of some rounds. */
bool has_values(const struct results *results, const struct remark *remark);

/*
 * Prints those that are chosen, by their index, with failures first:
 * "FAILED in new: p/a (2 times), p/b: timed out". Unless all is asked for, it is short.
 */
void print_remarks(const struct results *results, const bool *chosen, const char **heads,
                   bool all);

#endif
