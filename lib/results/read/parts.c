/* Cuts a text into parts, each of one format and one depth of quoting. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "results/read/steps.h"

enum { MOST_DEPTH = 31, NARROWEST_WRAP = 56, LONGEST_JOINED = 1024 };

static const struct format formats[] = {
    {begins_native, .read = read_native},
    {begins_lmbench, .read = read_lmbench},
    {begins_printed, read_printed, .indented = true},
    {begins_lmbench_tables, read_lmbench_tables, .continues = true, .amid_prose = true},
    {begins_go, read_go, .continues = true, .amid_prose = true},
    {begins_ministat, .read = read_ministat},
    {begins_table, read_table, .continues = true},
};

/* Parts are counted from 1 here, so that 0 is none. */
static struct splitter {
	struct part *parts;
	size_t count, line;
	size_t open[MOST_DEPTH + 1]; /* by depth */
	size_t above, above_width;   /* the part that took the line above */
} splitter;

struct line {
	const char *start, *text, *end; /* the text is after the quoting and indent */
	size_t depth;
};

static const struct format *format_at(const char *line)
{
	for (size_t i = 0; i < COUNT(formats); i++)
		if (formats[i].begins(line))
			return &formats[i];
	return NULL;
}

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
static const char *find_join(struct line line, bool is_first)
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
		                       format_at(at + strspn(at, QUOTING)))
			return at;
	return NULL;
}

static struct part *part_or_null(size_t number)
{
	return number ? &splitter.parts[number - 1] : NULL;
}

static void begin_part(const struct format *format, struct line line)
{
	struct part *open = part_or_null(splitter.open[line.depth]);
	const size_t indent = (size_t)(line.text - unquoted(line, line.depth));

	if (open && format &&
	    (open->format ? open->format == format && format->continues
	                  : format->amid_prose && !count_number_lines(open->text))) {
		open->format = format;
		return;
	}
	*PUSH(splitter.parts, splitter.count) = (struct part){
	    format, .first_line = splitter.line, .next_line = splitter.line,
	    .depth = line.depth, .indent = format && format->indented ? indent : 0};
	splitter.open[line.depth] = splitter.count;
}

/* Whether a line that is quoted otherwise than the one above may be of the same part. */
static bool goes_with_above(struct line line)
{
	const struct part *above = part_or_null(splitter.above);

	if (!above || !above->format || *line.text == '\n')
		return false;
	/* A table's first cell may begin with ">". */
	if (line.depth > above->depth)
		return above->format->read == read_table;
	/* Some mailers do not quote what they wrap off a line. Its reader must see it. */
	return splitter.above_width + strcspn(line.text, " \n") >= NARROWEST_WRAP;
}

static void add_line(struct part *part, struct line line)
{
	const char *start = unquoted(line, part->depth);

	start += min_u64(part->indent, strspn(start, " \t"));
	const size_t length = start < line.end ? (size_t)(line.end - start) : 0;
	const bool unended = part->length && part->text[part->length - 1] != '\n';
	const size_t skipped = (size_t)max_u64(splitter.line - part->next_line, unended);

	if (part->length + skipped + length >= part->room) {
		part->room = 2 * (part->length + skipped + length) + 1;
		part->text = resize(part->text, part->room, 1);
	}
	memset(part->text + part->length, '\n', skipped);
	memcpy(part->text + part->length + skipped, start, length);
	part->text[part->length += skipped + length] = 0;
	part->next_line = splitter.line + (length && line.end[-1] == '\n');
	splitter.above_width =
	    part->depth == line.depth ? (size_t)(line.end - line.start) : 0;
}

/* Takes the line, or as much of it as is of one file. Returns the end of that. */
static const char *take(struct line line)
{
	/* Nearly all lines are these, and no other file can begin between them. */
	const char *below = line.end + strspn(line.end, QUOTING);
	const bool amid_values =
	    (starts_with(line.text, "value ") || starts_with(line.text, "counters ")) &&
	    (starts_with(below, "value ") || starts_with(below, "counters "));
	const struct format *format = amid_values ? NULL : format_at(line.text);
	const char *join = amid_values ? NULL : find_join(line, format != NULL);

	if (join) {
		line.end = join;
		/* A table's header is known by its whole line. */
		format = format && format->read == read_table ? NULL : format;
	}
	if (starts_with(line.start, END_OF_TEXT)) {
		memset(splitter.open, 0, sizeof splitter.open);
		splitter.above = 0;
	}
	if (format || !goes_with_above(line)) {
		if (format || !splitter.open[line.depth])
			begin_part(format, line);
		splitter.above = splitter.open[line.depth];
	}
	add_line(&splitter.parts[splitter.above - 1], line);
	return line.end;
}

struct part *find_parts(const char *text, size_t *count)
{
	for (splitter = (struct splitter){.line = 1}; *text;) {
		text = take(line_at(text));
		splitter.line += text[-1] == '\n';
	}
	for (*count = 0; *count < splitter.count; ++*count)
		keep(splitter.parts[*count].text);
	return keep(splitter.parts);
}
