/* ministat's input: a number a line. Only comments can say what the numbers are. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "results/formats/readers.h"

struct column {
	const char *name, *unit, *label; /* which may be NULL */
};

struct reader {
	struct source *source;
	struct column *columns;
	size_t count;
};

bool begins_ministat(const char *line)
{
	return starts_with(line, "# column 1: ");
}

size_t count_number_lines(const char *text)
{
	size_t count = 0;

	for (; *text; text = line_after(text)) {
		const size_t length = strcspn(text, "#\n");
		const bool has_digit = strcspn(text, DIGITS "\n") < length;

		if (strspn(text, has_digit ? DIGITS ".,eE+- \t" : " \t") < length)
			return 0;
		count += has_digit;
	}
	return count;
}

/* "column 1: METRIC (UNIT) in LABEL", as export writes it. The label is optional. */
static void read_comment(struct reader *reader, const char *text)
{
	struct results *results = reader->source->results;
	struct groups found;

	if (starts_with(text, "column ") &&
	    scan(text, "^column ([0-9]+): ([^(]*[^( ]) *\\(([^)]+)\\)( in (.+))?$",
	         &found) &&
	    strtoul(found.at[1], NULL, 10) == reader->count + 1)
		*PUSH(reader->columns, reader->count) = (struct column){
		    results_keep(results, found.at[2]),
		    results_keep(results, found.at[3]),
		    *found.at[5] ? results_keep(results, found.at[5]) : NULL};
}

static bool read_numbers(struct reader *reader, char *line)
{
	struct source *source = reader->source;
	const char *word = take_word(&line);

	if (*word && !reader->count) {
		*PUSH(reader->columns, reader->count) =
		    (struct column){"value", "units", NULL};
		warn_of(source, "no unit, so neither better nor worse; a first line such "
		                "as \"# column 1: build (s)\" gives one");
	}
	for (size_t i = 0; *word; i++, word = take_word(&line)) {
		struct value value = {0};

		if (i == reader->count)
			return refuse(
			    source,
			    "these columns do not say what they measure: put lmbench's "
			    "title for the sweep on a line above them, such as \"Memory "
			    "read bandwidth\" for bw_mem frd, or use the plain table");
		if (!parse_decimal(word, &value.number) || value.number < 0)
			return refuse(source,
			              "\"%.40s\" is not a number of 0 or more, with a "
			              "decimal point and no commas",
			              word);
		const struct column *column = &reader->columns[i];

		if (!add_measurement(source, add_run(source, column->label), column->name,
		                     column->unit, BETTER_UNSTATED, value))
			return false;
	}
	return true;
}

bool read_ministat(struct source *source)
{
	struct reader reader = {.source = source};
	char line[MAX_LINE + 1];
	bool good = true;

	/* Prose may follow an empty line. */
	while (good && *source->at &&
	       !(*source->at == '\n' && isalpha(source->at[1] & 0xff))) {
		take_line(source, line);
		char *comment = strchr(line, '#');

		if (comment) {
			*comment = 0;
			read_comment(&reader, trim(comment + 1));
		}
		good = read_numbers(&reader, line);
	}
	free(reader.columns);
	return good;
}
