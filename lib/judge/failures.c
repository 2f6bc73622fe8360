#include "judge/failures.h"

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
	const struct words words = split_words(patterns, ", ");

	for (size_t i = 0; i < words.count; i++)
		if (concerns(name, words.at[i]))
			return true;
	return is_selected(name, patterns);
}

static struct dictionary failing_in(const struct results *results, uint32_t config)
{
	struct dictionary names = {0};

	for (size_t i = 0; i < results->remark_count; i++)
		if (results->remarks[i].kind == REMARK_FAIL &&
		    results->runs[results->remarks[i].run].config == config)
			dictionary_add(&names, results->remarks[i].name);
	return names;
}

static void mark_failure(const struct results *results, struct comparison *comparison,
                         const char *name, bool failed_before, bool chosen)
{
	struct change *rows = comparison->changes;
	bool base_ran = false, new_ran = false, tallied = false;

	for (uint32_t i = 0; i < comparison->change_count; i++)
		if (concerns(name, results->metrics[rows[i].metric].name)) {
			base_ran |= rows[i].base.kind != NO_VALUE;
			new_ran |= rows[i].new.kind != NO_VALUE;
		}
	/* If a probe of B cannot even name its cases, ab leaves out A's too. */
	const bool needs_no_base =
	    (comparison->paired && !strchr(name, '/')) || matches_any(name, "*" GO_TEST);
	const bool is_new = failed_before
	                        ? base_ran && !new_ran
	                        : base_ran || (needs_no_base && (new_ran || chosen));

	for (uint32_t i = 0; is_new && i < comparison->change_count; i++)
		if (concerns(name, results->metrics[rows[i].metric].name)) {
			rows[i].verdict = VERDICT_FAILED;
			tallied |= is_tallied(&results->metrics[rows[i].metric]);
		}
	comparison->tally[VERDICT_FAILED] += is_new && !tallied;
	if (is_new && !base_ran && !new_ran)
		add_word(&comparison->failed, kept("%s", name));
}

void mark_failures(const struct results *results, struct comparison *comparison,
                   const char *only)
{
	struct dictionary before = failing_in(results, comparison->base),
	                  now = failing_in(results, comparison->new);

	for (uint32_t i = 0; i < now.count; i++)
		mark_failure(results, comparison, now.words[i],
		             dictionary_find(&before, now.words[i]) != NOT_FOUND,
		             !only || chooses_case(only, now.words[i]));
	dictionary_free(&before);
	dictionary_free(&now);
}
