/* What the parts of the readers of lmbench's output share. */
#ifndef RESULTS_LMBENCH_RUN_H
#define RESULTS_LMBENCH_RUN_H

#include "results/formats/readers.h"
#include "results/lmbench/lines.h"

/* What the lines in square brackets say of a run. */
struct lmbench_header {
	struct short_text version, date, mhz;
	char os[64], release[128], kernel[256], machine[64];
	char host[128], user[64]; /* kept only to hide them */
	uint64_t copies, cpus;
	uint64_t started; /* a checksum of the time, which tells runs with equal figures
	                     apart */
	bool placed;      /* lmbench chose the CPUs */
	bool os_only;     /* no hardware was measured */
};

struct lmbench_run {
	struct source *source;
	uint32_t index;
	struct lmbench_header header;
};

/* A figure's place among those of its kind. */
struct lmbench_point {
	const struct lmbench_line *line;
	uint64_t count; /* from the line or title: descriptors, KiB or stride */
	uint64_t along; /* in a series: bytes or processes */
	uint32_t peer;  /* 0 for this machine, else the remote host's number */
};

/* Takes the run's first line, and then each further one. Both cut the line up. */
void lmbench_begin_header(struct lmbench_header *header, char *line);
void lmbench_read_header(struct lmbench_header *header, char *line);
bool lmbench_is_date(const char *line);

/* Gives the run its label and environment. */
void lmbench_describe_run(struct lmbench_run *run);

/* A number that is not above 0 leaves a missing row. */
bool lmbench_add_figure(struct lmbench_run *run, struct lmbench_point point,
                        double number);

#endif
