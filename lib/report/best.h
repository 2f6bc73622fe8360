/* The best of the breed: one figure starred, and the others set against it. */
#ifndef REPORT_BEST_H
#define REPORT_BEST_H

#include "judge/estimate.h"
#include "results/units.h"

/* Starts as all zeros, which ranks nothing. */
struct best {
	struct estimate estimate;
	enum better better;
	bool unknowable; /* a rival was only an upper bound */
};

extern const struct best no_best;

/* Controls, and metrics without a direction, have no best. */
void best_consider(struct best *best, const struct metric *metric, struct estimate rival);
bool best_ranks(const struct best *best);

/* "*19", "1.6x", "13%"; if nothing is ranked, the plain figure: "19.0", "<5", "-". */
const char *figure_text(const struct estimate *cell, const struct best *best,
                        struct unit unit);

#endif
