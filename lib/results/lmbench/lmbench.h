/* What the readers of lmbench's raw files and of its summaries share. */
#ifndef RESULTS_LMBENCH_LMBENCH_H
#define RESULTS_LMBENCH_LMBENCH_H

#include "results/formats/readers.h"

/* Begins a name where lmbench measures something else than the probe of that name. */
#define OWN "lmbench/"

/* lines.c says which line of lmbench's becomes which metric. */

/* All but the first are titles, which lines of numbers follow. */
enum shape {
	ONE_FIGURE, /* "TEXT: NUMBER UNIT" */
	BY_MB,      /* size in 10^6 bytes, figure */
	BY_PROCS,   /* processes, figure */
	BY_STRIDE,  /* a "stride=N line, then: size in 2^20 bytes, figure */
	BY_FILES    /* size, files, creations a second, deletions a second */
};

struct lmbench_line {
	const char *text; /* a shell pattern, or NULL. With two parties, " *" is a host */
	const char *unit; /* as lmbench spells it */
	const char *name, *label, *section;
	const char *headline; /* patterns for the names that every summary shows */
	enum shape shape;
	bool two_parties;
	const char *heading; /* patterns for a summary's, as a column has it */
};

/* The list ends with zeros. Untitled loads do not say in which order they were made. */
extern const struct lmbench_line lmbench_lines[], lmbench_clock, lmbench_deletions,
    lmbench_untitled_loads;

/* metric.c */

struct lmbench_run {
	uint32_t index;
	const char *version;
	uint64_t copies;
	bool placed; /* lmbench chose the CPUs */
};

/* A figure's place among those of its kind. */
struct lmbench_point {
	const struct lmbench_line *line; /* NULL if it is unknown */
	uint64_t count; /* from the line or title: descriptors, KiB or stride */
	uint64_t along; /* in a series: bytes or processes */
	uint32_t peer;  /* 0 for this machine, else the remote host's number */
};

/* What printf makes of a division by zero reads as 0. */
bool parse_lmbench_figure(const char *text, double *number);

/* A number that is not above 0 leaves a missing row. */
void add_lmbench_figure(const struct lmbench_run *run, struct lmbench_point point,
                        double number);

/* header.c */

bool is_lmbench_date(const char *line);

/* The text of the line "[KEY: text]" near the start, or "". */
char *lmbench_setting(const char *text, const char *key);

/* Adds the run that this raw file's header describes. */
struct lmbench_run add_run_of_header(const char *text);
void describe_lmbench_run(const struct lmbench_run *run, const char *host, uint64_t cpus);

/* layout.c says which word of a summary's table belongs to which column. */

enum { MOST_SPANS = 32, HOST_COLUMN = 0, OS_COLUMN = 1 };

/* The words of a line, or the dashes of the columns. */
struct spans {
	struct span {
		int start, end;
		const char *text; /* a column's heading: small letters, no blanks */
	} at[MOST_SPANS];
	size_t count;
	size_t unmoved; /* the others were wrapped onto further lines */
};

struct layout {
	struct spans columns;
	size_t first, end; /* the columns of figures */
	bool wrapped;
};

/* The first line of the text, with its tabs expanded. */
char *table_line(const char *text);
struct spans spans_of(const char *line, int from);

/* Takes the next line, and the lines that a mailer has wrapped off it. */
struct spans take_spans(int from, bool (*is_wrapped_off)(const char *line));

/* Reads from the "Host OS" line to the dashes below it. */
bool read_layout(struct layout *layout);

/* Gives each figure a column. False if that would be a guess. */
bool place_figures(const struct layout *layout, const struct spans *figures,
                   size_t places[MOST_SPANS]);

#endif
