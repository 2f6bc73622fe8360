/* What is known about each env key. Private to this folder. */
#ifndef REPORT_ENVIRONMENT_FACTS_H
#define REPORT_ENVIRONMENT_FACTS_H

#include "results/results.h"

struct cause {
	const char *patterns; /* shell patterns on keys, parted by blanks */
	const char *why;
	const char *alarm; /* if it makes two sides unfit to be compared */
	bool distorts;     /* a kernel option that production kernels leave off */
};

/*
 * Every key has a cause, and a lower address is a likelier one. A boot option
 * goes by the key "cmdline.NAME".
 */
const struct cause *cause_of(const char *key);

/* A fact as a number; -1 if it is missing or is none. */
double env_number(const struct run *run, const char *key);

/* The last of a fact's words that matches, since later options override. */
struct short_text last_word(const struct run *run, const char *key, const char *patterns);

/* Equal, apart from the little that memory varies by from boot to boot. */
bool same_fact(const char *key, const char *a, const char *b);

/* Above 0 only if they were enough to disturb the run. */
double competing_tasks(const struct run *run);
double stolen_percent(const struct run *run);

#endif
