/* Finds what changed along a history. levels.c gives the method. */
#ifndef REPORT_TREND_FINDINGS_H
#define REPORT_TREND_FINDINGS_H

#include "report/trend/event.h"

struct findings find_in(const struct history *history, struct compare_options options);
void findings_free(struct findings *findings);

#endif
