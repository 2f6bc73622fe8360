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

/* The last of a fact's words that matches, since later options override; or NULL. */
const char *last_word(const struct run *run, const char *key, const char *patterns);

#endif
