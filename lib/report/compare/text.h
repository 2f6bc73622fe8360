/* A comparison as text. */
#ifndef REPORT_COMPARE_TEXT_H
#define REPORT_COMPARE_TEXT_H

#include "judge/compare.h"

/*
 * For mail. With patterns in only, rows that are the same are shown too. With
 * check, it names the rows that keep the exit status from 0.
 */
void print_comparison(const struct results *results, const struct comparison *comparison,
                      const char *only, bool check);

#endif
