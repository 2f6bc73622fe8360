#include "results/mail.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/words.h"
#include "results/calm_mark.h"

#define ENCODING "Content-Transfer-Encoding: "
#define SUMMARY_ADVICE                                                                   \
	"this summary table has a cut or wrapped title, or is Markdown or a trend: "     \
	"give a whole plain summary, or the results file (NAME.txt)"

/* Mailers wrap between these widths. */
#define NARROWEST_WRAP 56
#define WIDEST_WRAP 80
#define FULL_LINE 68

static bool is_header(const char *line, const char *header)
{
	return (*line | 0x20) == (*header | 0x20) &&
	       !strncasecmp(line, header, strlen(header));
}

/* The first line that begins like this, or the end of the text. */
static const char *find_header(const char *text, const char *header)
{
	while (*text && !is_header(text, header))
		text = line_after(text);
	return text;
}

/* A MIME boundary, or the start of a mailbox's next message. */
static bool ends_body(const char *line)
{
	const char *next = line_after(line);
	const size_t length = strcspn(line, " \n");

	if (starts_with(line, "--"))
		return is_header(next, "Content-") ||
		       (strcspn(line, LETTERS_AND_DIGITS) < length &&
		        starts_with(line + length - 2, "--\n"));
	return is_header(line, ENCODING) ||
	       (starts_with(line, "From ") && next[strcspn(next, " :\n")] == ':');
}

/* The byte that "=XX" stands for, or 0. */
static int escaped_byte(const char *at)
{
	if (*at != '=' || !isxdigit(at[1] & 0xff) || !isxdigit(at[2] & 0xff))
		return 0;
	const char digits[] = {at[1], at[2], 0};

	return (int)strtol(digits, NULL, 16);
}

struct escapes {
	size_t sure;    /* hardly anything but an encoder writes these */
	size_t foreign; /* an encoder does not write these, as in size=4k or size=64k */
	const char *first; /* of the sure ones */
};

/* An encoder ends a full line with "=", or a shorter one after a blank. */
static bool is_full_line(const char *text, const char *end)
{
	size_t width = 0;

	while (end - width > text && *(end - width - 1) != '\n' && width <= WIDEST_WRAP)
		width++;
	return width <= WIDEST_WRAP &&
	       width >= (end[-1] == ' ' ? NARROWEST_WRAP : FULL_LINE);
}

static bool is_sure_escape(const char *at)
{
	const int byte = escaped_byte(at);

	if (!byte || islower(at[1] & 0xff) || islower(at[2] & 0xff))
		return false;
	/* Not as in build=0912 or UUID=0A1B. */
	if (byte == '=' || byte == '\t')
		return (byte == '=' ? isalnum : isalpha)(at[3] & 0xff);
	if (byte == '\r' || byte == '\n')
		return !isdigit(at[3] & 0xff) && !isupper(at[3] & 0xff);
	return byte >= 0xc2 && at[3] == '=';
}

static struct escapes count_escapes(const char *text, const char *end)
{
	struct escapes escapes = {0};

	for (const char *at = text; (at = memchr(at, '=', (size_t)(end - at))); at++) {
		const int byte = escaped_byte(at);
		const bool soft_break = at[1] == '\n' && at > text && at[-1] != '=';

		if ((soft_break ? is_full_line(text, at) : is_sure_escape(at)) &&
		    !escapes.sure++)
			escapes.first = at;
		/* Encoders hide the F of a "From" that begins a line. */
		escapes.foreign +=
		    !soft_break && ((isalnum(byte) && byte != 'F') ||
		                    (byte < ' ' && !isspace(byte) && byte != '\033'));
	}
	return escapes;
}

static char *decode(char *to, const char *at, const char *end)
{
	for (; at < end; at++) {
		if (*at == '=' && at[1] == '\n') {
			at++;
		} else if (escaped_byte(at)) {
			*to++ = (char)escaped_byte(at);
			at += 2;
		} else {
			*to++ = *at;
		}
	}
	return to;
}

static char *keep(char *to, const char *at, const char *end)
{
	memmove(to, at, (size_t)(end - at));
	return to + (end - at);
}

