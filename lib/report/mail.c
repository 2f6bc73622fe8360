#include "report/mail.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/markdown.h"
#include "report/utf8.h"

static struct words *captured;
static bool after_gap, markdown;

void use_markdown(bool wish)
{
	markdown = wish;
}

bool is_markdown(void)
{
	return markdown && !captured;
}

/* A byte that is no part of a character counts as one. */
static const char *next_character(const char *text)
{
	return text + (*text & 0x80 ? max_u64(utf8_length(text), 1) : 1);
}

int mail_width(const char *text)
{
	int width = 0;

	for (; *text; text = next_character(text))
		width++;
	return width;
}

static void make_ascii(char *text)
{
	for (const char *at = text, *next; *at; at = next) {
		next = next_character(at);
		*text++ = (char)(*at & 0x80 ? '?' : *at);
	}
	*text = 0;
}

/*
 * A line ends at a blank, but not within "; ! unsteady". In a word that fills it, it
 * ends after a comma, or else anywhere.
 */
static size_t first_line(const char *text, size_t room)
{
	const size_t margin = strspn(text, " ");

	if (strnlen(text, room + 1) <= room)
		return strlen(text);
	for (size_t length = room; length > margin; length--)
		if (text[length] == ' ' && (length < 3 || text[length - 3] != ';'))
			return length;
	for (size_t length = room; length > margin; length--)
		if (text[length - 1] == ',')
			return length;
	return room;
}

/* Returns how many lines it takes. */
static size_t wrap(char *text, int hang, bool print)
{
	size_t lines = 0;

	make_ascii(text);
	do {
		const int indent = lines++ ? hang : 0;
		size_t length = first_line(text, (size_t)(MAIL_WIDTH - indent));
		char *next = text + length;

		while (length && text[length - 1] == ' ')
			length--;
		if (print)
			printf("%*s%.*s\n", indent, "", (int)length, text);
		text = next + strspn(next, " ");
	} while (*text);
	return lines;
}

void mail_line(int hang, const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	flatten(text);
	if (captured)
		add_text(captured, "%s", text);
	else if (is_markdown())
		markdown_item(text);
	else if (*text || !after_gap)
		wrap(text, hang, true);
	after_gap = !captured && !*text;
	free(text);
}

void mail_gap(void)
{
	mail_line(0, "%s", "");
}

/* What is indented is one of a list, and hangs clear of its first word. */
static int hang_of(const char *line)
{
	return *line == ' ' ? LIST_HANG : 4;
}

void mail_lines(struct words lines)
{
	for (size_t i = 0; i < lines.count; i++)
		mail_line(hang_of(lines.at[i]), "%s", lines.at[i]);
}

void mail_verbatim(struct words lines)
{
	if (is_markdown())
		markdown_block(lines);
	else
		mail_lines(lines);
}

size_t mail_height(struct words lines)
{
	size_t height = 0;

	for (size_t i = 0; i < lines.count; i++)
		height += wrap(kept("%s", lines.at[i]), hang_of(lines.at[i]), false);
	return height;
}

void capture_lines(struct words *lines)
{
	captured = lines;
}

const char *direction_text(enum better better)
{
	return better == BETTER_NONE ? "" : direction_texts[better];
}

size_t before_keys(const char *name)
{
	size_t length = strcspn(name, "=");

	while (length && name[length] && name[length] != '/')
		length--;
	return length;
}

const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

struct short_text number_text(double number)
{
	struct short_text text = three_digits(number);

	if (strlen(text.s) > 7) {
		const double exponent = floor(log10(number));

		snprintf(text.s, sizeof text.s, "%.*fe%.0f", exponent < -9 ? 1 : 2,
		         number / pow(10, exponent), exponent);
	}
	return text;
}

struct short_text amount_text(double value, struct unit unit)
{
	const double number = value / unit.size;
	struct short_text text = number_text(number);

	if (number < 1e7 &&
	    (starts_with(unit.base, INSTRUCTIONS)
	         ? number >= 100 || number == 0
	         : !is_timed(unit.base) && !matches_any(unit.base, "cycles % ratio") &&
	               number == floor(number)))
		snprintf(text.s, sizeof text.s, "%.0f", number);
	return text;
}

static struct short_text change_with(double share, double whole_from)
{
	struct short_text text = {""};
	const double tenths = round(1000 * share);

	if (share >= 9.995 || (share <= -0.9 && share > -1))
		append(text.s, sizeof text.s, "%sx", number_text(1 + share).s);
	else
		append(text.s, sizeof text.s, "%+.*f%%", fabs(tenths) < 1000 * whole_from,
		       tenths / 10 + 0.0);
	return text;
}

struct short_text change_text(double share)
{
	return change_with(share, 0.1);
}

struct short_text percent_text(double share)
{
	struct short_text text = {">99x"};

	if (share < 9.99)
		snprintf(text.s, sizeof text.s, "%.0f%%",
		         fmax(1, ceil(100 * share - 1e-6)));
	else if (share <= 99)
		snprintf(text.s, sizeof text.s, "%.0fx", ceil(share));
	return text;
}

const char *change_in(const struct change *change, struct unit unit, bool fine)
{
	if (change->base.kind == NO_VALUE || change->new.kind == NO_VALUE ||
	    (change->base.marks | change->new.marks) & MARK_BOUND)
		return "";
	if (change->base.figure == 0)
		return kept("+%s", amount_text(change->new.figure, unit).s);
	const double share = change->new.figure / change->base.figure - 1;

	return kept("%s", change_with(share, fine ? 1 : 0.1).s);
}

const char *margin_text(const struct change *change, const char *shown)
{
	const double reach = fmax(change->bounds.high - change->change,
	                          change->change - change->bounds.low);
	const double margin = strchr(shown, '%') ? 100 * reach : reach;

	if (!isfinite(margin) || !strpbrk(shown, "%x") ||
	    change->verdict == VERDICT_UNTESTED)
		return "";
	return margin > 999 ? " +/->999"
	       : margin > 9.9
	           ? kept(" +/-%.0f", ceil(margin))
	           : kept(" +/-%.1f", fmax(ceil(10 * margin - 1e-6) / 10, 0.1));
}

const char *list_text(const struct words *words, size_t most)
{
	const struct words shown = {words->at, .count = min_u64(words->count, most)};
	const char *text = join_words(&shown, ", ");

	return words->count > most ? kept("%s and %zu more", text, words->count - most)
	                           : text;
}

const char *fitted_list(const struct words *words, int width)
{
	size_t most = 1;

	while (most < words->count && mail_width(list_text(words, most + 1)) <= width)
		most++;
	return list_text(words, most);
}
