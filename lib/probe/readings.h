/*
 * A reading is a look at the core, in microseconds: is it ours alone, and how fast is its
 * clock? Short batches run between readings, and those choose which of them count.
 */
#ifndef PROBE_READINGS_H
#define PROBE_READINGS_H

#include "stats/calm.h"

struct reading {
	double level; /* see stats/calm.h */
	double mhz;
	uint64_t stall_ns; /* what something else took in the middle of it */
};

/* Fits the loops to the clock. False if it is too coarse for readings. */
bool readings_prepare(uint64_t (*clock)(void));

struct reading take_reading(void);

/*
 * The ns to read a cache line that the other CPU has written, or 0 if that cannot be
 * measured. A host may move a guest's CPUs at any time.
 */
double cpu_distance(int writer, int reader);

enum {
	SHORT_BATCH_NS = 100000,
	LONGEST_WATCHED_NS = 8000000, /* readings say nothing of a longer operation */
	MAX_WATCHED = 2048,
};

struct watch {
	struct reading (*read)(void);
	void (*move)(bool to_peer); /* if the case has a peer on another core */
	size_t gap; /* readings between two batches: more, if those are long */
	size_t batches, readings;
	double ns[MAX_WATCHED];
	double levels[MAX_WATCHED], mhz[MAX_WATCHED];
};

/* Takes the first readings. */
void watch_begin(struct watch *watch, double batch_ns);

/* Notes a batch and takes the readings after it. Returns its time, with their stalls. */
double watch_batch(struct watch *watch, double ns);

bool watch_is_full(const struct watch *watch);

/* The time of a batch. The readings alone choose which ones count. */
struct calm watch_result(const struct watch *watch);

#endif
