#include "results/read/mime.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

bool convert_to_utf8(struct source *source, struct text *text, const char *charset)
{
	if (starts_with(text->at, "\xff\xfe") || starts_with(text->at, "\xfe\xff"))
		charset = "UTF-16";
	else if (!*charset || matches_any(charset, "utf-8 utf8 us-ascii unknown*"))
		return true;
	iconv_t converter = iconv_open("UTF-8", charset);

	if ((intptr_t)converter == -1)
		return refuse(source,
		              "this system cannot convert %.40s: save it as UTF-8",
		              charset);
	size_t room = 4 * text->length;
	char *converted = allocate(room + 1, 1), *to = converted, *from = text->at;
	/* EINVAL is a text that was cut within its last character. */
	const bool good =
	    iconv(converter, &from, &text->length, &to, &room) != (size_t)-1 ||
	    errno == EINVAL;

	iconv_close(converter);
	free(text->at);
	*text = (struct text){converted, (size_t)(to - converted)};
	return good ||
	       refuse(source, "the text is not valid %.40s, as it claims", charset);
}

/* The byte that "=XX" stands for, or 0. No encoder escapes a letter or digit, as in
 * size=64k, but for the F of "From". */
static int escaped_byte(const char *at)
{
	if (strspn(at + 1, DIGITS "ABCDEF") < 2)
		return 0;
	const int byte = (int)strtol((char[]){at[1], at[2], 0}, NULL, 16);

	return isalnum(byte) && byte != 'F' ? 0 : byte;
}

bool looks_quoted_printable(const char *text)
{
	bool sure = false;

	for (const char *at = text; (at = strchr(at, '=')); at++) {
		const int byte = escaped_byte(at);

		if (!byte && at[1] != '\n')
			return false;
		/* Not as in mode=3D or build=0912. */
		sure |= (byte == '=' && isalnum(at[3] & 0xff)) ||
		        (byte == '\t' && isalpha(at[3] & 0xff));
	}
	return sure;
}

static bool decode_quoted_printable(struct source *source, struct text *body)
{
	char *to = body->at;

	for (const char *at = body->at; *at; at++) {
		if (*at != '=') {
			*to++ = *at;
		} else if (at[1] == '\n') {
			at++;
		} else if (escaped_byte(at)) {
			*to++ = (char)escaped_byte(at);
			at += 2;
		} else {
			return refuse(
			    source,
			    "this mail is not quoted-printable, as its header says, "
			    "since it holds \"%.3s\": delete that header's line",
			    at);
		}
	}
	body->length = (size_t)(to - body->at);
	return true;
}

static void decode_base64(struct text *body)
{
	uint32_t bits = 0, count = 0;

	body->length = 0;
	for (const char *at = body->at; *at && *at != '='; at++) {
		const char *digit = strchr(BASE64, *at);

		if (!digit)
			continue;
		bits = bits << 6 | (uint32_t)(strlen(BASE64) - strlen(digit));
		if ((count += 6) >= 8)
			body->at[body->length++] = (char)(bits >> (count -= 8));
	}
}

/* RFC 3676: a line that ends in a blank goes on below, and a first blank is padding. */
static void unflow(char *text, bool delete_blank)
{
	char *to = text;
	size_t open = SIZE_MAX; /* the depth of quoting of a line that goes on */

	for (const char *at = text, *next; *at; at = next) {
		const size_t depth = strspn(at, ">");
		const bool signature = starts_with(at, "-- \n");

		next = line_after(at);
		if (depth == open) {
			to -= 1 + delete_blank;
			at += depth;
		}
		at += *at == ' ';
		const size_t length = (size_t)(next - at);

		open = length > depth + 2 && !signature && starts_with(next - 2, " \n")
		           ? depth
		           : SIZE_MAX;
		to = (char *)memmove(to, at, length) + length;
	}
	*to = 0;
}

static bool is_content_header(const char *line)
{
	return (*line | 0x20) == 'c' &&
	       (!strncasecmp(line, "Content-Type:", 13) ||
	        !strncasecmp(line, "Content-Transfer-Encoding:", 26));
}

/* A boundary, or the start of the next part or of a mailbox's next message. */
static bool ends_body(const char *line)
{
	const char *next = line_after(line);
	const size_t word = strcspn(line, " \t\n"), rule = strspn(line, "-=_");

	if (starts_with(line, "--") && rule < word && line[word] == '\n')
		return !strncasecmp(next, "Content-", 8) ||
		       starts_with(line + word - 2, "--");
	return is_content_header(line) ||
	       (starts_with(line, "From ") && next[strcspn(next, " :\n")] == ':');
}

/* What follows the words in the headers, up to the end of that value; or "". */
static struct short_text value_after(const char *headers, const char *words)
{
	const char *at = strstr(headers, words);
	struct short_text value = {""};

	at = at ? at + strlen(words) : "";
	at += strspn(at, " \t\"");
	append(value.s, sizeof value.s, "%.*s", (int)strcspn(at, "\"; \t\n"), at);
	return value;
}

static bool decode_body(struct source *source, const char *headers, struct text *body)
{
	const struct short_text type = value_after(headers, "content-type:"),
	                        encoding =
	                            value_after(headers, "content-transfer-encoding:"),
	                        charset = value_after(headers, "charset=");

	if (!strcmp(encoding.s, "base64"))
		decode_base64(body);
	else if (!strcmp(encoding.s, "quoted-printable") &&
	         !decode_quoted_printable(source, body))
		return false;
	body->at[body->length] = 0;
	if (!convert_to_utf8(source, body, charset.s))
		return false;
	if (!strcmp(type.s, "text/html") || strlen(body->at) < body->length) {
		if (strcmp(type.s, "text/html") != 0)
			warn_of(source, "passed over an attachment that is no text (%s)",
			        type.s);
		*body->at = 0;
	}
	if (!strcmp(value_after(headers, "format=").s, "flowed"))
		unflow(body->at, !strcmp(value_after(headers, "delsp=").s, "yes"));
	return true;
}

static void add_text(struct text *text, const char *more, size_t length)
{
	text->at = resize(text->at, text->length + length + 1, 1);
	memcpy(text->at + text->length, more, length);
	text->at[text->length += length] = 0;
}

bool decode_mail(struct source *source, struct text *text)
{
	struct text plain = {0};
	const char *at = text->at, *done = at;
	bool good = true;

	while (good && *at) {
		char headers[4096] = "";
		struct text body = {0};

		if (!is_content_header(at)) {
			at = line_after(at);
			continue;
		}
		for (; *at && *at != '\n'; at = line_after(at))
			append(headers, sizeof headers, "%.*s\n", (int)strcspn(at, "\n"),
			       at);
		for (char *letter = headers; *letter; letter++)
			*letter = (char)tolower((unsigned char)*letter);
		at = line_after(at);
		add_text(&plain, done, (size_t)(at - done));
		for (done = at; *at && !ends_body(at);)
			at = line_after(at);
		add_text(&body, done, (size_t)(at - done));
		good = decode_body(source, headers, &body);
		add_text(&plain, body.at, strlen(body.at));
		/* What follows a body is no row of its table. */
		add_text(&plain, "\n" END_OF_TEXT, strlen("\n" END_OF_TEXT));
		done = at;
		free(body.at);
	}
	if (plain.at) {
		add_text(&plain, done, strlen(done));
		free(text->at);
		*text = plain;
	}
	return good;
}
