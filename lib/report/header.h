/* What ran where, and what is amiss with it: the top of a summary, the foot of a mail. */
#ifndef REPORT_HEADER_H
#define REPORT_HEADER_H

#include "base/words.h"
#include "results/results.h"

struct header_style {
	bool numbered;  /* tables call the configurations [1], [2] and so on */
	bool ends_only; /* of a long series: the first, the last, and those with a note */
	bool details;   /* more than the headlines is shown */
	bool whole_spans; /* no row is shown that could be from undisturbed moments */
};

void print_header(const struct results *results, struct header_style style);

/* What a table calls a configuration: its label, or "[2]". */
const char *config_head(const struct results *results, uint32_t config, bool numbered);

/* Whether all labels are ASCII and at most so long. */
bool labels_fit(const struct results *results, size_t widest);

/* "1 run of 11 rounds (quick), 2026-12-25" */
const char *runs_text(const struct results *results, uint32_t config);

/* For a mail, whose command says which cases ran: a line a topic, of what all share. */
void print_shared_facts(const struct results *results);

/* The main other facts, in one line: "6.12.9, glibc 2.41"; or "". */
const char *own_facts(const struct results *results, uint32_t config);

/* What is amiss with its runs, as lines such as "PARTIAL: the run did not finish". */
struct words caveats_of(const struct results *results, uint32_t config);

#endif
