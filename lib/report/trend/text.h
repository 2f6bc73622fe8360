/* The parts of a trend's report. */
#ifndef REPORT_TREND_TEXT_H
#define REPORT_TREND_TEXT_H

#include "report/trend/findings.h"

/* The rows that decide the gate's status. */
void print_present(const struct results *results, const struct comparison *now);

/* A table for each kind of event, in the order given. */
void print_events(const struct history *history, const struct findings *findings);

/* What is seen but not judged: the best versions, spreads that grew, and gaps. */
void print_survey(const struct history *history, const struct findings *findings);

#endif
