/* The steps of a series of versions, and how they are printed. */
#ifndef REPORT_TREND_STEPS_H
#define REPORT_TREND_STEPS_H

#include "judge/compare.h"
#include "report/compare/tsv.h"
#include "report/header.h"
#include "report/summary/parts.h"
#include "report/trend/findings.h"

/*
 * Each metric is set against the last version before that has it. One that took
 * no step may have crept: for those alone, the first version is set against the last.
 */
struct steps {
	struct comparison *pairs; /* without controls and missing rows */
	size_t count;
	bool last_is_creep;
	bool *moved; /* by metric */
};

struct steps find_steps(const struct results *results);
void steps_free(struct steps *steps);

/* Better or worse; or, with no test possible, beyond the threshold. */
bool is_step(const struct comparison *pair, const struct change *change);

/* The step that takes this one straight back, and so makes it a spike; or NULL. */
const struct change *undoing(const struct steps *steps, const struct comparison *pair,
                             const struct change *change);

/* The steps and spikes of a history of any length. The caller frees .at. */
struct findings find_in(const struct history *history);

/* Two lines per step; the sizes of a sweep share lines. */
void print_steps(const struct summary *summary, const struct steps *steps,
                 const struct comparison *pair);
void print_step(const struct results *results, const char *where,
                const struct change *change, const char *more);

/* "93.8 -> 120 ns". */
struct values_text {
	char s[80];
};
struct values_text values_text(const struct results *results,
                               const struct change *change);

/* "+9%", "-0.4%", "2.9x". */
struct short_text step_text(double share);

#endif
