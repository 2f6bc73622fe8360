/*
 * The cache lines that would pass between two copies if they ran side by side. They
 * really run one after the other, so that neither waits for a lock. Then their memory
 * accesses are replayed in turns, a unit's worth at a time.
 */
#ifndef PLUGIN_MOVES_H
#define PLUGIN_MOVES_H

#include "plugin/blocks.h"

struct access {
	const struct block *block;
	uint64_t address; /* virtual */
	uint32_t line;    /* physical */
	bool stores;
};

enum { LINE_BYTES = 64 };

void clear_accesses(void);
void end_operation(unsigned copy);
void add_access(unsigned copy, struct access access);

/* False unless both copies were traced, and all their accesses were kept. */
bool are_both_traced(void);

/* For one unit, if an operation is so many. */
struct profile profile_of_moves(double units_each);

#endif
