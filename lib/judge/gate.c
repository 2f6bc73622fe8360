#include "judge/gate.h"

bool is_suspect(const struct results *results, const struct comparison *comparison,
                const struct change *row)
{
	const struct metric *metric = &results->metrics[row->metric];
	const double loss = metric->better == BETTER_LOWER ? row->change : -row->change;

	return (row->verdict == VERDICT_UNCLEAR || row->verdict == VERDICT_UNTESTED) &&
	       metric->role != ROLE_CONTROL && metric->better != BETTER_NONE &&
	       loss >= comparison->threshold;
}

bool is_lost(const struct results *results, const struct change *row)
{
	return row->verdict == VERDICT_MISSING && row->base.kind != NO_VALUE &&
	       is_tallied(&results->metrics[row->metric]);
}

int check_status(const struct results *results, const struct comparison *comparison,
                 bool named)
{
	const struct machine_state *machine = &comparison->machine;
	const uint32_t *tally = comparison->tally;

	if (tally[VERDICT_WORSE] + tally[VERDICT_FAILED])
		return CHECK_BAD;
	for (uint32_t i = 0; i < comparison->change_count; i++)
		if (is_suspect(results, comparison, &comparison->changes[i]) ||
		    is_lost(results, &comparison->changes[i]))
			return CHECK_SKIP;
	if (named &&
	    tally[VERDICT_UNCLEAR] + tally[VERDICT_UNTESTED] + tally[VERDICT_MISSING])
		return CHECK_SKIP;
	if (comparison->disturbed && tally[VERDICT_UNCLEAR])
		return CHECK_SKIP;
	/* Figures that were converted to one clock speed leave this loss out. */
	if (machine->clock_changed && machine->mhz[1] < machine->mhz[0])
		return CHECK_SKIP;
	/* Nothing was tested at all. */
	if (!(tally[VERDICT_BETTER] + tally[VERDICT_SAME] + tally[VERDICT_UNCLEAR]))
		return CHECK_SKIP;
	return CHECK_GOOD;
}
