/* The mail that compare prints. A row has its metric's name at the margin, and its cells
 * may be on the next line. */
#include <stdlib.h>
#include <string.h>

#include "results/printed/printed.h"

#define TWO_SIDES TITLE "(.*) against (.*): +[0-9]+ (failed|worse)"
#define MANY_SIDES TITLE "([0-9]+) sides against (.*):($| \\[2])"
#define CELL "[*<+-]*[0-9.]*[0-9][%x]?"

bool begins_comparison(const char *line)
{
	return starts_with(line, "osgauge") &&
	       (scan(joined_at(line), TWO_SIDES) || scan(joined_at(line), MANY_SIDES));
}

static void read_sides(void)
{
	const char *title = take_joined();
	char **many = scan(title, MANY_SIDES),
	     **found = many ? many : scan(title, TWO_SIDES);

	if (!found)
		refuse("the title of this comparison is cut" IF_WRAPPED);
	begin_printed(COMPARISON, many ? (uint32_t)min_u64(strtoul(many[2], NULL, 10),
	                                                   MOST_PRINTED_RUNS - 1) +
	                                     1
	                               : 2);
	name_next_run(found[3]);
	/* Of very many sides, the mail names only the first. */
	while (printed.named < printed.count) {
		const char *number = kept("[%u]", printed.named + 1);

		name_next_run(!many ? found[2]
		              : starts_with(source.at, kept("  %s ", number))
		                  ? capture(take_joined(), "^ +[^ ]+(.*):")
		                  : number);
	}
}

/* Above the rows: how it was measured. Below them: on what. */
static bool take_facts(bool above_rows)
{
	const char *first = kept("%.*s", (int)strcspn(source.at, "\n"), source.at);

	if (!scan(first, above_rows ? "^Figures are from |Each side| run.* against [0-9]"
	                            : "^  (system|machine|guest) "))
		return false;
	const char *line = take_joined();

	/* Counts do not drift, so their pairs are as good as any. */
	printed.paired |= strstr(line, ", in pairs") && !starts_with(line, "Counted");
	read_header_line(line);
	return true;
}

static void add_row(const struct row *row)
{
	const enum better usual =
	    matches_any(row->unit, "*/s") ? BETTER_HIGHER : BETTER_LOWER;
	const struct metric metric = {row->label, row->unit,
	                              .better = row->has_direction ? row->better : usual};

	for (size_t i = 0; i < printed.columns; i++)
		if (row->figures[i].value.printed)
			add_printed_figure(&metric, row->figures[i], printed.configs[i]);
}

/* Of what is no whole row: whether it has a cell at its end, a change at its start, or a
 * margin anywhere. */
static bool is_piece_of_row(const char *text)
{
	return scan(text, "^[^ ]+ +[^ ].* " CELL " *$") ||
	       scan(text, "^[^ ].* " CELL
	                  " +([Wb=?F]|WORSE|better|same|unclear|untested) *$") ||
	       scan(text, "^ {0,3}\\*?([+-][0-9.]+%|[0-9.]+x)( |$)") ||
	       scan(text, "^[^ ].* [+-][0-9.]+% +\\+/-");
}

/* Returns whether it was a row. Remarks may end in a figure too, but have a colon. */
static bool read_row(const char *text)
{
	struct row row;

	if (strlen(text) > LONGEST_TEXT || strstr(text, ": "))
		return false;
	if (*text != ' ' && parse_row(text, &row)) {
		add_row(&row);
		return true;
	}
	if (is_piece_of_row(text))
		refuse("this is no whole row" IF_WRAPPED);
	return false;
}

void read_comparison(void)
{
	const size_t title_line = source.line + 1;
	const char *above = ""; /* a line at the margin that may be the next one's name */
	bool has_rows = false, after_gap = false;

	read_sides();
	while (*source.at && !starts_with(source.at, "Key: ") &&
	       !starts_with(source.at, "To repeat")) {
		if (take_facts(!has_rows))
			continue;
		char *line = take_line();
		const char *own = trim(line),
		           *text = own > line ? kept("%s%s", above, line) : line;

		if (!*own || (after_gap && own > line && printed.count > 2 &&
		              take_column_heads(own))) {
			above = "";
		} else if (read_row(text)) {
			above = "";
			has_rows = true;
		} else if (own == line) {
			above = kept("%s", line);
		} else if (*above && strlen(above) < LONGEST_TEXT) {
			/* A name that is longer than a line is broken anywhere. */
			above = kept("%s%s%s", above,
			             strchr(above, ' ') || *own == '(' ? " " : "", own);
		}
		after_gap = !*own;
	}
	source.line = has_rows ? source.line : title_line;
	if (!has_rows)
		refuse("this comparison shows no rows: ask for it with --all, or for the "
		       "results files");
}
