/* The verdicts on a run's sides, as their results stand. */
#include <string.h>

#include "judge/compare.h"
#include "results/read.h"
#include "run/measurement.h"

static void add_findings(struct findings *findings, const struct results *results,
                         const struct comparison *comparison, const char *only)
{
	findings->bad |= check_status(results, comparison, false) == CHECK_BAD;
	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *row = &comparison->changes[i];
		const char *name = results->metrics[row->metric].name;

		/* A further figure speaks if it is tallied, was asked for, or looks bad.
		 */
		if (strstr(name, "/stat=") && !strstr(only, "stat=") &&
		    !is_tallied(&results->metrics[row->metric]) &&
		    !is_suspect(results, comparison, row))
			continue;
		name = without_stat(name);
		if (is_changed(row->verdict))
			add_word(&findings->changed, name);
		if (row->verdict == VERDICT_UNCLEAR || row->verdict == VERDICT_UNTESTED)
			add_word(&findings->open, name);
	}
}

static bool read_records(struct results *results, const struct measurement *run)
{
	struct read_error error;

	for (size_t side = 0; side < run->sides; side++) {
		const struct record *record = &run->records[side];

		if (!read_bytes(results, record->path, record->text, record->saved,
		                &error))
			return false;
		results->runs[results->run_count - 1].side = (uint8_t)(side + 1);
	}
	results_finish(results);
	return true;
}

/* Results that cannot be read have no findings. The report will say why. */
struct findings find_verdicts(const struct measurement *run)
{
	const struct ab_options *ab = &run->options;
	const char *only = run->settings->text[KEY_ONLY];
	struct compare_options options = {.threshold = ab->threshold,
	                                  .only = ab->check && *only ? only : NULL,
	                                  .exact = ab->check};
	struct results results = {0};
	struct findings findings = {0};
	const bool readable = read_records(&results, run);

	for (uint32_t side = 1; readable && side < results.config_count; side++) {
		struct comparison comparison =
		    compare_configs(&results, 0, side, options);

		add_findings(&findings, &results, &comparison, only);
		comparison_free(&comparison);
	}
	results_free(&results);
	return findings;
}
