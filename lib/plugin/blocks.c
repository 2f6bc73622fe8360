#include "plugin/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/symbols.h"
#include "base/words.h"
#include "plugin/programs.h"

/* A function with less of the total than this is not printed by name. */
#define LEAST_SHARE 0.0005

/* Those that were counted since the last clearing: a few of all that a boot has run. */
static struct block *counted;

struct block *new_block(uint64_t address, const char *program)
{
	struct block *block = lasting(1, sizeof *block);

	*block = (struct block){.address = address, .program = program};
	return block;
}

void count_block(struct block *block, enum window window, uint64_t runs)
{
	if (window == UNCOUNTED || window >= TRACE)
		return;
	if (!block->is_counted) {
		block->is_counted = true;
		block->next = counted;
		counted = block;
	}
	block->runs[window] += runs;
}

void clear_blocks(void)
{
	for (; counted; counted = counted->next) {
		memset(counted->runs, 0, sizeof counted->runs);
		counted->is_counted = false;
	}
}

static uint32_t name_in(struct dictionary *names, const struct block *block,
                        const char *variable)
{
	const bool kernel = is_kernel(block->address);
	const char *function = kernel ? symbol_at(block->address) : block->program;
	char name[400] = "";

	append(name, sizeof name, "%s %s", kernel ? "kernel" : "user",
	       function ? function : "(unnamed)");
	if (variable)
		append(name, sizeof name, " (%s)", variable);
	return dictionary_add(names, name);
}

void add_to_profile(struct profile *profile, const struct block *block,
                    const char *variable, double amount)
{
	uint32_t known = profile->names.count;
	const uint32_t index = name_in(&profile->names, block, variable);

	if (index == known)
		(void)PUSH(profile->amounts, known);
	profile->amounts[index] += amount;
	profile->total += amount;
}

void print_profile(FILE *out, const char *row, const struct profile *profile)
{
	double others = 0;

	fprintf(out, "samples %s %.6g 0 1 exact\n", row, profile->total);
	for (uint32_t i = 0; i < profile->names.count; i++)
		if (profile->amounts[i] > LEAST_SHARE * profile->total)
			fprintf(out, "function %s %.6g 0 %s\n", row, profile->amounts[i],
			        profile->names.words[i]);
		else
			others += profile->amounts[i];
	if (others > 0)
		fprintf(out, "function %s %.6g 0 kernel (others)\n", row, others);
}

void free_profile(struct profile *profile)
{
	dictionary_free(&profile->names);
	free(profile->amounts);
}

/*
 * A resting kernel has chores of its own, which come and go, and which double when the
 * work has woken its other CPU. What a function runs in every rest beyond that was put
 * off.
 */
static double deferred(const double windows[TRACE], unsigned passes)
{
	double chores = 0, after = INFINITY;

	for (unsigned pass = 0; pass < passes; pass++) {
		chores = fmax(chores, 2 * windows[REST_BEFORE + pass]);
		after = fmin(after, windows[REST_AFTER + pass]);
	}
	return fmax(after - chores, 0) * passes;
}

struct profile profile_of_work(enum measure measure, unsigned passes, double units)
{
	struct profile profile = {0};
	double(*windows)[TRACE] = NULL;
	uint32_t known = 0;

	for (const struct block *block = counted; block; block = block->next) {
		if (!(block->each[measure] > 0))
			continue;
		const uint32_t index = name_in(&profile.names, block, NULL);

		while (known <= index)
			(void)PUSH(windows, known);
		for (int i = WORK; i < TRACE; i++)
			windows[index][i] +=
			    (double)block->runs[i] * block->each[measure];
	}
	profile.amounts = allocate(known, sizeof *profile.amounts);
	for (uint32_t i = 0; i < known; i++) {
		double amount = deferred(windows[i], passes);

		for (unsigned pass = 0; pass < passes; pass++)
			amount += windows[i][WORK + pass];
		profile.amounts[i] = amount / units;
		profile.total += profile.amounts[i];
	}
	free(windows);
	return profile;
}
