/* From a file's bytes to clean text. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "results/read/steps.h"

#define MAX_FILE (MAX_FILE_MIB * MIB)

static const void *given; /* the bytes to read, if they are not in a file */
static size_t given_size;

/* The length of a terminal's colour code or a byte-order mark at this place, or 0. */
static size_t invisible(const char *at)
{
	if (starts_with(at, "\xef\xbb\xbf"))
		return 3;
	const size_t length =
	    starts_with(at, "\033[") ? 2 + strspn(at + 2, DIGITS ";") : 0;

	return length && at[length] == 'm' ? length + 1 : 0;
}

/* Makes line endings and blanks plain. A no-break space would make one label into two. */
static char *tidy(char *text)
{
	char *to = text;

	for (const char *at = text; *at;) {
		const size_t plain = strcspn(at, "\r\033\xef\xc2\xa0");
		/* In UTF-8, that byte only ever follows another above 127. */
		const bool latin_1_blank =
		    *at == '\xa0' && (to == text || !(to[-1] & 0x80));

		if (plain) {
			to = (char *)memmove(to, at, plain) + plain;
			at += plain;
		} else if (invisible(at)) {
			at += invisible(at);
		} else if (*at == '\r') {
			*to++ = '\n';
			at += 1 + (at[1] == '\n');
		} else if (latin_1_blank || starts_with(at, "\xc2\xa0")) {
			*to++ = ' ';
			at += latin_1_blank ? 1 : 2;
		} else {
			*to++ = *at++;
		}
	}
	*to = 0;
	return text;
}

static char *as_lines(struct bytes text)
{
	/* Anything at all can land among lmbench's results, or Go's. */
	const bool noisy = strstr(text.at, "[lmbench") || strstr(text.at, "goos: ");

	if (starts_with(text.at, "\x1f\x8b"))
		refuse("compressed with gzip: unpack it first");
	/* A crash can leave zeros where a file's last blocks should be. */
	while (text.size && !text.at[text.size - 1])
		text.size--;
	for (char *at = text.at; (at += strlen(at)) < text.at + text.size; *at = '?')
		if (!noisy)
			refuse(
			    "not a text file, or UTF-16 without a byte-order mark: save "
			    "it as CSV or plain text, in UTF-8");
	for (const char *line = tidy(text.at); *line && !noisy; line = line_after(line)) {
		source.line++;
		if (strcspn(line, "\n") > MAX_LINE)
			refuse("the line is longer than %d bytes", MAX_LINE);
	}
	source.line = 0;
	return text.at;
}

/* Of a file past the limit, only the size is good. */
static struct bytes load(const char *path)
{
	FILE *stream = strcmp(path, "-") ? fopen(path, "rb") : stdin;
	struct bytes text = {0};
	struct stat status;

	if (!stream)
		refuse("%s", strerror(errno));
	if (stream == stdin)
		source.origin.file = "stdin";
	if (!fstat(fileno(stream), &status) && status.st_size > (off_t)MAX_FILE)
		text.size = MAX_FILE + 1;
	for (size_t room = 0; text.size == room && room <= MAX_FILE;) {
		room = (size_t)min_u64(2 * room + 256 * KIB, MAX_FILE + 1);
		text.at = resize(text.at, room + 1, 1);
		text.size += fread(text.at + text.size, 1, room - text.size, stream);
		text.at[text.size] = 0;
	}
	const int cause = ferror(stream) ? errno : 0;

	keep(text.at);
	if (stream != stdin)
		fclose(stream);
	if (cause)
		refuse("%s", strerror(cause));
	return text;
}

static void read_file(void)
{
	const struct bytes bytes =
	    given ? (struct bytes){memcpy(lasting(given_size + 1, 1), given, given_size),
	                           given_size}
	          : load(source.origin.file);

	if (bytes.size > MAX_FILE)
		refuse("larger than %d MiB", MAX_FILE_MIB);
	char *text = as_lines(in_utf8(bytes, "")), *mail = decoded_mail(text);

	read_text(mail ? tidy(mail) : text);
}

bool read_distinct_files(struct results *results, char *const *paths, size_t count,
                         struct read_error *error)
{
	const uint32_t first_new = results->run_count;
	const size_t mark = lasting_mark();
	bool good = true;

	for (size_t i = 0; good && i < count; i++) {
		source = (struct source){results, error, .origin.file = paths[i]};
		good = attempt(read_file);
		forget(true);
		if (good && i + 1 == count)
			drop_copies(first_new);
		free_lasting_since(mark);
	}
	return good;
}

bool read_bytes(struct results *results, const char *file, const void *bytes, size_t size,
                struct read_error *error)
{
	given = bytes ? bytes : "";
	given_size = size;
	const bool good = read_distinct_files(results, &(char *){(char *)file}, 1, error);

	given = NULL;
	return good;
}
