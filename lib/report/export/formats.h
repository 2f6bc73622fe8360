/* The writers of the formats. */
#ifndef REPORT_EXPORT_FORMATS_H
#define REPORT_EXPORT_FORMATS_H

#include "results/results.h"

/* One metric's values in one configuration. */
struct column {
	uint32_t config;
	const struct metric *metric;
	struct series series;
};

struct selection {
	const struct results *results;
	struct column *columns; /* by configuration, then in display order */
	size_t count;
};

void export_table(const struct selection *chosen, char separator);
void export_json(const struct selection *chosen);
void export_benchstat(const struct selection *chosen);
bool export_ministat(
    const struct selection *chosen); /* false, after a message, if too wide */

/* Short where that reads back as the very same number. */
struct short_text exact_text(double number);

#endif
