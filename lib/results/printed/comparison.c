/*
 * The mail that compare prints. A row is at the margin, and its figures may be on the
 * next line:
 *
 *   NAME [(w)] [(DIRECTION)] UNIT BASE NEW [CHANGE] [+/-MARGIN] [VERDICT]
 *   NAME [(w)] [(DIRECTION)] UNIT [BASE] {CHANGE | FIGURE [VERDICT]}...
 *
 * The second form is for more than two sides, under a line of the columns' heads.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "results/printed/header.h"

#define AGAINST " against "
#define VERDICTS "WORSE better same unclear untested missing FAILED"

enum { HANGING = 4, LONGEST_TITLE = 1024 };

struct reader {
	struct source *source;
	struct printed_header header; /* its runs are added with the first new row */
	const char *profile;
	const char *basis;
	struct words names;                  /* of the sides */
	uint32_t columns[MOST_PRINTED_RUNS]; /* the side of each */
	size_t column_count, rows;
	struct dictionary based; /* the rows whose base a table has given */
	double *bases;           /* in the base unit */
};

struct row {
	struct figure figures[MOST_PRINTED_RUNS]; /* by column */
	size_t unit;                              /* which word it is */
};

static bool hangs(const char *line)
{
	const char *text = line + strspn(line, QUOTING);

	return text - line >= HANGING && starts_with(text - HANGING, "    ") &&
	       *text != '\n';
}

/* The line with those that hang below it. Returns the end of them. */
static const char *join_hanging(const char *line, char text[LONGEST_TITLE])
{
	*text = 0;
	do {
		line += strspn(line, QUOTING);
		append(text, LONGEST_TITLE, "%s%.*s", *text ? " " : "",
		       (int)strcspn(line, "\n"), line);
		line = line_after(line);
	} while (hangs(line) && !matches_any(text, "*[0-9]?same*"));
	return line;
}

bool begins_comparison(const char *line)
{
	char title[LONGEST_TITLE];

	if (!starts_with(line, "osgauge"))
		return false;
	join_hanging(line, title);
	return matches_any(
	    title,
	    "osgauge*:*?against?*:*[0-9]?worse* osgauge*:?[0-9]*?sides?against?*:");
}

static char *take_joined(struct source *source)
{
	char text[LONGEST_TITLE];

	for (const char *end = join_hanging(source->at, text); source->at < end;
	     source->line++)
		source->at = line_after(source->at);
	return kept("%s", text);
}

/* "osgauge 0.2: NEW against BASE: TALLY"; or "... 2 sides against BASE:", and their
 * lines. */
static bool read_sides(struct reader *reader)
{
	struct source *source = reader->source;
	char *title = take_joined(source), *start = strstr(title, ": "),
	     *end = strrchr(title, ':');
	char *against = start ? strstr(start, AGAINST) : NULL;

	if (!against || against + strlen(AGAINST) > end)
		return false;
	const bool many = !end[1];

	*against = *end = 0;
	add_word(&reader->names, against + strlen(AGAINST));
	if (!many) {
		add_word(&reader->names, against > start + 2 ? start + 2 : "");
		reader->columns[1] = 1;
		reader->column_count = 2;
	}
	while (many && reader->names.count < MOST_PRINTED_RUNS &&
	       starts_with(source->at, kept("  [%zu] ", reader->names.count + 1))) {
		char *line = take_joined(source), *colon = strrchr(line, ':');

		if (!colon)
			break;
		*colon = 0;
		add_word(&reader->names,
		         strchr(line, ']') + 1 + (colon > strchr(line, ']') + 1));
	}
	/* Of very many sides, the mail names only the first. */
	while (many && reader->names.count <= strtoul(start + 2, NULL, 10) &&
	       reader->names.count < MOST_PRINTED_RUNS)
		add_word(&reader->names, kept("[%zu]", reader->names.count + 1));
	return reader->names.count > 1;
}

/* Whether every word is a side's name or number. */
static bool take_heads(struct reader *reader, const struct words *words)
{
	uint32_t columns[MOST_PRINTED_RUNS];

	if (reader->names.count == 2 || words->count > reader->names.count)
		return false;
	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->at[i];
		uint32_t side =
		    *word == '[' ? (uint32_t)strtoul(word + 1, NULL, 10) - 1 : 0;

		while (*word != '[' && side < reader->names.count &&
		       strcmp(word, reader->names.at[side]) != 0)
			side++;
		if (side >= reader->names.count || (i && side != columns[i - 1] + 1))
			return false;
		columns[i] = side;
	}
	memcpy(reader->columns, columns, words->count * sizeof *columns);
	reader->column_count = words->count;
	return true;
}

