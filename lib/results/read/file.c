/* From a file's bytes to clean text. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "results/read/formats.h"
#include "results/read/mime.h"

#define MAX_FILE (MAX_FILE_MIB * MIB)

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
static void tidy(char *text)
{
	char *to = text;

	for (const char *at = text; *at;) {
		const size_t plain = strcspn(at, "\r\033\xef\xc2\xa0");

		if (plain) {
			memmove(to, at, plain);
			to += plain;
			at += plain;
		} else if (invisible(at)) {
			at += invisible(at);
		} else if (*at == '\r') {
			*to++ = '\n';
			at += 1 + (at[1] == '\n');
		} else if (starts_with(at, "\xc2\xa0") ||
		           (*at == '\xa0' && (to == text || !(to[-1] & 0x80)))) {
			/* The second is Latin-1's, which is no part of a character in
			 * UTF-8. */
			at += 1 + (*at == '\xc2');
			*to++ = ' ';
		} else {
			*to++ = *at++;
		}
	}
	*to = 0;
}

static bool check_lines(struct source *source, char *text, size_t length)
{
	/* Anything at all can land among lmbench's results, or Go's. */
	const bool noisy = strstr(text, "[lmbench") || strstr(text, "goos: ");

	/* A crash can leave zeros where a file's last blocks should be. */
	while (length && !text[length - 1])
		length--;
	for (char *at = text; (at += strlen(at)) < text + length; *at = '?')
		if (!noisy)
			return refuse(
			    source,
			    starts_with(text, "\x1f\x8b")
			        ? "compressed with gzip: unpack it first"
			        : "not a text file, or UTF-16 without a byte-order "
			          "mark: save it as CSV or plain text, in UTF-8");
	tidy(text);
	for (const char *line = text, *next; *line && !noisy; line = next) {
		next = line_after(line);
		source->line++;
		if (next - line > MAX_LINE + (next[-1] == '\n'))
			return refuse(source, "the line is longer than %d bytes",
			              MAX_LINE);
	}
	source->line = 0;
	return true;
}

/* Frees the bytes, which a zero follows. */
static bool read_file(struct source *source, char *bytes, size_t size,
                      struct origins *origins)
{
	struct text text = {bytes, size};
	bool good =
	    size <= MAX_FILE || refuse(source, "larger than %d MiB", MAX_FILE_MIB);

	good = good && convert_to_utf8(source, &text, "") &&
	       check_lines(source, text.at, text.length) && decode_mail(source, &text);
	if (good) {
		tidy(text.at);
		source->at = text.at;
		good = read_text(source, origins);
	}
	free(text.at);
	return good;
}

static bool read_stream(struct source *source, FILE *stream, struct origins *origins)
{
	struct stat status;
	char *bytes = NULL;
	size_t size = 0, room = 0;

	if (!fstat(fileno(stream), &status) && status.st_size > (off_t)MAX_FILE)
		return refuse(source, "larger than %d MiB", MAX_FILE_MIB);
	do {
		room = (size_t)min_u64(2 * room + 256 * KIB, MAX_FILE + 1);
		bytes = resize(bytes, room + 1, 1);
		size += fread(bytes + size, 1, room - size, stream);
	} while (size == room && size <= MAX_FILE);
	bytes[size] = 0;
	if (!ferror(stream))
		return read_file(source, bytes, size, origins);
	refuse(source, "%s", strerror(errno));
	free(bytes);
	return false;
}

static bool read_path(struct source source, struct origins *origins)
{
	if (!strcmp(source.file, "-")) {
		source.file = "stdin";
		return read_stream(&source, stdin, origins);
	}
	FILE *stream = fopen(source.file, "rb");

	if (!stream)
		return refuse(&source, "%s", strerror(errno));
	const bool good = read_stream(&source, stream, origins);

	fclose(stream);
	return good;
}

static bool conclude(struct results *results, struct origins *origins, bool good)
{
	if (good)
		drop_copies(results, origins);
	free(origins->at);
	return good;
}

bool read_distinct_files(struct results *results, char *const *paths, size_t count,
                         struct read_error *error)
{
	struct origins origins = {0};
	bool good = true;

	for (size_t i = 0; good && i < count; i++)
		good = read_path((struct source){results, paths[i], .error = error},
		                 &origins);
	return conclude(results, &origins, good);
}

bool read_bytes(struct results *results, const char *file, const void *bytes, size_t size,
                struct read_error *error)
{
	struct source source = {results, file, .error = error};
	struct origins origins = {0};
	char *copy = memcpy(allocate(size + 1, 1), bytes, size);

	return conclude(results, &origins, read_file(&source, copy, size, &origins));
}
