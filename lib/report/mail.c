#include "report/mail.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/markdown.h"

static size_t lines, last_shown = SIZE_MAX;
static bool after_gap;
static struct words *captured;

/* Whether the byte is a later one of a UTF-8 character. */
static bool continues(char byte, char before)
{
	return (byte & 0xc0) == 0x80 && (before & 0x80);
}

int mail_width(const char *text)
{
	int width = *text != 0;

	for (; *text && text[1]; text++)
		width += !continues(text[1], *text);
	return width;
}

static void print_wrapped(const char *text, int hang)
{
	int indent = 0;

	do {
		const size_t room = (size_t)(MAIL_WIDTH - indent),
		             margin = strspn(text, " ");
		size_t length = strnlen(text, room + 1);

		if (length > room) {
			length = room;
			while (length > margin && text[length] != ' ')
				length--;
			if (length <= margin)
				length = room;
		}
		const char *next = text + length;

		while (length && text[length - 1] == ' ')
			length--;
		if (lines++ < last_shown) {
			printf("%*s%.*s\n", length ? indent : 0, "", (int)length, text);
			after_gap = !length;
		}
		text = next + strspn(next, " ");
		indent = hang;
	} while (*text);
}

static void make_ascii(char *text)
{
	char *ascii = text;

	for (char last = 0; *text; text++) {
		const bool is_later_byte = continues(*text, last);

		last = *text;
		if (!is_later_byte)
			*ascii++ = (char)(last & 0x80 ? '?' : last);
	}
	*ascii = 0;
}

void mail_line(int hang, const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	flatten(text);
	if (captured) {
		add_word(captured, kept("%s", text));
	} else if (is_markdown()) {
		markdown_item(text);
	} else {
		make_ascii(text);
		print_wrapped(text, hang);
	}
	free(text);
}

void mail_gap(void)
{
	if (is_markdown())
		markdown_gap();
	else if (!after_gap || !last_shown)
		print_wrapped("", 0);
}

void capture_lines(struct words *words)
{
	captured = words;
}

size_t count_lines(void (*print)(const void *subject), const void *subject)
{
	const bool markdown = is_markdown();

	use_markdown(false);
	lines = last_shown = 0;
	print(subject);
	last_shown = SIZE_MAX;
	use_markdown(markdown);
	return lines;
}

void print_clipped(void (*print)(const void *subject), const void *subject, size_t most)
{
	const size_t all =
	    most == SIZE_MAX || is_markdown() ? 0 : count_lines(print, subject);

	lines = 0;
	last_shown = all > most ? most - 1 : SIZE_MAX;
	print(subject);
	last_shown = SIZE_MAX;
	if (all > most)
		mail_line(0, "[%zu more lines: --all shows them]", all - most + 1);
}

const char *direction_text(enum better better)
{
	static const char *const texts[] = {"", " (lower is better)",
	                                    " (higher is better)"};

	return texts[better];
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
