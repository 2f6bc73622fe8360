#include "run/config.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "base/words.h"
#include "run/say.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_CONFIG_LINE = 4096 };

struct config_file open_config(const char *path, const char *title)
{
	struct config_file file = {.title = title};
	struct stat status;

	if (!stat(path, &status) &&
	    (!S_ISREG(status.st_mode) || !(file.stream = fopen(path, "r"))))
		reject("cannot read %s", path);
	return file;
}

/* Without its quotes or its comment. */
static const char *value_in(const char *text, const char *where)
{
	const char *start = trimmed(text, strlen(text));
	size_t length = 0;

	if (*start != '"' && *start != '\'') {
		while (text[length] &&
		       !(isblank((unsigned char)text[length]) && text[length + 1] == '#'))
			length++;
		return trimmed(text, length);
	}
	const char *end = strchr(start + 1, *start);

	if (!end)
		reject("%sno closing quote", where);
	const char *rest = trimmed(end + 1, strlen(end + 1));

	if (*rest && *rest != '#')
		reject("%stext after the closing quote", where);
	return kept("%.*s", (int)(end - start - 1), start + 1);
}

/* NULL at the end. */
static const char *next_line(struct config_file *file)
{
	char line[MAX_CONFIG_LINE + 1] = "";
	size_t length = 0;
	int byte;

	file->where = kept("%s, line %d: ", file->title, ++file->line);
	while ((byte = getc(file->stream)) != EOF && byte != '\n') {
		if (length == MAX_CONFIG_LINE)
			reject("%slonger than %d bytes", file->where, MAX_CONFIG_LINE);
		if (!byte)
			reject("%snot plain text: save it as UTF-8", file->where);
		line[length++] = (char)byte;
	}
	if (ferror(file->stream))
		reject("%scannot read it", file->where);
	const size_t mark =
	    starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

	return length || byte != EOF ? trimmed(line + mark, length - mark) : NULL;
}

bool next_setting(struct config_file *file)
{
	if (!file->stream)
		return false;
	for (const char *line; (line = next_line(file));) {
		const char *equals = strchr(line, '=');

		if (strchr(line, '\r'))
			reject("%slines must end in LF or CRLF, not in CR alone",
			       file->where);
		if (!*line || *line == '#')
			continue;
		if (!equals)
			reject("%sexpected KEY=value", file->where);
		file->key = trimmed(line, (size_t)(equals - line));
		file->value = value_in(equals + 1, file->where);
		return true;
	}
	fclose(file->stream);
	file->stream = NULL;
	return false;
}
