#include "judge/failures.h"

#include <stdlib.h>
#include <string.h>

bool concerns(const char *name, const char *row)
{
	if (!starts_with(row, name))
		return false;
	row += strlen(name);
	return !*row || starts_with(row, strchr(name, '/') ? "/stat=" : "/");
}

bool chooses_case(const char *patterns, const char *name)
{
	for (const char *at = patterns; *at; at += strspn(at, ", ")) {
		const size_t length = strcspn(at, ", ");
		char pattern[256] = "";

		append(pattern, sizeof pattern, "%.*s", (int)length, at);
		if (concerns(name, pattern))
			return true;
		at += length;
	}
	return is_selected(name, patterns);
}

static void weigh(const struct results *results, const struct comparison *comparison,
                  struct failure *failure)
{
	bool base_ran = false, new_ran = false;

	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *row = &comparison->changes[i];

		if (concerns(failure->name, results->metrics[row->metric].name)) {
			base_ran |= row->base.kind != NO_VALUE;
			new_ran |= row->new.kind != NO_VALUE;
		}
	}
	failure->has_rows = base_ran || new_ran;
	if (failure->kind != REMARK_FAIL || !failure->times[1])
		return;
	if (failure->times[0])
		failure->is_new = base_ran && !new_ran;
	else /* If a probe of B cannot even name its cases, ab leaves out A's too. */
		failure->is_new = base_ran ||
		                  (comparison->paired && !strchr(failure->name, '/')) ||
		                  matches_any(failure->name, "*" GO_TEST);
}

struct failures find_failures(const struct results *results,
                              const struct comparison *comparison, const char *only)
{
	struct failures found = {0};
	struct dictionary keys = {0};
	uint32_t kept = 0;

	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];
		const uint32_t config = results->runs[remark->run].config;
		const bool on_new = config == comparison->new;
		char key[48] = "";

		if (remark->kind == REMARK_NOTE ||
		    (!on_new && config != comparison->base))
			continue;
		append(key, sizeof key, "%d %p", (int)remark->kind,
		       (const void *)remark->name);
		const uint32_t index = dictionary_add(&keys, key);

		if (index >= found.count)
			*PUSH(found.at, found.count) =
			    (struct failure){.kind = remark->kind,
			                     .name = remark->name,
			                     .reason = remark->text};
		if (!found.at[index].times[on_new]++ && on_new)
			found.at[index].reason = remark->text;
	}
	for (uint32_t i = 0; i < found.count; i++) {
		weigh(results, comparison, &found.at[i]);
		if (!only || found.at[i].has_rows || chooses_case(only, found.at[i].name))
			found.at[kept++] = found.at[i];
	}
	found.count = kept;
	dictionary_free(&keys);
	return found;
}

void mark_failures(const struct results *results, struct comparison *comparison,
                   const char *only)
{
	const struct failures failures = find_failures(results, comparison, only);

	for (uint32_t f = 0; f < failures.count; f++) {
		bool tallied = false;

		if (!failures.at[f].is_new)
			continue;
		for (uint32_t i = 0; i < comparison->change_count; i++) {
			struct change *row = &comparison->changes[i];
			const struct metric *metric = &results->metrics[row->metric];

			if (concerns(failures.at[f].name, metric->name)) {
				row->verdict = VERDICT_FAILED;
				tallied |= is_tallied(metric);
			}
		}
		comparison->tally[VERDICT_FAILED] += !tallied;
	}
	free(failures.at);
}
