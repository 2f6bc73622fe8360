/* Chains of pointers, in which each load needs the one before. */
#ifndef WORK_CHAIN_H
#define WORK_CHAIN_H

#include "work/buffer.h"

struct chain {
	char *base;
	uint64_t links;
	uint64_t spacing; /* bytes from one slot to the next */
	uint64_t skew; /* if not 0, slot i is moved by i of these, within its spacing */
	bool in_order; /* backwards through memory; otherwise shuffled */
	void *at;
	uint64_t steps;
};

/* The address of the link that the chain reaches after so many steps. */
void *chain_link(const struct chain *chain, uint64_t steps);

/*
 * Joins the links into one cycle, and makes it the chain that chain_follow follows.
 * They are written in their order, which leaves the caches as a lap would.
 */
void chain_build(struct chain *chain);
void chain_follow(uint64_t steps);

/* Fails unless the chain stands where its steps should have taken it. */
void chain_check(const struct chain *chain);

/* Builds a chain, and returns the best_ns of a step. */
double chain_latency(struct chain chain);

/* The same for a chain over every line of a buffer. */
double load_latency(char *buffer, uint64_t size);

/* The line size by measurement, or 0 if there was no clear step. */
uint64_t measure_line(void);

/* The parameter -L; else as reported; else as measured. Skips if none says. */
uint64_t line_size(void);

extern uint64_t typed_line;
#define LINE_PARAM                                                                       \
	{                                                                                \
		"line", "bytes between loads; by default a cache line", PARAM_SIZE,      \
		    &typed_line, .flag = 'L', .min = 8, .max = 4 * KIB,                  \
		                 .phrase = "%s apart"                                    \
	}

#endif