bool decode_declared_bodies(char *text)
{
	const char *at = text, *header;
	char *to = text;

	while (*(header = find_header(at, ENCODING "quoted-printable"))) {
		const char *blank = strstr(header, "\n\n");
		const char *body = blank ? blank : line_after(header), *end = body;

		while (*end && !ends_body(end))
			end = line_after(end);
		const struct escapes escapes = count_escapes(body, end);

		to = keep(to, at, body);
		/* Some mailers save the decoded body under the old header. */
		to = (escapes.foreign > escapes.sure ? keep : decode)(to, body, end);
		at = end;
	}
	if (to == at)
		return false;
	*keep(to, at, header) = 0;
	return true;
}

bool check_not_encoded(struct source *source)
{
	const struct escapes escapes =
	    count_escapes(source->at, source->at + strlen(source->at));

	if (escapes.sure <= escapes.foreign)
		return true;
	for (const char *line = source->at; line <= escapes.first;
	     line = line_after(line))
		source->line++;
	return refuse(source, "this is mail in quoted-printable encoding: " SAVE_AS_TEXT);
}

static bool is_marks(const char *text)
{
	static const char *const marks[] = {"busy", "paged", "bound", "stopped",
	                                    "disturbed"};

	for (size_t i = 0; i < COUNT(marks);)
		if (starts_with(text, marks[i])) {
			text += strlen(marks[i]);
			text += strspn(text, " ");
			i = 0;
		} else {
			i++;
		}
	return !*text || *text == '\n' || starts_with(text, CALM_MARK) ||
	       starts_with(text, DISTANCE_MARK);
}

static bool is_counter(const char *text)
{
	const char *end = text + strcspn(text, "= \n");

	return *end == '=' && isdigit(end[1] & 0xff);
}

bool watch_line(struct source *source, struct wrap_watch *watch, const char *line,
                const char *text, bool is_record)
{
	const char *above = watch->above;

	if (above && !is_record && *text && *text != '\n') {
		if (starts_with(above, "value ")
		        ? is_marks(text)
		        : starts_with(above, "counters ") && is_counter(text))
			return refuse(source, "a mailer has wrapped this off the line "
			                      "above: " SAVE_AS_TEXT);
		if (!watch->suspect && !starts_with(text, "osgauge-results") &&
		    watch->above_width + strcspn(text, " \n") >= NARROWEST_WRAP)
			watch->suspect = source->line;
	}
	watch->above = is_record ? text : NULL;
	watch->above_width = strcspn(line, "\n");
	if (is_record && watch->above_width > watch->widest)
		watch->widest = watch->above_width;
	return true;
}

void warn_of_wrapping(struct source *source, const struct wrap_watch *watch)
{
	source->line = watch->suspect;
	if (watch->suspect && watch->widest <= WIDEST_WRAP)
		warn_of(source,
		        "a mailer seems to have wrapped this off the line above, so "
		        "labels and facts may be cut short: " SAVE_AS_TEXT);
}

static bool holds_any(const char *text, const char *const *signs)
{
	while (*signs && !strstr(text, *signs))
		signs++;
	return *signs != NULL;
}

static bool has_our_title(const char *text)
{
	for (; *text; text = line_after(text)) {
		const char *line = text + strspn(text, QUOTING "#*");

		if (starts_with(line, "osgauge ") &&
		    line[strlen("osgauge ") +
		         strspn(line + strlen("osgauge "), "0123456789.")] == ':')
			return true;
	}
	return false;
}

/* Such as "value 3 lat_pipe/rtt", whatever a log or a diff has put before it. */
static bool has_value_line(const char *text)
{
	while ((text = strstr(text, "value "))) {
		text += strlen("value ");
		const size_t digits = strspn(text, "0123456789");
		const char *name = text + digits + 1;

		if (digits && name[-1] == ' ' && name[strcspn(name, "/ \n")] == '/')
			return true;
	}
	return false;
}

const char *unread_text_advice(const char *text)
{
	if (has_value_line(text))
		return "this text has lines of a results file, but not its first, "
		       "\"osgauge-results 1\", or has something before each";
	if (has_our_title(text))
		return SUMMARY_ADVICE;
	if (*find_header(text, ENCODING "base64"))
		return "this mail is encoded in base64: save the results file from it";
	return NULL;
}

const char *pasted_text_advice(const char *text)
{
	static const char *const ours[] = {"(lower is better", "(higher is better",
	                                   " configurations\n", NULL};

	return holds_any(text, ours) ? SUMMARY_ADVICE : unread_text_advice(text);
}
