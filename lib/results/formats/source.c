#include "results/formats/source.h"

#include <regex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_PATTERNS 128 /* in all the readers' source */
#define PLAIN_RANK 1000   /* after the sections of results files */

static void locate(const struct source *source, struct read_error *message,
                   const char *format, va_list arguments)
{
	const size_t line = source->line ? source->line : source->part_line;
	char cause[sizeof message->text];

	vsnprintf(cause, sizeof cause, format, arguments);
	snprintf(message->text, sizeof message->text, "%.380s", source->file);
	if (line)
		append(message->text, sizeof message->text, ":%zu", line);
	append(message->text, sizeof message->text, ": %s", cause);
	flatten(message->text);
}

bool refuse(struct source *source, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	locate(source, source->error, format, arguments);
	va_end(arguments);
	return false;
}

void warn_of(struct source *source, const char *format, ...)
{
	struct results *results = source->results;
	struct read_error warning;
	va_list arguments;

	va_start(arguments, format);
	locate(source, &warning, format, arguments);
	va_end(arguments);
	*PUSH(results->warnings, results->warning_count) =
	    results_keep(results, warning.text);
}

const char *line_after(const char *line)
{
	line += strcspn(line, "\n");
	return line + (*line != 0);
}

bool take_line(struct source *source, char line[MAX_LINE + 1])
{
	const size_t length = strcspn(source->at, "\n");
	const size_t kept = (size_t)min_u64(length, MAX_LINE);
	const bool whole = source->at[length] != 0;

	memcpy(line, source->at, kept);
	line[kept] = 0;
	flatten(line);
	source->at += length + whole;
	source->line++;
	return whole;
}

char *take_word(char **text)
{
	char *word = *text + strspn(*text, " ");

	*text = word + strcspn(word, " ");
	if (**text)
		*(*text)++ = 0;
	return word;
}

char *trim(char *text)
{
	text += strspn(text, " ");
	for (size_t end = strlen(text); end && text[end - 1] == ' ';)
		text[--end] = 0;
	return text;
}

bool parse_decimal(const char *text, double *number)
{
	char *end;

	*number = strtod(text, &end);
	return end != text && !*end && !text[strspn(text, DIGITS ".eE+-")];
}

/* NULL if memory ran out. Compiling takes far longer than matching, so it is done once.
 */
static const regex_t *compiled(const char *pattern)
{
	static struct dictionary patterns;
	static struct {
		regex_t regex;
		bool good;
	} all[MOST_PATTERNS];
	const uint32_t known = patterns.count, index = dictionary_add(&patterns, pattern);

	if (index == known && index < MOST_PATTERNS)
		all[index].good = !regcomp(&all[index].regex, pattern, REG_EXTENDED);
	return index < MOST_PATTERNS && all[index].good ? &all[index].regex : NULL;
}

bool scan(const char *text, const char *pattern, struct groups *groups)
{
	char start[MAX_LINE + 1];
	regmatch_t places[COUNT(groups->at)];
	const size_t length = strnlen(text, MAX_LINE),
	             wanted = groups ? COUNT(places) : 0;

	memcpy(start, text, length);
	start[length] = 0;
	if (!compiled(pattern) || regexec(compiled(pattern), start, wanted, places, 0))
		return false;
	for (size_t i = 0; i < wanted; i++)
		snprintf(groups->at[i], sizeof groups->at[i], "%.*s",
		         (int)(places[i].rm_eo - places[i].rm_so),
		         places[i].rm_so < 0 ? "" : start + places[i].rm_so);
	return true;
}

uint64_t mix_text(uint64_t sum, const char *text, size_t length)
{
	for (; length--; text++)
		if ((unsigned char)*text > ' ')
			sum = (sum ^ (unsigned char)*text) * UINT64_C(1099511628211);
	return random_next(&sum);
}

bool skip_copy(struct source *source, bool (*begins_output)(const char *line))
{
	const char *end = source->at;
	size_t lines = 0, with_digits = 0;
	uint64_t sum = 0;

	do {
		const size_t length = strcspn(end, "\n");
		const bool has_digit = strcspn(end, DIGITS "\n") < length;

		/* Prose may differ, but not a figure or a "key: value" line. */
		if (has_digit || starts_with(end + strcspn(end, ": \n"), ": "))
			sum = mix_text(sum, end, length);
		with_digits += has_digit;
		lines++;
		end = line_after(end);
	} while (*end && !begins_output(end));
	/* A script may print a header with each row, and one row may well recur. */
	if (with_digits < 2 || !(*map_at(source->seen, "%jx", (uintmax_t)sum))++)
		return false;
	source->line++;
	warn_of(source, "a copy of the figures above; counted once");
	source->line += lines - 1;
	source->at = end;
	return true;
}

