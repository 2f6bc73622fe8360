/* Read twice, one run would pass for two that agree perfectly. */
#ifndef RESULTS_READ_COPIES_H
#define RESULTS_READ_COPIES_H

#include "results/formats/readers.h"

/* Where some runs came from: a file, or one part of a file that has several. */
struct origin {
	const char *file;
	size_t line; /* 0 for a whole file */
	uint32_t file_number;
	bool (*reader)(struct source *source);
	uint32_t first_run, end_run;
	bool left_out; /* it could not be read to its end */
};

/* In the order of their runs, with no run missing after the first. */
struct origins {
	struct origin *at;
	size_t count;
	uint32_t files;
};

static inline bool is_results_file(bool (*reader)(struct source *source))
{
	return reader == read_native || reader == read_lmbench;
}

/* Keeps the fullest form of each run, at the place of its first form, and warns. */
void drop_copies(struct results *results, const struct origins *origins);

#endif
