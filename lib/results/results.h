/*
 * All that was read: configurations, their runs, and each run's values.
 * Start from a zeroed struct results, read into it (read.h), call
 * results_finish once, then only look. Records refer to each other by index,
 * and every string lives until results_free.
 */
#ifndef RESULTS_RESULTS_H
#define RESULTS_RESULTS_H

#include "base/words.h"
#include "results/causes.h"
#include "stats/stats.h"

enum better { BETTER_NONE, BETTER_LOWER, BETTER_HIGHER };
enum role { ROLE_HEADLINE, ROLE_DETAIL, ROLE_BESIDE, ROLE_CONTROL };

/* MARK_NO_SPAN: a printed, undisturbed figure that stands in for its whole span. */
enum mark { MARK_BUSY = 1, MARK_PAGED = 2, MARK_BOUND = 4, MARK_NO_SPAN = 8 };

/* A value from a summary is a median of rounds, with the spread printed beside it. */
enum printed { NOT_PRINTED, PRINTED_ALONE, PRINTED_RANGE, PRINTED_INTERVAL };
enum { MOST_SPREAD_PERCENT = 1023, MOST_DISTANCE = 1023 };

/* What a value is the mean of: all of a process's batches, or the undisturbed ones. */
enum basis { WHOLE_SPAN, UNDISTURBED };

/* As reports print them, by enum better: " (lower is better)". The last is a heading's.
 */
extern const char *const direction_texts[4];

/* As files spell them. NULL ends each list. */
extern const char *const better_words[], *const role_words[], *const remark_words[];

struct series {
	const struct value *values; /* each run's are together */
	size_t count;
	double quantile; /* of a run's values, which gives its figure; 0 is the median */
};

struct metric {
	const char *name;
	const char *unit; /* a base unit (units.h); NULL if only a job line named it */
	const char *section, *label;
	const char *axes, *title; /* of its grid, or "" */
	enum better better;
	enum role role;
	bool described;        /* by a results file, not guessed from its name */
	bool label_varies;     /* between results files */
	bool better_is_stated; /* by some file, not assumed from its unit */
	uint32_t rank;         /* when finished, the least in its section */
	uint32_t position;     /* in the order; NOT_FOUND if it is not there */
	uint32_t owner;        /* for NAME/stat=..., the metric NAME; else NOT_FOUND */
	struct series all[2];  /* when finished: its values, by basis */
	enum basis basis; /* UNDISTURBED if every configuration that has it allows that */
	double clock_slope; /* 1 if it follows the CPU's clock, 0 if it ignores it */
};

struct value {
	double number; /* finite, in the metric's unit; 0 only if may_be_zero(unit) */
	union {
		float pulse; /* of a whole span; 0 if unknown */
		float mhz;   /* as measured; the number is converted to shown_mhz */
	};
	float work; /* in any unit that the metric's other values share; 0 if unknown */
	uint32_t metric, run;
	uint16_t round; /* 0 if unknown */
	union {
		struct {
			uint16_t marks : 4, printed : 2, spread_percent : 10;
		};
		struct {
			uint16_t : 6,
			    distance : 10; /* unless printed: of its CPUs, in ns */
		};
	};
};

struct fact {
	const char *key, *text;
};

/* A job line as written, or what a mailer has wrapped off one. See job.h. */
struct job_line {
	const char *text;
	size_t number; /* in its file */
};

/* Where a run was read. It is good only while the files are being read. */
struct origin {
	const char *file;
	size_t line; /* where its part of the file begins; 0 if there is no other */
	void (*reader)(void);
	uint32_t first_run; /* of that part */
};

struct run {
	struct origin origin;
	const char *file, *label;
	const char *package; /* of Go's benchmarks, while their names lack it */
	struct fact *env;
	struct job_line *jobs; /* for LIKE */
	uint32_t env_count, job_count;
	uint32_t config;
	uint32_t number;   /* within its configuration, from 1 */
	double calm_level; /* its lowest floor, or 0 */
	double wander;     /* of its controls, as its summary printed it; else 0 */
	bool printed;      /* read from a summary or a comparison */
	bool partial;
	bool left_out;         /* by its reader; it is gone once all files are read */
	bool label_is_made_up; /* by a reader, as from the file's name */
	uint64_t identity;     /* a checksum of what else its file says of it */
	bool looked_for_calm;  /* some value is marked calm or disturbed */
	uint8_t side; /* if set before results_finish, it alone decides the grouping */
};