const char *file_label(struct source *source)
{
	const char *slash = strrchr(source->file, '/');
	char label[256];

	snprintf(label, sizeof label, "%s", slash ? slash + 1 : source->file);
	char *dot = strrchr(label, '.');

	if (dot && dot != label && strlen(dot) == 4 && dot[1] > '9')
		*dot = 0;
	flatten(label);
	return results_keep(source->results, label);
}

uint32_t add_run(struct source *source, const char *label)
{
	const uint32_t run = results_add_run(source->results, source->file,
	                                     label ? label : file_label(source));

	source->results->runs[run].label_is_made_up = !label;
	return run;
}

static enum better usual_direction(const char *base_unit)
{
	if (matches_any(base_unit, "ns ns/* *-ns */op " INSTRUCTIONS))
		return BETTER_LOWER;
	return matches_any(base_unit, "*/s") ? BETTER_HIGHER : BETTER_NONE;
}

static bool is_count_and_time(const char *one, const char *other)
{
	return !strcmp(one, INSTRUCTIONS) && is_timed(other);
}

static bool check_unit(struct source *source, const struct metric *metric,
                       const char *unit)
{
	if (is_count_and_time(metric->unit, unit) ||
	    is_count_and_time(unit, metric->unit))
		return refuse(source,
		              "counted instructions cannot be set beside times: "
		              "%s is in %s here, but was in %s before",
		              metric->name, unit, metric->unit);
	if (strcasecmp(metric->unit, unit) != 0 ||
	    is_timed(unit) != is_timed(metric->unit))
		return refuse(source,
		              "%s: the unit \"%.40s\" cannot be converted to \"%.40s\", "
		              "which it had before",
		              metric->name, unit, metric->unit);
	return true;
}

bool declare_metric(struct source *source, const char *name, const char *base_unit,
                    enum better better, uint32_t *index)
{
	if (strlen(name) > MAX_NAME)
		return refuse(source, "a metric's name is longer than %d bytes",
		              MAX_NAME);
	*index = results_add_metric(source->results, name);
	struct metric *metric = &source->results->metrics[*index];

	if (!metric->unit) {
		metric->unit = results_keep(source->results, base_unit);
		metric->better =
		    better == BETTER_UNSTATED ? usual_direction(base_unit) : better;
		metric->better_is_assumed = true;
	}
	if (strcmp(metric->unit, base_unit) != 0 &&
	    !check_unit(source, metric, base_unit))
		return false;
	if (better == BETTER_UNSTATED)
		return true;
	if (metric->better != better && !metric->better_is_assumed)
		return refuse(source, "%s: better is \"%s\" here but was \"%s\" before",
		              name, better_words[better], better_words[metric->better]);
	metric->better = better;
	metric->better_is_assumed = false;
	return true;
}

void describe_metric(struct results *results, struct metric wanted)
{
	const uint32_t index = results_add_metric(results, wanted.name);
	struct metric *metric = &results->metrics[index];

	if (metric->described)
		return;
	/* A summary shows a headline again in its grid. */
	if (*wanted.axes) {
		metric->axes = results_keep(results, wanted.axes);
		metric->title = results_keep(results, wanted.title);
	}
	if (*metric->section && !wanted.described)
		return;
	metric->described = wanted.described;
	metric->section = results_keep(results, wanted.section);
	metric->rank = wanted.rank;
	metric->label = results_keep(results, wanted.label);
	metric->role = starts_with(wanted.name, "control/") ? ROLE_CONTROL : wanted.role;
}

bool add_value(struct source *source, struct value value)
{
	struct results *results = source->results;

	if (!(value.number >= 1e-15 && value.number <= 1e20) &&
	    !(value.number == 0 && may_be_zero(results->metrics[value.metric].unit)))
		return refuse(source, "the value %g is not between 1e-15 and 1e20",
		              value.number);
	if (results->value_count == MAX_VALUES)
		return refuse(source, "more than %d values in all", MAX_VALUES);
	*PUSH(results->values, results->value_count) = value;
	return true;
}

bool add_measurement(struct source *source, uint32_t run, const char *name,
                     const char *unit, enum better better, struct value value)
{
	struct results *results = source->results;
	const struct unit known = unit_named(unit);
	const bool control = starts_with(name, "control/");

	if (!declare_metric(source, name, known.base, better, &value.metric))
		return false;
	/* Metrics that have no section are grouped by direction. */
	const uint32_t group =
	    control ? 3 : (results->metrics[value.metric].better + 2) % 3;

	if (!*results->metrics[value.metric].section)
		describe_metric(
		    results, (struct metric){
		                 name, .section = control ? "Controls" : "Results",
		                 .label = name, .axes = "", .rank = PLAIN_RANK + group});
	value.run = run;
	value.number = in_base_unit(value.number, known);
	if (value.number > 0 || (value.number == 0 && may_be_zero(known.base)))
		return add_value(source, value);
	results_add_remark(results,
	                   (struct remark){REMARK_SKIP, run, name, "no usable figure"});
	return true;
}
