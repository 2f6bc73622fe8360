/* The memory loops, in each width that this processor has. */
#ifndef OS_LOOPS_H
#define OS_LOOPS_H

#include <stddef.h>
#include <stdint.h>

enum { LOOP_UNROLL = 8, MAX_LOOP_SETS = 4 };

enum stream_kernel { STREAM_COPY, STREAM_SCALE, STREAM_ADD, STREAM_TRIAD };
#define STREAM_FACTOR 3.0

typedef void fill_loop(char *to, size_t size, uint64_t passes, uint8_t byte);
typedef void copy_loop(char *to, const char *from, size_t size, uint64_t passes);

/* Sizes are multiples of the block, above 0. lib/work/loops.h takes any size. */
struct loop_set {
	const char *name;
	size_t block;
	uint64_t (*sum)(const char *from, size_t size, uint64_t passes);
	void (*increment)(char *at, size_t size, uint64_t passes); /* each 64-bit word */
	fill_loop *fill;
	copy_loop *copy;
	void (*stream)(enum stream_kernel kernel, double *to, const double *a,
	               const double *b, size_t size);
	/* With stores that bypass the caches, to an address aligned to a block; or NULL.
	 */
	fill_loop *fill_nt;
	copy_loop *copy_nt;
};

/* The portable set first and the widest last; returns how many. */
size_t os_loop_sets(const struct loop_set *sets[MAX_LOOP_SETS]);

#endif
