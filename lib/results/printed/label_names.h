/* A summary shows labels. This leads from them back to the metrics' names. */
#ifndef RESULTS_PRINTED_LABEL_NAMES_H
#define RESULTS_PRINTED_LABEL_NAMES_H

#include "results/formats/source.h"

#define SCALING_SECTION "Scaling: each copy, with one on every CPU"
#define UNKNOWN_RANK 998

struct labelled {
	const char *section, *label;
	const char *axes[2]; /* a grid cell's "KEY=VALUE", which its title lacks; or "" */
};

/* NULL if the label is of no known case, or has an unknown phrase. */
const char *name_of_label(struct labelled row);

/* A case's further figure: "LABEL: label" is NAME/stat=stat. */
struct stat_label {
	const char *label, *stat;
	enum better better;
	const char *unit; /* needed only where two have one label */
};

/* NULL if no further figure has this label and base unit. */
const struct stat_label *find_stat(const char *label, const char *unit);

/* Where the probes put the section that a heading begins with, or UNKNOWN_RANK. */
uint32_t section_rank(const char *section);

#endif
