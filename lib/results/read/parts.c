#include "results/read/parts.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "results/read/mime.h"

enum { MOST_DEPTH = 31, NARROWEST_WRAP = 56, LONGEST_JOINED = 1024 };

struct splitter {
	const struct format *formats;
	struct part *parts;
	size_t count, line;
	size_t open[MOST_DEPTH + 1]; /* by depth: a part's index plus 1 */
	size_t above, above_width;   /* the part that took the line above, likewise */
};

struct line {
	const char *start, *text, *end; /* the text is after the quoting and indent */
	size_t depth;
};

static struct line line_at(const char *start)
{
	struct line line = {start, start, line_after(start), 0};

	for (; *line.text == '>' || *line.text == ' ' || *line.text == '\t'; line.text++)
		line.depth += *line.text == '>' && line.depth < MOST_DEPTH;
	return line;
}

/* Only one blank after the last ">" goes, since columns may matter. */
static const char *unquoted(struct line line, size_t depth)
{
	const char *at = line.start;

	for (; depth && at < line.text; at++)
		depth -= *at == '>';
	return at + (at > line.start && *at == ' ');
}

static const struct format *format_at(const struct splitter *splitter, const char *text)
{
	const struct format *format = splitter->formats;

	while (format->begins && !format->begins(text))
		format++;
	return format->begins ? format : NULL;
}

static bool starts_like_a_file(const char *text)
{
	static const char *const starts[] = {"osgauge", "[lmbench", "goos: ", "Benchmark",
	                                     "# ",      "label",    "run",    "metric",
	                                     "unit",    "better",   "value"};

	if (starts_with(text + strspn(text, QUOTING), "L M B E N C H"))
		return true;
	text += *text == '>' ? strspn(text, QUOTING) : 0;
	text += *text == '|' || *text == '"' ? strspn(text, "|\" *") : 0;
	for (size_t i = 0; i < COUNT(starts); i++)
		if ((*text | 0x20) == (*starts[i] | 0x20) &&
		    !strncasecmp(text, starts[i], strlen(starts[i])))
			return true;
	return false;
}

/* What follows a blank or punctuation is only a cell, or somebody's words. */
static bool may_be_joined(struct line line, const char *at)
{
	if (isdigit(*at & 0xff))
		return false;
	if (*at == '|')
		return at[-1] == '|' ||
		       (at == strchr(line.text, '|') && line.end[-2] == '|');
	if (at[-1] == '|')
		return *at == '>' || !memchr(at, '|', (size_t)(line.end - at));
	return isalnum(at[-1] & 0xff) || strchr(".])%!", at[-1]);
}

/* Where another file begins, if it was joined to one with no final newline; else NULL. */
static const char *find_join(const struct splitter *splitter, struct line line,
                             bool is_first)
{
	/* A results file may be cut anywhere, and only another has records below. */
	const bool above_record = is_native_record(line.end + strspn(line.end, QUOTING));
	const char *at =
	    line.text + 1 + (is_first ? strcspn(line.text, DIGITS ".\n") : 0);

	if (line.end - line.start > LONGEST_JOINED || starts_with(line.text, "env note "))
		return NULL;
	for (; at < line.end; at++)
		if (above_record ? (*at == 'o' || *at == '>') &&
		                       begins_native(at + strspn(at, QUOTING))
		                 : may_be_joined(line, at) && starts_like_a_file(at) &&
		                       format_at(splitter, at + strspn(at, QUOTING)))
			return at;
	return NULL;
}

static struct part *part_or_null(const struct splitter *splitter, size_t number)
{
	return number ? &splitter->parts[number - 1] : NULL;
}

static void begin_part(struct splitter *splitter, const struct format *format,
                       struct line line)
{
	struct part *open = part_or_null(splitter, splitter->open[line.depth]);

	if (open && format &&
	    (open->format ? open->format == format && format->continues
	                  : format->amid_prose && !count_number_lines(open->text))) {
		open->format = format;
		return;
	}
	*PUSH(splitter->parts, splitter->count) =
	    (struct part){format, .first_line = splitter->line,
	                  .next_line = splitter->line, .depth = line.depth,
	                  .indent = format && format->indented
	                                ? (size_t)(line.text - unquoted(line, line.depth))
	                                : 0};
	splitter->open[line.depth] = splitter->count;
}

/* Whether a line that is quoted otherwise than the one above may be of the same part. */
static bool goes_with_above(const struct splitter *splitter, struct line line)
{
	const struct part *above = part_or_null(splitter, splitter->above);

	if (!above || !above->format || *line.text == '\n')
		return false;
	/* A table's first cell may begin with ">". */
	if (line.depth > above->depth)
		return above->format->read == read_table;
	/* Some mailers do not quote what they wrap off a line. The reader must see that.
	 */
	return splitter->above_width + strcspn(line.text, " \n") >= NARROWEST_WRAP;
}

static void add_line(struct splitter *splitter, struct part *part, struct line line)
{
	const char *start = unquoted(line, part->depth);

	start += min_u64(part->indent, strspn(start, " \t"));
	const size_t length = start < line.end ? (size_t)(line.end - start) : 0;
	const bool unended = part->length && part->text[part->length - 1] != '\n';
	const size_t skipped = (size_t)max_u64(splitter->line - part->next_line, unended);

	if (part->length + skipped + length >= part->room) {
		part->room = 2 * (part->length + skipped + length) + 1;
		part->text = resize(part->text, part->room, 1);
	}
	memset(part->text + part->length, '\n', skipped);
	memcpy(part->text + part->length + skipped, start, length);
	part->text[part->length += skipped + length] = 0;
	part->next_line = splitter->line + (length && line.end[-1] == '\n');
}

/* Takes the line, or as much of it as is of one file. Returns the end of that. */
static const char *take(struct splitter *splitter, struct line line)
{
	/* Nearly all lines are these, and no other file can begin between them. */
	const bool amid_values =
	    starts_with(line.text, "value ") &&
	    starts_with(line.end + strspn(line.end, QUOTING), "value ");
	const struct format *format = amid_values ? NULL : format_at(splitter, line.text);
	const char *join = amid_values ? NULL : find_join(splitter, line, format != NULL);

	if (join) {
		line.end = join;
		/* A table's header is known by its whole line. */
		format = format && format->read == read_table ? NULL : format;
	}
	if (starts_with(line.start, END_OF_TEXT)) {
		memset(splitter->open, 0, sizeof splitter->open);
		splitter->above = 0;
	}
	if (format || !goes_with_above(splitter, line)) {
		if (format || !splitter->open[line.depth])
			begin_part(splitter, format, line);
		splitter->above = splitter->open[line.depth];
	}
	struct part *part = &splitter->parts[splitter->above - 1];

	splitter->above_width =
	    part->depth == line.depth ? (size_t)(line.end - line.start) : 0;
	add_line(splitter, part, line);
	return line.end;
}

struct part *find_parts(const char *text, const struct format *formats, size_t *count)
{
	struct splitter splitter = {formats, allocate(1, sizeof(struct part)), .line = 1};

	for (; *text; splitter.line += text[-1] == '\n')
		text = take(&splitter, line_at(text));
	*count = splitter.count;
	return splitter.parts;
}
