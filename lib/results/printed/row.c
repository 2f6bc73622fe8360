#include "results/printed/row.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void split_line(struct line_words *words, const char *text)
{
	char *rest = words->text;

	snprintf(words->text, sizeof words->text, "%s", text);
	words->count = 0;
	for (size_t i = 0; i < COUNT(words->at); i++) {
		words->at[i] = i < MOST_WORDS ? take_word(&rest) : "";
		words->count += *words->at[i] != 0;
	}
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

static bool parse_number(const char *word, struct figure *figure)
{
	*figure = (struct figure){
	    .value = {.marks = *word == '<' ? MARK_BOUND : 0, .printed = PRINTED_ALONE}};
	word += *word == '<';
	return strspn(word, DIGITS) && parse_decimal(word, &figure->value.number);
}

/* A spread too wide to keep says no more than a lone figure. */
static void set_spread(struct figure *figure, enum printed kind, double percent)
{
	if (!(percent >= 0 && percent <= MOST_SPREAD_PERCENT))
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

static bool is_unit(const char *word)
{
	return unit_named(word).base != word || matches_any(word, "% cycles");
}

/* "+16%" or "12x" */
static bool is_change(const char *word)
{
	return strspn(word, "+->" DIGITS) &&
	       matches_any(word + strspn(word, "+->." DIGITS), "% x");
}

static bool is_interval(const char *word)
{
	return strstr(word, "..") && strpbrk(word, DIGITS) &&
	       !word[strspn(word, "+->.x" DIGITS)];
}

bool can_end_row(const char *word)
{
	struct figure figure;

	return parse_number(word, &figure) || parse_spread(word, &figure) ||
	       parse_marks(word, &figure) || is_unit(word) || is_interval(word) ||
	       matches_any(word, "- WORSE (w) better) direction)");
}

/* A unit too long for its column is in brackets. */
static void set_texts(struct printed_row *row, const struct line_words *words,
                      size_t start, size_t end, const char *unit)
{
	*row->label = 0;
	for (size_t i = start; i < end; i++)
		append(row->label, sizeof row->label, "%s%s", i > start ? " " : "",
		       words->at[i]);
	unit += *unit == '(';
	snprintf(row->unit, sizeof row->unit, "%.*s", (int)strcspn(unit, ")"), unit);
}

static bool parse_cells(const struct line_words *words, size_t at, size_t columns,
                        struct printed_row *row)
{
	bool any = false;

	for (struct figure *figure = row->figures; figure < row->figures + columns;
	     figure++) {
		*figure = (struct figure){0};
		if (!strcmp(words->at[at], "-")) {
			at++;
			continue;
		}
		if (!parse_number(words->at[at], figure) ||
		    !parse_spread(words->at[at + 1], figure))
			return false;
		any = true;
		at += 2;
	}
	row->end = at + (columns == 1 && at < words->count &&
	                 parse_marks(words->at[at], row->figures));
	return any && (columns == 1 || at == words->count);
}

bool parse_summary_row(const struct line_words *words, size_t columns,
                       struct printed_row *row)
{
	for (size_t unit = 1; unit < words->count; unit++) {
		/* More cells than columns must not pass for the end of a label. */
		if (starts_with(words->at[unit], "+/-") || *words->at[unit] == '~')
			return false;
		if (parse_cells(words, unit + 1, columns, row)) {
			set_texts(row, words, 0, unit, words->at[unit]);
			return true;
		}
	}
	return false;
}

static double factor_of(const char *bound)
{
	const double number = strtod(bound, NULL);

	return *bound == '>' ? INFINITY : strchr(bound, 'x') ? number : 1 + number / 100;
}

/* In percent: half the width of "-12..+3". */
static double half_width(const char *interval)
{
	const char *dots = strstr(interval, "..");
	char low[32] = "";

	append(low, sizeof low, "%.*s", (int)(dots - interval), interval);
	return 100 * (sqrt(factor_of(dots + 2) / factor_of(low)) - 1);
}

bool parse_comparison_row(const struct line_words *words, bool paired,
                          struct printed_row *row)
{
	size_t end = words->count;

	end -= end && matches_any(words->at[end - 1], "WORSE better same");
	const char *interval =
	    end && is_interval(words->at[end - 1]) ? words->at[--end] : NULL;

	if (end < 5 || !is_change(words->at[end - 1]))
		return false;
	/* A figure with a star was derived from the other, not measured. */
	const bool derived = *words->at[end - 2] == '*',
	           whole_span = !strcmp(words->at[end - 5], "(w)");

	for (size_t i = 0; i < 2; i++) {
		if (!parse_number(words->at[end - 3 + i] + (i && derived),
		                  &row->figures[i]))
			return false;
		row->figures[i].whole_span = whole_span;
		set_spread(&row->figures[i], PRINTED_INTERVAL,
		           interval && !paired ? half_width(interval) : NAN);
	}
	if (derived)
		row->figures[1].value.printed = NOT_PRINTED;
	set_texts(row, words, 0, end - 4 - whole_span, words->at[end - 4]);
	row->end = words->count;
	return true;
}

bool parse_beside(const struct line_words *words, size_t start, struct printed_row *row)
{
	size_t at = start;

	while (at < words->count && !parse_number(words->at[at], row->figures))
		at++;
	if (at == words->count)
		return false;
	const bool has_unit = is_unit(words->at[at + 1]);

	set_texts(row, words, start, at, has_unit ? words->at[at + 1] : "count");
	at += 1 + has_unit;
	row->end = at + (at < words->count && parse_marks(words->at[at], row->figures));
	return true;
}

bool cut_ending(char *text, const char *ending)
{
	const size_t length = strlen(text), cut = strlen(ending);

	if (length < cut || strcmp(text + length - cut, ending) != 0)
		return false;
	text[length - cut] = 0;
	trim(text);
	return true;
}

bool cut_direction(char *text, enum better *better)
{
	if (cut_ending(text, "(lower is better)"))
		*better = BETTER_LOWER;
	else if (cut_ending(text, "(higher is better)"))
		*better = BETTER_HIGHER;
	else if (cut_ending(text, "(no direction)") || cut_ending(text, "(neither)"))
		*better = BETTER_NONE;
	else if (cut_ending(text, "(lower times and higher rates are better)"))
		*better = BETTER_UNSTATED;
	else
		return false;
	return true;
}
