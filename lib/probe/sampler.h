/* Calibration and sampling. It knows no clock or process, so tests can fake both. */
#ifndef PROBE_SAMPLER_H
#define PROBE_SAMPLER_H

#include "probe/probe.h"
#include "probe/readings.h"

enum { MAX_SAMPLES = 1000 };

struct sampler {
	uint64_t (*clock)(void);
	void (*run)(uint64_t n);
	uint64_t *paused_ns;       /* run adds here what must not count */
	uint64_t (*between)(void); /* after each timed batch; returns the ns that count */
	uint64_t batch_ns, span_ns;
	unsigned min_batches, max_batches;
	uint64_t n; /* operations in the next batch; start at 1 */
	uint64_t all_ops;
	double op_ns; /* in the last batch, with its pauses */
	struct watch
	    *watch; /* if set, batches are cut into short ones between readings */
};

/* Runs one batch, and sizes the next from it. Returns the time that counts. */
uint64_t sampler_batch(struct sampler *sampler);

/* Runs until the batches have their size and warm_up_ns has passed. */
void sampler_warm_up(struct sampler *sampler, uint64_t warm_up_ns);

/* Fills in ns, ops, spread and calm. ns is 0 if the work took no time. */
struct tally sampler_sample(struct sampler *sampler);

#endif
