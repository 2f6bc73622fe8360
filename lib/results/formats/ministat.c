/* ministat's input: a number a line. Only comments can say what the numbers are. */
#include <ctype.h>
#include <string.h>

#include "results/formats/readers.h"

/* As export writes it. The label is optional. */
#define COLUMN "^ *column ([0-9]+): ([^(]*[^( ]) *\\(([^)]+)\\)( in (.+))? *$"

struct column {
	const char *name, *unit, *label;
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

static void read_number(size_t place, const char *word)
{
	struct column *column = recall(sizeof *column, "%zu", place);
	struct value value = {0};

	if (!column->name && place > 1)
		refuse("these columns do not say what they measure: put lmbench's title "
		       "for the sweep on a line above them, such as \"Memory read "
		       "bandwidth\" for bw_mem frd, or use the plain table");
	if (!column->name) {
		*column = (struct column){"value", "units", NULL};
		warn_of("no unit, so neither better nor worse; a first line such as "
		        "\"# column 1: build (s)\" gives one");
	}
	if (!parse_decimal(word, &value.number) || value.number < 0)
		refuse("\"%.40s\" is not a number of 0 or more, with a decimal point and "
		       "no commas",
		       word);
	add_measurement(add_run(column->label), column->name, column->unit,
	                BETTER_UNSTATED, value);
}

void read_ministat(void)
{
	/* Prose may follow an empty line. */
	while (*source.at && !(*source.at == '\n' && isalpha(source.at[1] & 0xff))) {
		char *line = take_line(), *comment = strchr(line, '#');
		char **found = comment ? scan(comment + 1, COLUMN) : NULL;

		if (found)
			*(struct column *)recall(sizeof(struct column), "%s", found[1]) =
			    (struct column){found[2], found[3], found[5]};
		if (comment)
			*comment = 0;
		for (size_t place = 1; *trim(line); place++)
			read_number(place, take_word(&line));
	}
}