/* "12.5", "<3", or "-" for none. */
static bool parse_figure(const char *word, struct value *value)
{
	*value = (struct value){.marks = *word == '<' ? MARK_BOUND : 0};
	if (!strcmp(word, "-"))
		return true;
	word += *word == '<';
	value->printed = PRINTED_ALONE;
	return *word && strchr(DIGITS, *word) && parse_decimal(word, &value->number);
}

/* "+12%", "14.2x", or from a base of 0 "+3". Without a base, it leads to no figure. */
static bool parse_change(const char *word, double base, struct value *value)
{
	char *end;
	const double number = strtod(word, &end);

	if (!matches_any(word, "[+-][0-9]*% [0-9]*x +[0-9]*") || (*end && end[1]) ||
	    !strchr("%x", *end))
		return false;
	*value = (struct value){.printed = isnan(base) ? NOT_PRINTED : PRINTED_ALONE};
	value->number = *end == '%' ? base * (1 + number / 100)
	                : *end      ? base * number
	                            : number;
	return true;
}

/* An unpaired change's interval holds the errors of both sides, so it is their spread. */
static bool parse_two(const struct reader *reader, const char *const *word,
                      struct row *row)
{
	struct value *base = &row->figures[0].value, *new = &row->figures[1].value,
	             change;
	double margin = NAN;

	if (!word[0] || !word[1] || !word[2] || !parse_figure(word[0], base) ||
	    !parse_figure(word[1], new))
		return false;
	word += 2;
	if (parse_change(*word, 1, &change) && *++word && starts_with(*word, "+/-")) {
		if (parse_decimal(*word + strlen("+/-"), &margin))
			margin *= (strchr(word[-1], '%') ? 1 : 100) / change.number;
		word++;
	}
	if (!reader->header.paired && margin >= 0 && margin <= MOST_SPREAD_PERCENT) {
		base->printed = new->printed = PRINTED_INTERVAL;
		base->spread_percent = new->spread_percent = (uint16_t)ceil(margin);
	}
	return !word[*word && matches_any(*word, VERDICTS)];
}

static bool parse_many(const struct reader *reader, const char *const *word, double base,
                       struct row *row)
{
	for (size_t i = 0; i < reader->column_count; i++) {
		struct value *value = &row->figures[i].value;

		if (!*word)
			return false;
		const char *cell = *word + (**word == '*');

		if (!parse_figure(cell, value) &&
		    !(reader->columns[i] && parse_change(cell, base, value)))
			return false;
		if (!reader->columns[i])
			base = value->printed ? value->number : NAN;
		word++;
		word += *word && matches_any(*word, VERDICTS " [Wb=?F]");
	}
	return reader->column_count && !*word;
}

static void add_runs(struct reader *reader)
{
	struct source *source = reader->source;
	struct printed_header *header = &reader->header;

	header->first_run = source->results->run_count;
	header->count = (uint32_t)reader->names.count;
	for (size_t i = 0; i < reader->names.count; i++) {
		const uint32_t run =
		    add_run(source, *reader->names.at[i] ? reader->names.at[i] : NULL);

		source->results->runs[run].printed = true;
		results_set_env(source->results, run, "profile", reader->profile);
	}
	if (reader->basis)
		read_header_line(source, header, reader->basis);
}

/* The words before the unit. */
static char *name_in(const struct words *words, size_t end, enum better *better,
                     bool *whole_span)
{
	char *name = kept("%s", words->at[0]);

	for (size_t i = 1; i < end; i++)
		name = kept("%s %s", name, words->at[i]);
	if (!cut_direction(name, better))
		*better = matches_any(words->at[end], "*/s (*/s)") ? BETTER_HIGHER
		                                                   : BETTER_LOWER;
	*whole_span = cut_ending(name, " (w)");
	return name;
}

/* Sets found if the words are a row. A row that the file has quoted before is passed
 * over. */
static bool read_row(struct reader *reader, const struct words *words, bool *found)
{
	for (size_t at = 1; at + 1 < words->count && !*found; at++) {
		struct row row = {0};
		struct metric metric = {0};
		bool whole_span;

		metric.name = name_in(words, at, &metric.better, &whole_span);
		metric.unit =
		    trimmed(words->at[at] + (*words->at[at] == '('),
		            strcspn(words->at[at], ")") - (*words->at[at] == '('));
		const uint32_t known = dictionary_find(&reader->based, metric.name);

		*found = reader->names.count == 2
		             ? parse_two(reader, words->at + at + 1, &row)
		             : parse_many(reader, words->at + at + 1,
		                          known == NOT_FOUND ? NAN : reader->bases[known],
		                          &row);
		if (!*found)
			continue;
		if (strstr(metric.name, " +/-") ||
		    matches_any(metric.name, "*?[+-][0-9]*%* [+-][0-9]*"))
			return refuse(reader->source, REFLOWED);
		reader->rows++;
		if (!*reader->columns && row.figures->value.printed &&
		    known == NOT_FOUND) {
			size_t count = dictionary_add(&reader->based, metric.name);

			*PUSH(reader->bases, count) = row.figures->value.number;
		}
		for (size_t i = 0; i < reader->column_count; i++) {
			const uint32_t side = reader->columns[i];

			row.figures[i].whole_span = whole_span;
			if (!row.figures[i].value.printed ||
			    (*map_at(reader->source->seen, "%s %s %g",
			             reader->names.at[side], metric.name,
			             row.figures[i].value.number))++)
				continue;
			if (!reader->header.count)
				add_runs(reader);
			if (!add_printed_figure(reader->source, &reader->header, &metric,
			                        row.figures[i], side))
				return false;
		}
	}
	return true;
}

