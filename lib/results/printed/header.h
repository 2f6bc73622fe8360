/* The lines above the table of a summary or comparison, which become its runs. */
#ifndef RESULTS_PRINTED_HEADER_H
#define RESULTS_PRINTED_HEADER_H

#include "results/formats/readers.h"
#include "results/printed/row.h"

enum { MOST_PRINTED_RUNS = 256 };

struct printed_header {
	bool comparison, paired;
	bool undisturbed;              /* figures are, unless they are marked w */
	uint32_t first_run, count;     /* a run for each configuration; base, then new */
	uint32_t named;                /* how many of them have had their line */
	double mhz[MOST_PRINTED_RUNS]; /* at which undisturbed figures are given, or 0 */
};

/* Adds the runs. False if the line is only a part of a title. */
bool read_title(struct source *source, struct printed_header *header, const char *line);
void read_header_line(struct source *source, struct printed_header *header,
                      const char *line);

/* Of the metric, it takes the name, the direction and the printed unit. */
bool add_printed_figure(struct source *source, const struct printed_header *header,
                        const struct metric *metric, struct figure figure,
                        uint32_t config);

#endif
