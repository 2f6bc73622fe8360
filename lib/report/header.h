/* The top of a summary: what ran where, and how steady the machine was. */
#ifndef REPORT_HEADER_H
#define REPORT_HEADER_H

#include "report/systems.h"

struct header_style {
	bool numbered;  /* tables call the configurations [1], [2] and so on */
	bool ends_only; /* of a long series: the first, the last, and those with a note */
	bool details;   /* more than the headlines is shown */
	bool whole_spans; /* no row is shown that could be from undisturbed moments */
};

void print_header(const struct results *results, struct header_style style);

#endif
