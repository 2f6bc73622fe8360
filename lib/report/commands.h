/* The report's commands. Each prints finished results to standard output. */
#ifndef REPORT_COMMANDS_H
#define REPORT_COMMANDS_H

#include "report/results.h"

void print_summary(const struct results *results, bool all);
void export_tsv(const struct results *results);

#endif
