/* The parts of a trend's report. */
#ifndef REPORT_TREND_TEXT_H
#define REPORT_TREND_TEXT_H

#include "base/words.h"
#include "report/table.h"
#include "report/trend/findings.h"

/* A table for each kind of event, newest first. */
void print_events(const struct history *history, const struct findings *findings);

/* What is seen but not judged: the best versions, spreads that grew, and gaps. */
void print_survey(const struct history *history, const struct findings *findings);

/* A row's unit, its two figures, its change and its verdict, as the columns of a table.
 */
struct table change_table(const char *title);
void add_change_row(struct table *table, const struct results *results,
                    const struct change *change);

#endif
