/* Every value, in other tools' formats. */
#ifndef REPORT_EXPORT_EXPORT_H
#define REPORT_EXPORT_EXPORT_H

#include "results/results.h"

#define EXPORT_USAGE "--format tsv|csv|json|benchstat|ministat [--only PATTERN] FILE..."

bool is_export_format(const char *format);

/* only may be NULL. False, after a message, if the request cannot be met. */
bool export_results(const struct results *results, const char *format, const char *only);

#endif
