#include "plugin/blocks.h"

#include <math.h>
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

/* What goes with the name of the block's function: so many amounts, 0 at first. */
static double *amounts_of(struct dictionary *names, const struct block *block,
                          const char *variable, size_t count)
{
	const bool kernel = is_kernel(block->address);
	const char *function = kernel ? symbol_at(block->address) : block->program;
	char name[400] = "";

	append(name, sizeof name, "%s %s", kernel ? "kernel" : "user",
	       function ? function : "(unnamed)");
	if (variable)
		append(name, sizeof name, " (%s)", variable);
	return dictionary_data(names, name, count * sizeof(double));
}

void add_to_profile(struct profile *profile, const struct block *block,
                    const char *variable, double amount)
{
	*amounts_of(&profile->names, block, variable, 1) += amount;
	profile->total += amount;
}

void print_profile(FILE *out, const char *row, const struct profile *profile)
{
	double others = 0;

	fprintf(out, "samples %s %.6g 0 1 exact\n", row, profile->total);
	for (uint32_t i = 0; i < profile->names.count; i++) {
		const double *amount = profile->names.data[i];

		if (*amount > LEAST_SHARE * profile->total)
			fprintf(out, "function %s %.6g 0 %s\n", row, *amount,
			        profile->names.words[i]);
		else
			others += *amount;
	}
	if (others > 0)
		fprintf(out, "function %s %.6g 0 kernel (others)\n", row, others);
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

	for (const struct block *block = counted; block; block = block->next) {
		if (!(block->each[measure] > 0))
			continue;
		double *windows = amounts_of(&profile.names, block, NULL, TRACE);

		for (int i = WORK; i < TRACE; i++)
			windows[i] += (double)block->runs[i] * block->each[measure];
	}
	for (uint32_t i = 0; i < profile.names.count; i++) {
		double *windows = profile.names.data[i],
		       amount = deferred(windows, passes);

		for (unsigned pass = 0; pass < passes; pass++)
			amount += windows[WORK + pass];
		*windows = amount / units;
		profile.total += *windows;
	}
	return profile;
}
