#include "report/compare/failures.h"

#include <stdlib.h>
#include <string.h>

#include "report/counts.h"
#include "report/mail.h"

#define MOST_NAMES 4

static bool share_a_line(const struct failure *a, const struct failure *b)
{
	return a->kind == b->kind && a->reason == b->reason && a->is_new == b->is_new &&
	       !a->times[0] == !b->times[0] && !a->times[1] == !b->times[1];
}

/* The first failure with all later ones like it, which are then done. */
static void print_line(const struct results *results, const struct comparison *comparison,
                       const struct failure *first, size_t count, bool *done)
{
	const bool on_both = first->times[0] && first->times[1] && !first->is_new;
	const uint32_t config = first->times[1] ? comparison->new : comparison->base;
	char names[MOST_NAMES * 300] = "";
	struct skipped_cases cases = {0};
	uint32_t alike = 0;

	for (size_t i = 0; i < count; i++) {
		const uint32_t times = first[i].times[config == comparison->new];

		if (!share_a_line(first, &first[i]))
			continue;
		done[i] = true;
		add_skipped_case(&cases, first[i].name);
		if (++alike > MOST_NAMES)
			continue;
		append(names, sizeof names, "%s%.255s", *names ? ", " : "",
		       first[i].name);
		if (first->is_new)
			append(names, sizeof names, times > 1 ? " (%u times)" : " (once)",
			       times);
	}
	if (alike > MOST_NAMES && first->kind == REMARK_SKIP && is_all_counted(results))
		word_skipped_cases(&cases, names);
	else if (alike > MOST_NAMES)
		append(names, sizeof names, " and %u more", alike - MOST_NAMES);
	dictionary_free(&cases.probes);
	mail_line(4, "%s on %s: %s: %s",
	          first->is_new                ? "FAILED"
	          : first->kind == REMARK_FAIL ? "Failed"
	                                       : "Skipped",
	          on_both ? "both sides" : results->configs[config].name, names,
	          first->reason);
}

void print_failures(const struct results *results, const struct comparison *comparison,
                    struct failures failures, bool new_ones)
{
	bool *done = allocate(failures.count, sizeof *done), gap = !new_ones;

	for (uint32_t i = 0; i < failures.count; i++) {
		if (done[i] || failures.at[i].is_new != new_ones)
			continue;
		if (gap)
			mail_gap();
		gap = false;
		print_line(results, comparison, &failures.at[i], failures.count - i,
		           done + i);
	}
	free(done);
}
