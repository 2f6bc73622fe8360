/* The grammar of a row. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/printed/printed.h"

const char **words_of(const char *line)
{
	struct words words = split_words(line, " ");

	add_word(&words, "");
	return words.at;
}

static bool parse_marks(const char *word, struct figure *figure)
{
	if (word[strspn(word, "!bpwu")])
		return false;
	figure->whole_span |= strchr(word, 'w') != NULL;
	figure->value.marks |= (strchr(word, 'b') ? MARK_BUSY : 0) |
	                       (strchr(word, 'p') ? MARK_PAGED : 0) |
	                       (strchr(word, 'u') ? MARK_NO_SPAN : 0);
	return true;
}

/* "12.5", "<3", or "-" for none. */
static bool parse_figure(const char *word, struct figure *figure)
{
	*figure = (struct figure){.value.marks = *word == '<' ? MARK_BOUND : 0};
	if (!strcmp(word, "-"))
		return true;
	word += *word == '<';
	figure->value.printed = PRINTED_ALONE;
	return strspn(word, DIGITS) && parse_decimal(word, &figure->value.number);
}

/* A spread too wide to keep says no more than a lone figure. */
static void set_spread(struct figure *figure, enum printed kind, double percent)
{
	if (!figure->value.printed || !(percent >= 0 && percent <= MOST_SPREAD_PERCENT))
		return;
	figure->value.printed = kind;
	figure->value.spread_percent = (uint16_t)ceil(percent);
}

/* "+/-3%", "~12x", "n=1" or in narrow columns "3%", perhaps with marks. */
static bool parse_spread(const char *word, struct figure *figure)
{
	const char *number = word + strspn(word, "+/-~>"),
	           *sign = number + strspn(number, DIGITS ".");

	if (starts_with(word, "n=1"))
		return parse_marks(word + strlen("n=1"), figure);
	if (sign > number && *sign == '%')
		set_spread(figure, *word == '~' ? PRINTED_RANGE : PRINTED_INTERVAL,
		           strtod(number, NULL));
	return sign > number && (*sign == '%' || *sign == 'x') &&
	       parse_marks(sign + 1, figure);
}

/* "+12%", "14.2x", or from a base of 0 "+3". */
static bool is_change(const char *word)
{
	const char *sign = word + strspn(word, "+->.e" DIGITS);

	return strpbrk(word, DIGITS) && (*sign ? matches_any(sign, "% x") : *word == '+');
}

static double factor_of(const char *change)
{
	const double number = strtod(change, NULL);

	return *change == '>'        ? INFINITY
	       : strchr(change, 'x') ? number
	                             : 1 + number / 100;
}

/* Each of these three takes the cells, and returns the words that follow; or NULL. */

static const char **parse_spreads(const char **word, struct figure *figures)
{
	bool any = false;

	for (struct figure *figure = figures; figure < figures + printed.columns;
	     figure++) {
		if (!parse_figure(*word++, figure) ||
		    (figure->value.printed && !parse_spread(*word++, figure)))
			return NULL;
		any |= figure->value.printed;
	}
	return any ? word +
	                 (printed.columns == 1 && **word && parse_marks(*word, figures))
	           : NULL;
}

/* An unpaired change's interval holds the errors of both sides, so it is their spread. */
static const char **parse_two(const char **word, struct figure *figures)
{
	double spread = NAN;

	if (!parse_figure(word[0], &figures[0]) ||
	    !parse_figure(word[1] + (*word[1] == '*'), &figures[1]))
		return NULL;
	/* A figure with a star was derived from the other, not measured. */
	if (*word[1] == '*')
		figures[1].value.printed = NOT_PRINTED;
	const char *change = *(word += 2);

	if (!is_change(change))
		return matches_any(change, VERDICTS) ? word + 1 : NULL;
	const char *margin = *++word, *dots = strstr(margin, "..");

	if (dots)
		spread = 100 * sqrt(factor_of(dots + 2) /
		                    factor_of(trimmed(margin, (size_t)(dots - margin)))) -
		         100;
	else if (starts_with(margin, "+/-") &&
	         parse_decimal(margin + strlen("+/-"), &spread))
		spread *= strchr(change, '%') ? 1 / factor_of(change)
		                              : 100 / strtod(change, NULL);
	else
		spread = NAN;
	for (size_t i = 0; i < 2 && !printed.paired; i++)
		set_spread(&figures[i], PRINTED_INTERVAL, spread);
	word += dots || starts_with(margin, "+/-");
	return word + matches_any(*word, VERDICTS);
}

