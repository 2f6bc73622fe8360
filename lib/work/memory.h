/* Memory for probes to work on. */
#ifndef WORK_MEMORY_H
#define WORK_MEMORY_H

#include "base/words.h"
#include "os/loops.h"
#include "probe/cpus.h"
#include "stats/plateau.h"

/* buffer.c: large working sets, in the kind of page that is asked for. */

enum pages { NORMAL_PAGES, HUGE_PAGES, LARGEST_PAGES /* huge if they can be had */ };
#define PAGES_WORDS "normal|huge"

/* Mapped and aligned to its pages, but untouched. HUGE_PAGES skips if there are none. */
char *fresh_buffer(uint64_t size, enum pages pages);

/* The size of that mapping. A huge page is 2m, but 32m or 512m on some kernels. */
uint64_t whole_pages(uint64_t size, enum pages pages);

/* Every page touched. HUGE_PAGES skips unless the kernel really granted them. */
char *touched_buffer(uint64_t size, enum pages pages);

bool got_huge_pages(const char *buffer, uint64_t size);

/* For a figure that is named after normal pages: skips if a touched buffer has others. */
void need_normal_pages(const char *buffer, uint64_t size);

/* Writes a byte to each page. */
void touch_pages(char *buffer, uint64_t size);

#define BUFFER_PARAM(variable, usual) SIZE_PARAM(variable, "how much", usual, .memory = 1)

/* loops.c: the memory loops at any size and alignment. Each goes over its bytes passes
 * times. */

const struct loop_set *widest_loops(void);
const struct loop_set *loops_named(const char *name); /* NULL if this CPU lacks it */

/* Adds up 64-bit words, the last one padded with zeros. */
uint64_t sum_words(const void *data, size_t size);
uint64_t loop_sum(const struct loop_set *set, const char *from, size_t size,
                  uint64_t passes);

/* Adds 1 to each 64-bit word, and to each byte after the last whole one. */
void loop_increment(const struct loop_set *set, char *start, size_t size,
                    uint64_t passes);

/* Copies; or if from is NULL, fills with a byte that is not 0. */
enum { FILLER = 0x40 };
void loop_store(const struct loop_set *set, bool non_temporal, char *to, const char *from,
                size_t size, uint64_t passes);

/* chain.c: chains of pointers, in which each load needs the one before. */

struct chain {
	char *base;
	uint64_t links;
	uint64_t spacing; /* bytes from one slot to the next */
	uint64_t skew; /* if not 0, slot i is moved by i of these, within its spacing */
	bool in_order; /* backwards through memory; otherwise shuffled */
};

/*
 * Joins the links into one cycle, which the next three then use. They are written in
 * their order, which leaves the caches as a lap would.
 */
void chain_build(struct chain shape);
void chain_follow(uint64_t steps);
void *chain_link(uint64_t steps); /* where it stands after so many */
void chain_check(void);           /* fails unless its steps have taken it there */

/* Builds a chain, and returns the best_ns of a step. */
double chain_latency(struct chain shape);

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

/* levels.c: finds the levels of the memory hierarchy in a curve of latency by size. */

/* The next size in the series 4, 6, 8, 12, 16, ... */
uint64_t next_rung(uint64_t size);

/*
 * Which plateau is the cache at this level (from 0), or -1. A reported size only
 * says where that cache's plateau may begin, so that a missing one renames no other.
 */
int plateau_of_level(const struct plateau *plateaus, size_t count, const uint64_t *sizes,
                     const struct caches *reported, int level);

/*
 * The size of the cache behind a plateau that ends, from a closer look at its step:
 * eight sizes to each doubling, up to the limit.
 */
uint64_t cache_size(const struct plateau *plateau, const uint64_t *sizes, uint64_t limit,
                    double (*latency_at)(uint64_t size));

/* Cases: the cache whose level is the variant, and main memory. */
void measure_cache(void);
void measure_main_memory(void);

#endif
