/* --only, for the commands that show whatever the results hold. */
#include "judge/failures.h"
#include "report/commands.h"

bool keep_only(struct results *results, const char *patterns, bool with_controls)
{
	uint32_t rows = 0;
	size_t remarks = 0;
	bool any = false;

	for (uint32_t i = 0; i < results->order_count; i++) {
		struct metric *metric = &results->metrics[results->order[i]];
		const bool selected = is_selected(metric->name, patterns);

		any |= selected;
		metric->position = NOT_FOUND;
		if (selected || (with_controls && metric->role == ROLE_CONTROL))
			results->order[metric->position = rows++] = results->order[i];
		/* A further figure without its case needs a row of its own. */
		if (metric->owner != NOT_FOUND &&
		    !is_selected(results->metrics[metric->owner].name, patterns))
			metric->owner = NOT_FOUND;
	}
	results->order_count = rows;
	for (size_t i = 0; i < results->remark_count; i++)
		if (chooses_case(patterns, results->remarks[i].name))
			results->remarks[remarks++] = results->remarks[i];
	results->remark_count = remarks;
	return any || remarks;
}
