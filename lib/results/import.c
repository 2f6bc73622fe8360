/* What the readers of other tools' formats share. */
#include "results/import.h"

#include <string.h>

#include "results/units.h"

char *take_word(char **text)
{
	char *word = *text + strspn(*text, " ");

	*text = word + strcspn(word, " ");
	if (**text)
		*(*text)++ = 0;
	return word;
}

enum better usual_direction(const struct results *results, const char *name,
                            const char *base_unit)
{
	const uint32_t known = dictionary_find(&results->metric_names, name);

	if (known != NOT_FOUND && results->metrics[known].unit)
		return results->metrics[known].better;
	if (matches_any(base_unit, "ns */op " INSTRUCTIONS))
		return BETTER_LOWER;
	return matches_any(base_unit, "*/s") ? BETTER_HIGHER : BETTER_NONE;
}

bool add_imported(struct source *source, uint32_t run, const char *name, const char *unit,
                  enum better better, double number)
{
	struct results *results = source->results;
	const struct unit known = unit_named(unit);
	const bool control = starts_with(name, "control/");
	struct value value = {.number = in_base_unit(number, known), .run = run};

	if (!declare_metric(source, name, known.base, better, &value.metric))
		return false;
	struct metric *metric = &results->metrics[value.metric];

	if (!metric->described && !*metric->section) {
		metric->role = control ? ROLE_CONTROL : ROLE_HEADLINE;
		metric->section = results_keep(results, control ? "Controls" : "Results");
		metric->rank = IMPORT_RANK + (control ? 3 : (better + 2) % 3);
	}
	if (number != 0 || may_be_zero(known.base))
		return add_value(source, value);
	results_add_remark(results, (struct remark){REMARK_SKIP, run, name,
	                                            "zero, which gives no ratio"});
	return true;
}

void unquote(char *text)
{
	char *to = text;

	for (const char *line = text, *next; *line; line = next) {
		size_t quoting = strspn(line, "> ");

		next = line_after(line);
		while (quoting && line[quoting - 1] != '>')
			quoting--;
		line += quoting + (quoting && line[quoting] == ' ');
		memmove(to, line, (size_t)(next - line));
		to += next - line;
	}
	*to = 0;
}
