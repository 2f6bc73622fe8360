#include "results/source.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "results/units.h"

bool refuse(struct source *source, const char *format, ...)
{
	char *text = source->error->text, cause[600];
	va_list args;

	va_start(args, format);
	vsnprintf(cause, sizeof cause, format, args);
	va_end(args);
	snprintf(text, sizeof source->error->text, "%.380s", source->file);
	if (source->line || source->part_line)
		append(text, sizeof source->error->text, ":%zu",
		       source->line ? source->line : source->part_line);
	append(text, sizeof source->error->text, ": %s", cause);
	flatten(text);
	return false;
}

void keep_as_warning(struct source *source)
{
	struct results *results = source->results;

	*PUSH(results->warnings, results->warning_count) =
	    results_keep(results, source->error->text);
}

void warn_of(struct source *source, const char *text)
{
	refuse(source, "%s", text);
	keep_as_warning(source);
}

bool is_summary(enum format format)
{
	return format == FORMAT_PRINTED || format == FORMAT_LMBENCH_SUMMARY;
}

bool is_results_file(enum format format)
{
	return format == FORMAT_NATIVE || format == FORMAT_LMBENCH;
}

const char *line_after(const char *line)
{
	line += strcspn(line, "\n");
	return line + (*line != 0);
}

uint64_t mix(uint64_t sum, uint64_t more)
{
	sum ^= more;
	return random_next(&sum);
}

uint64_t mix_text(uint64_t sum, const char *text, size_t length)
{
	for (; length--; text++)
		if ((unsigned char)*text > ' ')
			sum = (sum ^ (unsigned char)*text) * UINT64_C(1099511628211);
	return mix(sum, 0);
}

struct short_text sum_text(uint64_t sum)
{
	struct short_text text;

	snprintf(text.s, sizeof text.s, "%jx", (uintmax_t)sum);
	return text;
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

char *trim(char *text)
{
	text += strspn(text, " ");
	for (size_t end = strlen(text); end && text[end - 1] == ' ';)
		text[--end] = 0;
	return text;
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

/* Far quicker than strtod, and as exact: up to 15 digits, only the division rounds. */
static bool parse_short_decimal(const char *text, double *number)
{
	int64_t digits = 0, scale = 0;
	int count = 0;

	for (; *text; text++) {
		if (*text == '.' && !scale) {
			scale = 1;
			continue;
		}
		if (*text < '0' || *text > '9' || ++count > DBL_DIG)
			return false;
		digits = digits * 10 + (*text - '0');
		scale *= 10;
	}
	*number = (double)digits / (double)(scale ? scale : 1);
	/* The x87's wider registers would round twice. */
	return count && FLT_EVAL_METHOD == 0;
}

bool parse_decimal(const char *text, double *number)
{
	char *end;

	if (parse_short_decimal(text, number))
		return true;
	if (text[strspn(text, "0123456789.eE+-")])
		return false;
	*number = strtod(text, &end);
	return end != text && !*end;
}

static bool is_count_and_time(const char *one, const char *other)
{
	return !strcmp(one, INSTRUCTIONS) && is_timed(other);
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
		metric->better = better;
	}
	if (is_count_and_time(metric->unit, base_unit) ||
	    is_count_and_time(base_unit, metric->unit))
		return refuse(source,
		              "counted instructions cannot be set beside times: "
		              "%s is in %s here, but was in %s before",
		              name, base_unit, metric->unit);
	if (strcasecmp(metric->unit, base_unit) != 0)
		return refuse(source,
		              "%s: the unit \"%.40s\" cannot be converted to \"%.40s\", "
		              "which it had before",
		              name, base_unit, metric->unit);
	if (metric->better != better)
		return refuse(source, "%s: better is \"%s\" here but was \"%s\" before",
		              name, better_words[better], better_words[metric->better]);
	return true;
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
