/* Character sets, and the encodings of mail. */
#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "results/read/steps.h"

#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define HEADER_VALUE "[ \t\"]*([^\"; \t\n]*)"

struct bytes in_utf8(struct bytes text, const char *charset)
{
	if (starts_with(text.at, "\xff\xfe") || starts_with(text.at, "\xfe\xff"))
		charset = "UTF-16";
	else if (!*charset || matches_any(charset, "utf-8 utf8 us-ascii unknown*"))
		return text;
	iconv_t converter = iconv_open("UTF-8", charset);

	if ((intptr_t)converter == -1)
		refuse("this system cannot convert %.40s: save it as UTF-8", charset);
	size_t room = 4 * text.size;
	char *converted = lasting(room + 1, 1), *to = converted;
	/* EINVAL is a text that was cut within its last character. */
	const bool good =
	    iconv(converter, &text.at, &text.size, &to, &room) != (size_t)-1 ||
	    errno == EINVAL;

	iconv_close(converter);
	if (!good)
		refuse("the text is not valid %.40s, as it claims", charset);
	return (struct bytes){converted, (size_t)(to - converted)};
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

/* These two decode in place, and return the new size. */

static size_t decode_quoted_printable(char *text)
{
	size_t size = 0;

	for (const char *at = text; *at; at++) {
		if (*at != '=') {
			text[size++] = *at;
		} else if (at[1] == '\n') {
			at++;
		} else if (escaped_byte(at)) {
			text[size++] = (char)escaped_byte(at);
			at += 2;
		} else {
			refuse("this mail is not quoted-printable, as its header says, "
			       "since "
			       "it holds \"%.3s\": delete that header's line",
			       at);
		}
	}
	return size;
}

static size_t decode_base64(char *text)
{
	uint32_t bits = 0, count = 0;
	size_t size = 0;

	for (const char *at = text; *at && *at != '='; at++) {
		const char *digit = strchr(BASE64, *at);

		if (!digit)
			continue;
		bits = bits << 6 | (uint32_t)(strlen(BASE64) - strlen(digit));
		if ((count += 6) >= 8)
			text[size++] = (char)(bits >> (count -= 8));
	}
	return size;
}

/* RFC 3676: a line that ends in a blank goes on below, and a first blank is padding. */
static void unflow(char *text, bool delete_blank)
{
	char *to = text;
	size_t open = SIZE_MAX; /* the depth of quoting of a line that goes on */

	for (const char *at = text, *next; *at; at = next) {
		const size_t depth = strspn(at, ">");
		const bool signature = starts_with(at, END_OF_TEXT);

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

static const char *decoded_body(const char *headers, char *text)
{
	const char *type = capture(headers, "content-type:" HEADER_VALUE),
	           *encoding =
	               capture(headers, "content-transfer-encoding:" HEADER_VALUE);
	struct bytes body = {text, strlen(text)};

	if (!strcmp(type, "text/html"))
		return "";
	if (!strcmp(encoding, "base64"))
		body.size = decode_base64(text);
	if (!strcmp(encoding, "quoted-printable"))
		body.size = decode_quoted_printable(text);
	text[body.size] = 0;
	body = in_utf8(body, capture(headers, "charset=" HEADER_VALUE));
	if (strlen(body.at) < body.size) {
		warn_of("passed over an attachment that is no text (%.40s)", type);
		return "";
	}
	if (scan(headers, "format=\"?flowed"))
		unflow(body.at, scan(headers, "delsp=\"?yes"));
	return body.at;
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

char *decoded_mail(const char *text)
{
	struct words pieces = {0};

	for (const char *at = text, *end; *at; at = end) {
		end = line_after(at);
		if (!is_content_header(at))
			continue;
		while (*end && *end != '\n')
			end = line_after(end);
		const char *body = end = line_after(end);

		while (*end && !ends_body(end))
			end = line_after(end);
		add_word(&pieces, kept("%.*s", (int)(body - text), text));
		add_word(&pieces,
		         decoded_body(lower_case(trimmed(at, (size_t)(body - at))),
		                      kept("%.*s", (int)(end - body), body)));
		/* What follows a body is no row of its table. */
		add_word(&pieces, "\n" END_OF_TEXT);
		text = end;
	}
	add_word(&pieces, text);
	return pieces.count > 1 ? join_words(&pieces, "") : NULL;
}
