#include "report/mail.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/markdown.h"

struct words *captured_lines;
bool in_markdown;

static bool after_gap;

int mail_width(const char *text)
{
	int width = 0;

	for (; *text; next_character(&text))
		width++;
	return width;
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
	size_t lines = 0, ascii = 0;

	for (const char *at = text; *at;) {
		const uint32_t code = next_character(&at);

		text[ascii++] = (char)(code < 0x80 ? code : '?');
	}
	text[ascii] = 0;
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
	if (captured_lines)
		add_text(captured_lines, "%s", text);
	else if (in_markdown)
		markdown_item(text);
	else if (*text || !after_gap)
		wrap(text, hang, true);
	after_gap = !captured_lines && !*text;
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
	if (in_markdown)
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

const char *direction_text(enum better better)
{
	return better == BETTER_NONE ? "" : direction_texts[better];
}

const char *const doubt_texts[] = {
    [DOUBT_COMPETITOR] = "another process wanted its CPU",
    [DOUBT_DRIFT] = "the machine's drift could explain it",
    [DOUBT_PLACING] = "the host moved its CPUs nearer or farther apart",
    [DOUBT_COUNTING] = "the two were counted in different ways"};

size_t before_keys(const char *name)
{
	size_t length = strcspn(name, "=");

	while (length && name[length] && name[length] != '/')
		length--;
	return length;
}

const char *take_key(const char **name, const char *key)
{
	const char *at = strstr(*name, kept("/%s=", key));

	if (!at)
		return "";
	*name = kept("%.*s%s", (int)(at - *name), *name, at + 1 + strcspn(at + 1, "/"));
	return up_to(at + strlen(key) + 2, "/");
}

uint64_t size_in(const char *text)
{
	uint64_t size;

	return parse_size(strchr(text, '=') ? strchr(text, '=') + 1 : text, 1, &size)
	           ? size
	           : UINT64_MAX;
}

int by_size_in(const void *left, const void *right)
{
	const char *a = *(const char *const *)left, *b = *(const char *const *)right;

	return size_in(a) == size_in(b) ? strcmp(a, b) : size_in(a) < size_in(b) ? -1 : 1;
}

const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

const char *number_text(double number)
{
	const double exponent = floor(log10(number));

	if (strlen(three_digits(number).s) <= 7)
		return kept("%s", three_digits(number).s);
	return kept("%.*fe%.0f", exponent < -9 ? 1 : 2, number / pow(10, exponent),
	            exponent);
}

const char *amount_text(double value, struct unit unit)
{
	const double number = value / unit.size;
	const bool is_whole = starts_with(unit.base, INSTRUCTIONS)
	                          ? number >= 100 || number == 0
	                          : number == floor(number) && !is_timed(unit.base) &&
	                                !matches_any(unit.base, "cycles % ratio");

	return is_whole && number < 1e7 ? kept("%.0f", number) : number_text(number);
}

const char *change_text(double share, bool fine)
{
	const double tenths = round(1000 * share);

	if (share >= 9.995 || (share <= -0.9 && share > -1))
		return kept("%sx", number_text(1 + share));
	return fabs(tenths) < (fine ? 1000 : 100) ? kept("%+.1f%%", tenths / 10 + 0.0)
	                                          : kept("%+.0f%%", 100 * share);
}

const char *percent_text(double share)
{
	if (share < 9.99)
		return kept("%.0f%%", fmax(1, ceil(100 * share - 1e-6)));
	return share <= 99 ? kept("%.0fx", ceil(share)) : ">99x";
}

const char *change_in(const struct change *change, struct unit unit, bool fine)
{
	if (change->base.kind == NO_VALUE || change->new.kind == NO_VALUE ||
	    (change->base.marks | change->new.marks) & MARK_BOUND)
		return "";
	if (change->base.figure == 0)
		return kept("+%s", amount_text(change->new.figure, unit));
	return change_text(change->new.figure / change->base.figure - 1, fine);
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
