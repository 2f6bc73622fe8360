/* Tells the lines of a printed table apart, and notices what a mailer has done to them.
 */
#include <string.h>

#include "results/printed/printed.h"

#define CELL "[*<+-]*[0-9.]*[0-9][%x]?"

enum { FIGURES_ALONE = 6 }; /* the indent of further figures on a line of their own */

/* Options of summary, and what only their tables say. */
static const struct fact unreadable[] = {{"--best", "* the best"},
                                         {"--bonnie", BONNIE_TITLE},
                                         {"--classic", "except the clock)"}};

static bool in_table; /* the line above was a heading or a row */

/* A comparison's remarks may end in a figure too, but have a colon. */
static bool is_remark(const char *line)
{
	return printed.form == COMPARISON ? strstr(line, ": ") != NULL
	                                  : printed.form == OLD_COMPARISON &&
	                                        (starts_with(line, "    ") ||
	                                         strstr(line, " more changed details"));
}

static bool is_row(const char *line, struct row *row)
{
	return !is_remark(line) && (printed.form != COMPARISON || *line != ' ') &&
	       parse_row(line, row);
}

/* Takes a line, and what hangs below it unless it is a whole row or a reply. */
static char *take_whole_line(void)
{
	char *text = kept("%.*s", LONGEST_TEXT, take_line());
	const size_t indent = strspn(text, " ");
	/* A row begins at the margin if it shows a name, and is indented if it shows a
	 * label. Its cells are wherever its columns are. Other text hangs just a little.
	 */
	const bool is_label = indent ? indent < HANGING : printed.form == COMPARISON,
	           is_reply = !is_label && !indent && in_table &&
	                      section_rank(text) == UNKNOWN_RANK;
	struct row row;

	if (!*trim(text))
		return text + indent;
	while (!is_reply && strlen(text) < LONGEST_TEXT && !is_row(text, &row)) {
		const size_t more = strspn(source.at, " ");

		if (is_label ? more <= indent : more < HANGING || more >= FIGURES_ALONE)
			break;
		const char *next = trim(take_line());
		char *joined = kept("%s %.*s", text, LONGEST_TEXT, next);

		/* A name that is longer than a line is broken anywhere. */
		text = strchr(text, ' ') || *next == '(' || is_row(joined, &row)
		           ? joined
		           : kept("%s%.*s", text, LONGEST_TEXT, next);
	}
	return text;
}

static void add_named_row(const struct row *row)
{
	const struct metric metric = {row->label, row->unit, .better = row->better};

	for (size_t i = 0; i < printed.columns; i++)
		if (row->figures[i].value.printed)
			add_printed_figure(&metric, row->figures[i], printed.configs[i]);
}

/* Returns whether the line is a heading, the heads of columns, or further figures. */
static bool read_between_rows(char *line)
{
	const size_t indent = strspn(line, " ");
	struct row row;

	if (!indent)
		return printed.form != COMPARISON && take_heading(line);
	if (printed.form != SUMMARY)
		return printed.count > 2 && !in_table && take_column_heads(line);
	if ((printed.count > 1 && take_column_heads(line)) || take_grid_heads(line))
		return true;
	if (indent < FIGURES_ALONE || printed.count > 1 ||
	    !parse_beside(words_of(line), &row) ||
	    !(in_table || find_stat(row.label, unit_named(row.unit).base)))
		return false;
	add_further_figures(words_of(line));
	return true;
}

/* Of a line that is none of those, and so may be a remark or a reply. */
static bool is_piece_of_row(const char *line)
{
	const size_t indent = strspn(line, " ");

	if (is_remark(line))
		return false;
	if (printed.form != COMPARISON)
		return printed.heading &&
		       ((in_table && (indent ? indent < HANGING : ends_like_row(line))) ||
		        (indent && printed.form == SUMMARY && strstr(line, " +/-")));
	/* It has a cell at its end, a change at its start, or a margin anywhere. */
	return scan(line, "^[^ ]+ +[^ ].* " CELL "$") ||
	       scan(line,
	            "^[^ ].* " CELL " +([Wb=?F]|WORSE|better|same|unclear|untested)$") ||
	       scan(line, "^ {0,3}\\*?([+-][0-9.]+%|[0-9.]+x)( |$)") ||
	       scan(line, "^([^ ].* [+-][0-9.]+% +)?\\+/-[>0-9.]+( |$)");
}

/* Returns whether it was a row. */
static bool read_line(char *line)
{
	struct row row;

	if (is_row(line, &row)) {
		if (printed.form != COMPARISON && *line != ' ')
			refuse(WRAPPED);
		(printed.form == COMPARISON ? add_named_row : add_labelled_row)(&row);
		return in_table = true;
	}
	if (*line && read_between_rows(line)) {
		in_table = true;
		return false;
	}
	if (*line && is_piece_of_row(line))
		refuse(WRAPPED);
	if (*line && !printed.heading)
		read_header_line(line);
	in_table &= strspn(line, " ") >= HANGING;
	return false;
}

void read_printed(void)
{
	const char *title = read_title();
	const size_t title_line = source.line;
	bool has_row = false, has_new_row = false;

	in_table = false;
	for (size_t i = 0; printed.form == SUMMARY && i < COUNT(unreadable); i++)
		if (strstr(source.at, unreadable[i].text))
			refuse(
			    "a summary with %s lacks figures or their spreads: give the "
			    "plain summary",
			    unreadable[i].key);
	while (*source.at && !starts_with(source.at + strspn(source.at, " "), "Key: ") &&
	       !starts_with(source.at, "To repeat") &&
	       !starts_with(source.at, PROFILES_TITLE)) {
		char *line = take_whole_line();
		const uint64_t sum = mix_text(0, line);

		if (!read_line(line))
			continue;
		has_row = true;
		has_new_row |= !is_repeat(kept("%s %jx", title, (uintmax_t)sum));
	}
	if (has_new_row && printed.named < printed.count)
		refuse(
		    "the lines that name the table's configurations are cut or wrapped");
	/* A reply quotes what it answers, which is no second run. */
	for (uint32_t i = 0; i < printed.count; i++)
		run_at(printed.first_run + i)->left_out |= !has_new_row;
	source.line = has_row ? source.line : title_line;
	if (!has_row && printed.form != SUMMARY)
		refuse("this comparison shows no rows: ask for it with --all, or for the "
		       "results files");
}
