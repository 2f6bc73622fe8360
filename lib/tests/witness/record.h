/*
 * What the witness shares with its library, which is preloaded into the probe. Both
 * leave the probe's supervisors alone, and know a copy by its turning off core files.
 */
#ifndef TESTS_WITNESS_RECORD_H
#define TESTS_WITNESS_RECORD_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { RECORD_FD = 200, MAX_TERMS = 16, TASK_SLOTS = 4096 };

/* "read:TCP=2": each operation makes two reads of something described as TCP. */
struct term {
	char event[24], pattern[64];
	double count;
	uint64_t ns; /* what one such event costs on the clock */
	atomic_ullong seen;
};

struct record {
	struct term terms[MAX_TERMS];
	int term_count;
	bool own_clocks; /* a task's clock counts only its own events */
	bool real_clock, in_suite;

	atomic_int first_timer;
	atomic_ullong ns, task_ns[TASK_SLOTS], last_reading_ns;
};

static inline struct term *term_for(struct record *record, const char *event)
{
	for (int i = 0; i < record->term_count; i++)
		if (!strcmp(record->terms[i].event, event))
			return &record->terms[i];
	return NULL;
}

static inline void charge(struct record *record, int task, struct term *term,
                          uint64_t count)
{
	if (!term)
		return;
	term->seen += count;
	record->ns += count * term->ns;
	record->task_ns[task % TASK_SLOTS] += count * term->ns;
}

#endif
