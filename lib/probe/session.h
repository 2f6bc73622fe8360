/* Inside the library: what the supervisor and the copies of one point share. */
#ifndef PROBE_SESSION_H
#define PROBE_SESSION_H

#include <limits.h>
#include <stdatomic.h>

#include "probe/sampler.h"

enum { MAX_FIGURES = 32, MAX_FACTS = 4 };

/* A figure, with its text copied into shared memory. */
struct reading {
	char stat[32], label[48];
	char remark[160]; /* the note, or why it is missing */
	double value, spread;
	enum probe_unit unit;
	enum figure_role role;
	enum direction better;
	bool missing, bound;
};

struct findings {
	atomic_int done;
	int count, fact_count;
	double pulse;
	bool busy, paged;
	struct {
		char key[32], value[96];
	} facts[MAX_FACTS];
	struct reading readings[MAX_FIGURES];
};

struct session {
	atomic_uint progress;
	atomic_uint arrivals; /* at the copies' meetings, all counted together */
	atomic_int claimed;   /* the first to give up writes the reason */
	atomic_int status;    /* the exit status that goes with it */
	char reason[300];
	struct findings copies[];
};

/* The point being measured. In the supervisor, copy is -1. */
struct current {
	const struct point *point;
	struct session *session;
	int copy;
};
extern struct current current;

/* checked.c */
void give_up_in(struct session *session, int status, const char *reason);

/* supervise.c: returns 0 or an exit status; current.session holds the details. */
void start_supervising(void);
int supervise_point(const struct point *point);
void stop_supervising(void);

/* leftovers.c: what must go when a point ends, even if the supervisor is killed. */
void leftovers_watch(void);
void leftovers_join_group(pid_t copy); /* the copy and the supervisor both call this */
void leftovers_close_lifeline(void);
void leftovers_make_scratch(void);
const char *leftovers_scratch(void);
void leftovers_remove(void);
void leftovers_unwatch(void);

/* copy.c */
_Noreturn void run_copies(void); /* this process's: one, or all as threads */
struct findings *own_findings(void);

/* timing.c */
void time_case(const struct probe_case *which);
void timing_conclude(void);

/* output.c */
void print_findings(const struct point *point, const struct findings *findings);
void print_trouble(const struct point *point, int status, const char *reason);
void flush_output(void);

/* lmbench.c: before the probe's prepare hook, after it, and false if it has no line. */
void lmbench_set_defaults(void);
void lmbench_choose_cases(void);
bool lmbench_print(const struct point *point, const struct findings *findings);

/* figures.c */
void add_figure(struct findings *findings, struct figure figure);
void combine_copies(struct findings *copies, int count);

/* scaling.c: adds the total rate, and the efficiency against the fewest copies before. */
void add_scaling(const struct point *point, struct findings *findings);

/* counters.c */
void counters_take(struct sampler *sampler);
void counters_report(uint64_t all_ops, double units_per_op);

#endif
