/* How often each block of a guest's code ran, and what that comes to by function. */
#ifndef PLUGIN_BLOCKS_H
#define PLUGIN_BLOCKS_H

#include <stdio.h>

#include "base/store.h"
#include "plugin/mailbox.h"

enum measure { INSTRUCTIONS, LOCKS, ADDRESS_SPACE_SWITCHES, MEASURES };

struct block {
	uint64_t runs[TRACE]; /* in each window that counts */
	float each[MEASURES]; /* of one run */
	bool is_counted;
	uint64_t address;
	const char *program; /* of user code, if it is known */
	struct block *next;
};

struct block *new_block(uint64_t address, const char *program);
void count_block(struct block *block, enum window window, uint64_t runs);
void clear_blocks(void);

/* Amounts by name. Starts as all zeros. */
struct profile {
	struct dictionary names; /* each one's data begins with its amount */
	double total;
};

/* For the block's function, and the variable that it used unless that is NULL. */
void add_to_profile(struct profile *profile, const struct block *block,
                    const char *variable, double amount);

/* As a results file's samples and function lines, which add up to the total. */
void print_profile(FILE *out, const char *row, const struct profile *profile);

/* Of the work in so many passes and of all that it deferred, over the units. */
struct profile profile_of_work(enum measure measure, unsigned passes, double units);

#endif
