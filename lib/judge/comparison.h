/* What a comparison finds. */
#ifndef JUDGE_COMPARISON_H
#define JUDGE_COMPARISON_H

#include <math.h>

#include "base/words.h"
#include "judge/evidence.h"

/* Why a row is unclear or untested, where it is not for its own scatter. */
enum doubt {
	DOUBT_NONE,
	DOUBT_COMPETITOR, /* another process wanted its CPU */
	DOUBT_DRIFT,      /* the controls moved enough to explain it */
	DOUBT_PLACING,    /* the host put its CPUs nearer or farther apart */
	DOUBT_COUNTING,   /* the two sides were counted in different ways */
};

struct change {
	uint32_t metric;
	enum verdict verdict;
	enum doubt doubt;
	struct estimate base, new; /* in pairs, new is base, changed as the pairs were */
	double change;             /* as a share; NAN if missing, infinite from 0 */
	struct interval bounds;    /* of the change, at 95%; NAN if there are none */
	double reach;              /* the least loss that would have been called worse */
	enum basis basis;          /* of both figures, and of the change */
	bool by_total; /* all time over all work, so that a rare cost counts */
};

/* How the machine beneath the two sides behaved. */
struct machine_state {
	bool has_controls;
	bool unlike;      /* the CPU or its governor differs, so the controls may */
	double shift;     /* of the control that moved most; above 0 if new was slower */
	double drift;     /* the change in whole spans that the machine could explain */
	double spread;    /* of the controls' rounds, as a logarithm */
	double stolen[2]; /* the share of time that the host took: base, new */
	bool busy[2];     /* another process competed for the CPU during much of it */
	double mhz[2];    /* the median clock speed, or 0 */
	bool clock_changed; /* lastingly, and beyond the threshold; figures may omit it */
};

struct comparison {
	struct run_set sets[2]; /* base, new */
	uint32_t base, new;     /* the configurations of their first runs */
	double threshold;
	struct change *changes; /* chosen rows of either side, in display order */
	uint32_t change_count;
	uint32_t tally[VERDICTS]; /* of the rows that is_tallied takes */
	struct words failed;      /* new failures that have no row */
	bool paired;              /* measured in turns, and judged in pairs */
	bool counted;             /* instructions, which no drift or neighbour moves */
	bool disturbed;           /* a busy side, or drift beyond the threshold */
	struct machine_state machine;
};

/* machine.c: reads the machine. The comparison has no rows yet. */
struct comparison begin_comparison(const struct results *results, struct run_set base,
                                   struct run_set new, double threshold);

/* Whether both sides say what this is, and disagree. */
bool env_differs(const struct results *results, const struct comparison *comparison,
                 const char *key);

/* row.c: so many tests share the risk of a false alarm. */
struct change judge_row(const struct results *results,
                        const struct comparison *comparison, uint32_t metric,
                        double tests);

static inline struct change unjudged(uint32_t metric, enum verdict verdict)
{
	return (struct change){metric, verdict, .change = NAN, .bounds = {NAN, NAN}};
}

static inline bool is_changed(enum verdict verdict)
{
	return verdict == VERDICT_WORSE || verdict == VERDICT_BETTER;
}

/* All but controls, and details without a direction, which are only bookkeeping. */
static inline bool is_tallied(const struct metric *metric)
{
	return metric->role == ROLE_HEADLINE ||
	       (metric->role != ROLE_CONTROL && metric->better != BETTER_NONE);
}

#endif