enum remark_kind { REMARK_FAIL, REMARK_SKIP, REMARK_NOTE };

/* Ends the name of a failure that go test does not pin on one benchmark. */
#define GO_TEST "go-test"

struct remark {
	enum remark_kind kind;
	uint32_t run;
	const char *name; /* a metric's, or just a probe's */
	const char *text;
};

/* Runs with one label on one system. */
struct config {
	const char *name;  /* unique: the label, with " #2" if it was kept apart */
	const char *apart; /* the env keys that set it apart ("cpu, kernel"), or NULL */
	uint32_t namesake; /* the first configuration with its label */
	uint32_t *runs;
	uint32_t *metrics; /* those that it has values of, in display order */
	uint32_t run_count, metric_count;
	double calm_level; /* the lowest of its runs', or 0 */
	double mhz;        /* the median beside its undisturbed values, or 0 */
	double shown_mhz;  /* an earlier configuration's, if the clock only wandered */
};

struct results {
	struct config *configs; /* in order of appearance */
	struct run *runs;
	struct metric *metrics;
	struct value *values; /* when finished: by metric, configuration, run, arrival */
	struct value *calm;   /* the same for the undisturbed values */
	struct remark *remarks;
	struct causes causes;
	const char **warnings; /* about the input, for standard error */
	uint32_t *order;       /* when finished: metrics with values, in display order */
	uint32_t config_count, run_count, metric_count, order_count;
	size_t value_count, calm_count, remark_count, warning_count;
	bool names_have_packages;   /* since some file had several of Go's */
	uint32_t guest_count;       /* when finished: of the runs */
	bool has_counts, has_times; /* when finished: insn; any time or rate */
	struct dictionary texts, metric_names;
};

/* Looking */

/* By the metric's basis. */
struct series results_series(const struct results *results, uint32_t metric,
                             uint32_t config);
struct series results_series_by(const struct results *results, uint32_t metric,
                                uint32_t config, enum basis basis);
struct series run_series(const struct results *results, uint32_t metric, uint32_t run,
                         enum basis basis);

/* The first configuration from this one on that has the metric; else config_count. */
uint32_t results_next_config(const struct results *results, uint32_t metric,
                             uint32_t from);

/*
 * The same results, with only the rows of these configurations in its order. Among many
 * configurations, that keeps the work on a few of them small.
 */
struct results results_view(const struct results *results, const uint32_t *configs,
                            size_t count);

/* Two show a spread. But two of many rounds were barely undisturbed: a third must. */
static inline bool is_enough_calm(size_t calm, size_t all)
{
	return calm && calm >= (all > 20 ? 3 : min_u64(2, all));
}

/* The best basis on which these two are alike. */
enum basis results_basis(const struct results *results, uint32_t metric, uint32_t base,
                         uint32_t new);

/* Its label; or its name, if it has none or the files disagree on it. */
const char *label_of(const struct metric *metric);

/* NULL if the run does not say. A configuration answers with its first run. */
const char *run_env(const struct run *run, const char *key);
const char *config_env(const struct results *results, uint32_t config, const char *key);

/* Those of these keys, parted by blanks, on which two runs disagree. */
struct words differing_keys(const struct run *a, const struct run *b, const char *keys);

/* Whether all its runs are from summaries or comparisons. */
bool is_printed(const struct results *results, uint32_t config);

/* Whether it ran in QEMU, and whether its clock then counted instructions. */
bool is_guest(const struct run *run);
bool is_counted(const struct run *run);

/* Whether there are counted instructions, and no time or rate. */
bool is_all_counted(const struct results *results);

/* Building, for readers */

/* A lasting copy. Equal texts give equal pointers. */
const char *results_keep(struct results *results, const char *text);
uint32_t results_add_run(struct results *results, const char *file, const char *label);
void results_set_env(struct results *results, uint32_t run, const char *key,
                     const char *text);

/* Finds the metric or adds it. To look only: dictionary_find(&metric_names, name). */
uint32_t results_add_metric(struct results *results, const char *name);
void results_warn(struct results *results, const char *text);

/* Groups runs into configurations, and sorts values and metrics. */
void results_finish(struct results *results);
void choose_bases(struct results *results); /* its last step */
void results_free(struct results *results);

#endif