/* Above the rows: how it was measured. Below them: on what. */
static bool take_remark(struct reader *reader)
{
	struct source *source = reader->source;
	const char *at = source->at;

	if (starts_with(at, "Figures are from ")) {
		reader->basis = take_joined(source);
	} else if (matches_any(trimmed(at, strcspn(at, "\n")),
	                       "*Each?side* *run*?against?[0-9]*") &&
	           !reader->rows) {
		const char *line = take_joined(source);

		/* Counts do not drift, so their pairs are as good as any. */
		reader->header.paired =
		    strstr(line, ", in pairs") && !starts_with(line, "Counted");
		reader->profile = strstr(line, "(quick)")  ? "quick"
		                  : strstr(line, "(full)") ? "full"
		                                           : "";
	} else if (reader->header.count &&
	           (starts_with(at, "  system ") || starts_with(at, "  machine ") ||
	            starts_with(at, "  guest "))) {
		read_header_line(source, &reader->header,
		                 kept("  %s", take_joined(source)));
	} else {
		return false;
	}
	return true;
}

/* Remarks may end in a figure too, but have a colon. */
static bool is_remark(const struct words *words)
{
	for (size_t i = 0; i < words->count; i++)
		if (matches_any(words->at[i], "*:"))
			return true;
	return false;
}

/* Of words that are no whole row: whether they end like one. */
static bool is_row_start(const struct words *words)
{
	struct value value;

	if (words->count < 3)
		return false;
	const char *last = words->at[words->count - 1];

	last = words->at[words->count - 1 - matches_any(last, VERDICTS " [Wb=?F]")];
	last += *last == '*';
	return parse_figure(last, &value) || parse_change(last, 1, &value);
}

/* Or whether they begin with a change, and are not indented as a row's causes are. */
static bool is_row_end(const char *line, const struct words *words)
{
	return words->count && strspn(line, " ") < HANGING &&
	       matches_any(*words->at + (**words->at == '*'), "[+-][0-9]*% [0-9]*[0-9]x");
}

/* A name that is longer than a line is broken anywhere. */
static const char *continued(const char *above, const char *rest)
{
	if (!*above || strlen(above) > LONGEST_TITLE)
		return "";
	return kept("%s%s%s", above, strchr(above, ' ') || *rest == '(' ? " " : "", rest);
}

static bool read_rows(struct reader *reader)
{
	struct source *source = reader->source;
	const char *above = ""; /* a line at the margin that may be the next one's name */
	char line[MAX_LINE + 1];
	bool after_gap = false;

	while (*source->at && !starts_with(source->at, "Key: ") &&
	       !starts_with(source->at, "To repeat")) {
		if (take_remark(reader))
			continue;
		take_line(source, line);
		const bool indented = *line == ' ';
		const struct words own = split_words(line, " ");
		const struct words words =
		    indented ? split_words(kept("%s %s", above, line), " ") : own;
		bool found =
		    after_gap && indented && own.count && take_heads(reader, &own);

		if (!found && strlen(line) <= LONGEST_TITLE && !is_remark(&words)) {
			if ((!indented || *above) && !read_row(reader, &words, &found))
				return false;
			if (!found && (((!indented || *above) && is_row_start(&words)) ||
			               is_row_end(line, &own)))
				return refuse(source, "this row is cut short" IF_WRAPPED);
		}
		after_gap = !own.count;
		above = found || after_gap ? ""
		        : indented         ? continued(above, trim(line))
		                           : kept("%s", line);
	}
	return true;
}

bool read_comparison(struct source *source)
{
	struct reader reader = {source, .profile = ""};
	const size_t title_line = source->line + 1;
	const bool good =
	    read_sides(&reader)
	        ? read_rows(&reader)
	        : refuse(source, "the title of this comparison is cut" IF_WRAPPED);

	dictionary_free(&reader.based);
	free(reader.bases);
	if (!good || reader.rows)
		return good;
	source->line = title_line;
	return refuse(source, "this comparison shows no rows: ask for it with --all, or "
	                      "for the results files");
}
