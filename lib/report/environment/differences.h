/* What else differs between two configurations, likeliest cause first. */
#ifndef REPORT_ENVIRONMENT_DIFFERENCES_H
#define REPORT_ENVIRONMENT_DIFFERENCES_H

#include "base/words.h"
#include "results/results.h"

struct differences {
	struct difference *at; /* the caller frees it */
	size_t count;
	size_t options;             /* how many are of the kernel's configuration */
	bool all_options;           /* both sides recorded the whole of it */
	struct words unrecorded[2]; /* what only the other side tells */
};

struct differences find_differences(const struct results *results, uint32_t base,
                                    uint32_t next);

/* A loud line each for other hardware, another QEMU, another build or another suite. */
void add_mismatches(struct words *lines, const struct differences *differences);

/*
 * Under a heading that ends in `where`, a line for each of so many causes; with SIZE_MAX,
 * a line for each difference. Silent if there is nothing to say.
 */
void print_differences(const struct differences *differences, const char *where,
                       size_t most_causes);

#endif
