/* Two configurations, and a verdict on each metric. README gives the method. */
#ifndef REPORT_COMPARE_COMPARE_H
#define REPORT_COMPARE_COMPARE_H

#include "report/estimate.h"

#define DEFAULT_THRESHOLD 0.05
#define BUSY_SIDE 0.25 /* the share of busy marks that makes a side disturbed */

enum verdict {
	VERDICT_WORSE,
	VERDICT_BETTER,
	VERDICT_SAME,
	VERDICT_UNCLEAR,
	VERDICT_UNTESTED,
	VERDICT_MISSING,
	VERDICTS
};

extern const char *const verdict_words[VERDICTS];

/* All zeros gives the defaults. */
struct compare_options {
	double threshold;     /* what "same" rules out, as a share */
	const char *only;     /* shell patterns, parted by blanks or commas */
	uint32_t comparisons; /* how many share the 5% risk of a false alarm */
};

struct change {
	uint32_t metric;
	enum verdict verdict;
	struct estimate base, new;
	double change;          /* of the value, as a share; NAN if missing */
	struct interval bounds; /* of the change, at 95%; NAN if there are none */
	uint32_t runs_needed;   /* a side, to settle an unclear row; 0: runs won't */
	bool by_pulse;          /* settled by the values taken at one CPU speed */
};

struct comparison {
	uint32_t base, new; /* configurations */
	double threshold;
	struct change
	    *changes; /* chosen metrics that either side has, in display order */
	uint32_t change_count;
	uint32_t tally[VERDICTS]; /* of the rows that is_tallied takes */
	bool paired;              /* measured in alternation, and judged in pairs */
	bool has_controls;
	bool unlike;       /* the CPU or governor differs, so the controls may */
	bool disturbed;    /* drift or stolen time beyond the threshold, or a busy side */
	double shift;      /* of the control that moved most; above 0 if new was slower */
	double allowance;  /* the change that drift could explain, as a share */
	double busy[2];    /* the share of values marked busy: base, new */
	double stolen[2];  /* the share of time that the host took; 0 if paired */
	uint32_t boots[2]; /* 0 if unknown */
};

struct comparison compare_configs(const struct results *results, uint32_t base,
                                  uint32_t new, struct compare_options options);
void comparison_free(struct comparison *comparison);

/* All but controls, and details without a direction, which are only bookkeeping. */
bool is_tallied(const struct metric *metric);

/* Whether a pattern matches the name, or the part before one of its slashes. */
bool name_matches(const char *name, const char *patterns);

/* The table of compare --tsv: its header, and one row. */
void print_change_header(void);
void print_change_row(const struct results *results, const struct comparison *comparison,
                      const struct change *change);

#endif