/* A wide table goes on below without its base, which is therefore remembered. */
static const char **parse_many(const char **word, struct figure *figures,
                               struct value *base)
{
	for (size_t i = 0; i < printed.columns; i++) {
		const char *cell = *word + (**word == '*');

		if (printed.configs[i] && is_change(cell) &&
		    (strpbrk(cell, "%x") || base->number == 0))
			figures[i] = (struct figure){
			    .value = {strpbrk(cell, "%x") ? base->number * factor_of(cell)
			                                  : strtod(cell, NULL),
			              .printed = base->printed}};
		else if (!parse_figure(cell, &figures[i]))
			return NULL;
		if (!printed.configs[i])
			*base = figures[i].value;
		word += 1 + matches_any(word[1], VERDICTS);
	}
	return word;
}

/* A unit too long for its column is in brackets. */
static void set_texts(struct row *row, const char **first, const char **end,
                      const char *unit)
{
	row->label =
	    join_words(&(struct words){first, .count = (size_t)(end - first)}, " ");
	row->unit = up_to(unit + (*unit == '('), ")");
}

bool parse_row(const char *line, struct row *row)
{
	const char **words = words_of(line);

	/* More cells than columns must not pass for the end of a label. */
	for (const char **unit = words + (**words != 0);
	     printed.columns && **unit &&
	     !matches_any(unit[-1], "+/-* ~* [+-][0-9]*% WORSE untested");
	     unit++) {
		if (!parse_figure(unit[1] + (*unit[1] == '*'), row->figures) &&
		    !is_change(unit[1] + (*unit[1] == '*')))
			continue;
		set_texts(row, words, unit, *unit);
		row->better = printed.form != COMPARISON      ? printed.better
		              : matches_any(row->unit, "*/s") ? BETTER_HIGHER
		                                              : BETTER_LOWER;
		cut_direction(row->label, &row->better);
		const bool whole_span = cut_ending(row->label, "(w)");

		row->rest =
		    printed.form == SUMMARY ? parse_spreads(unit + 1, row->figures)
		    : printed.count == 2
		        ? parse_two(unit + 1, row->figures)
		        : parse_many(unit + 1, row->figures,
		                     recall(sizeof(struct value), "base %s", row->label));
		if (!row->rest ||
		    (**row->rest && (printed.form != SUMMARY || printed.columns > 1)))
			continue;
		for (size_t i = 0; i < printed.columns; i++)
			row->figures[i].whole_span |= whole_span;
		return true;
	}
	return false;
}

static bool is_unit(const char *word)
{
	return unit_named(word).base != word || matches_any(word, "% cycles");
}

bool parse_beside(const char **words, struct row *row)
{
	const char **word = words;

	while (**word &&
	       !(parse_figure(*word, row->figures) && row->figures->value.printed))
		word++;
	if (!**word)
		return false;
	set_texts(row, words, word, is_unit(word[1]) ? word[1] : "count");
	word += 1 + is_unit(word[1]);
	row->rest = word + (**word && parse_marks(*word, row->figures));
	return true;
}

bool ends_like_row(const char *line)
{
	const char *word = capture(line, "([^ ]*) *$");
	struct figure figure = {0};

	return parse_figure(word, &figure) || parse_spread(word, &figure) ||
	       parse_marks(word, &figure) || is_unit(word) ||
	       matches_any(word, "*[0-9]..*[0-9]* WORSE (w) better) direction)");
}

bool cut_direction(char *text, enum better *better)
{
	for (size_t i = 0; i < COUNT(direction_texts); i++)
		if (cut_ending(text, direction_texts[i] + 1) ||
		    (i == BETTER_NONE && cut_ending(text, "(no direction)"))) {
			*better = (enum better)i;
			return true;
		}
	return false;
}
