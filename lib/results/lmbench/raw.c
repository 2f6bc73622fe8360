/* lmbench's raw results file: figures and titled series, with errors mixed in. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "results/lmbench/run.h"

#define MAX_WORDS 4
#define LONGEST_RESULT 512 /* bytes in a line; longer ones are noise */

struct reader {
	struct lmbench_run run;
	struct dictionary peers;
	struct lmbench_point series; /* its line is NULL outside a series */
	struct lmbench_point curves; /* the title above the "stride= lines */
	size_t points, decimals;     /* of the series, and of its last figure */
	size_t noise;
	bool has_figures, ended, dated; /* dated: its closing date has come */
	bool bare;                      /* a probe's output, with no header */
	bool cut;                       /* the line has no ending */
	bool good;
};

struct match {
	uint64_t count;
	const char *host; /* runs to the end of the text */
};

static bool matches(const char *pattern, const char *text, struct match *match)
{
	for (; *pattern; pattern++) {
		const size_t digits = strspn(text, DIGITS);

		if (*pattern == '@') {
			match->host = text;
			return *text && !strchr(text, ' ');
		}
		if (*pattern == '*') {
			const size_t length = strlen(text), tail = strlen(pattern + 1);

			return length >= tail &&
			       !strcmp(text + length - tail, pattern + 1);
		}
		if (*pattern == '#' && digits && digits < 10) {
			match->count = strtoul(text, NULL, 10);
			text += digits;
		} else if (*pattern == '#' || *pattern != *text++) {
			return false;
		}
	}
	return !*text;
}

/* Without a unit, looks among the titles. The point's line is NULL if none fits. */
static struct lmbench_point look_up(struct reader *reader, const char *text,
                                    const char *unit)
{
	for (size_t i = 0; i < lmbench_line_count; i++) {
		const struct lmbench_line *line = &lmbench_lines[i];
		struct match match = {0};

		if (!line->text || (line->shape == ONE_FIGURE) != (unit != NULL) ||
		    (unit && strcmp(unit, line->unit) != 0) ||
		    !matches(line->text, text, &match))
			continue;
		const bool remote =
		    match.host &&
		    !matches_any(match.host, "localhost localhost.* 127.*.*.* ::1");

		return (struct lmbench_point){
		    line, match.count,
		    .peer = remote ? dictionary_add(&reader->peers, match.host) + 1 : 0};
	}
	return (struct lmbench_point){0};
}

/* What printf makes of a division by zero reads as 0. */
static bool parse_figure(const char *text, double *number)
{
	*number = 0;
	return parse_decimal(text, number) ||
	       matches_any(text + (*text == '-'), "[Ii]nf Infinity INF nan NaN* NAN");
}

static void add(struct reader *reader, struct lmbench_point point, double number)
{
	if (reader->bare && !reader->has_figures)
		reader->run.index = add_run(reader->run.source, NULL);
	reader->good = reader->good && lmbench_add_figure(&reader->run, point, number);
	reader->has_figures = true;
	/* Without the hardware part, this is the last figure, and no date follows. */
	reader->ended = reader->run.header.os_only && point.line->shape == BY_PROCS &&
	                point.count == 64 && point.along == 96;
}

static size_t decimals_of(const char *number)
{
	const char *point = strchr(number, '.');

	return point ? strspn(point + 1, DIGITS) : 0;
}

/* The roundest binary size that prints as this number, or else just what it says. */
static bool parse_rounded_size(const char *text, double unit, uint64_t *bytes)
{
	const double slack = 0.501 * unit * pow(10, -(double)decimals_of(text));
	double size;

	if (!parse_decimal(text, &size) || size * unit < 1 || size * unit > 1e15)
		return false;
	size *= unit;
	*bytes = (uint64_t)round(size);
	for (int shift = 50; shift >= 0; shift--) {
		const double steps = round(ldexp(size, -shift));

		if (steps >= 1 && steps <= 16 &&
		    fabs(ldexp(steps, shift) - size) <= slack) {
			*bytes = (uint64_t)steps << shift;
			break;
		}
	}
	return true;
}

static bool parse_place(enum shape shape, const char *text, uint64_t *along)
{
	if (shape == BY_PROCS)
		return parse_count(text, along) && *along;
	if (shape == BY_FILES)
		return parse_size(text, 1, along);
	return parse_rounded_size(text, shape == BY_MB ? 1e6 : 0x1p20, along);
}

static bool read_point(struct reader *reader, const char *line)
{
	struct lmbench_point point = reader->series;
	char words[MAX_WORDS + 1][32];
	const int count = sscanf(line, "%31s %31s %31s %31s %31s", words[0], words[1],
	                         words[2], words[3], words[4]);
	const bool files = point.line->shape == BY_FILES;
	const bool has_unit = count == 3 && !strcmp(words[2], point.line->unit);
	const char *figure = words[files ? 2 : 1];
	double number, deletions = 0;

	if (count - has_unit != (files ? 4 : 2) ||
	    !parse_place(point.line->shape, words[0], &point.along) ||
	    !parse_figure(figure, &number) ||
	    (files && !parse_figure(words[3], &deletions)))
		return false;
	/* Half a line may hold half a number. */
	if (reader->cut && !has_unit &&
	    (!reader->decimals || decimals_of(figure) != reader->decimals))
		return false;
	/* A series only rises: this one's title was lost. */
	if (reader->points++ && point.along < reader->series.along) {
		reader->series.line = NULL;
		return false;
	}
	reader->series = point;
	reader->decimals = decimals_of(figure);
	add(reader, point, number);
	if (files) {
		point.line = &lmbench_deletions;
		add(reader, point, deletions);
	}
	return true;
}

static bool read_title(struct reader *reader, const char *line)
{
	const char *text = line + (*line == '"');
	struct lmbench_point title = look_up(reader, text, NULL);
	struct match stride = {0};

	if (matches("stride=#", text, &stride)) {
		/* Strides rise too, so that random loads never pass for strided ones. */
		if (stride.count <= reader->curves.count)
			reader->curves.line = NULL;
		reader->curves.count = stride.count;
		title = reader->curves;
		if (!title.line && reader->bare)
			title.line = &lmbench_untitled_loads;
	} else if (title.line && title.line->shape == BY_STRIDE) {
		reader->curves = title;
		reader->series.line = NULL;
		return true;
	} else if (!title.line && *line != '"') {
		return false;
	}
	reader->series = title;
	reader->points = reader->decimals = 0;
	return title.line != NULL;
}

/* Takes the last word off the text. */
static const char *last_word(char *text)
{
	char *blank = strrchr(text, ' ');

	if (!blank)
		return "";
	*blank = 0;
	trim(text);
	return blank + 1;
}

/* "Pipe latency: 4.1 microseconds". The point's line is NULL for any other line. */
static struct lmbench_point split_figure(struct reader *reader, char *line,
                                         double *number)
{
	const char *unit = last_word(line);

	if (!reader->cut && parse_figure(unit, number))
		unit = "";
	else if (!parse_figure(last_word(line), number))
		return (struct lmbench_point){0};
	const size_t length = strlen(line);

	if (length && line[length - 1] == ':')
		line[length - 1] = 0;
	return look_up(reader, line, unit);
}

static bool read_figure(struct reader *reader, char *line)
{
	double number;
	const struct lmbench_point point = split_figure(reader, line, &number);

	if (!point.line)
		return false;
	reader->series.line = NULL;
	add(reader, point, number);
	return true;
}

/* Two lines of the header in one: "[MB: 512] [MHZ: 2000]". */
static bool is_reflowed(const char *line)
{
	const char *second = strstr(line, "] [");
	const size_t key = second ? strspn(second + 3, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") : 0;

	return key && second[3 + key] == ':';
}

static void read_line(struct reader *reader, char *line)
{
	if (*line == '[' && !reader->bare && is_reflowed(line))
		reader->good = refuse(reader->run.source, REFLOWED);
	else if (!reader->bare && begins_lmbench(line))
		lmbench_begin_header(&reader->run.header, line);
	else if (!reader->bare && *line == '[' && !reader->has_figures)
		lmbench_read_header(&reader->run.header, line);
	else if (*line == '[')
		reader->dated = !reader->bare && lmbench_is_date(line);
	else if (!*line && reader->points)
		reader->series.line = NULL;
	else if (*line && !starts_with(line, "$ ")) /* a shell's prompt */
		reader->noise += strlen(line) > LONGEST_RESULT ||
		                 !((reader->series.line && read_point(reader, line)) ||
		                   read_title(reader, line) || read_figure(reader, line));
}

static bool read_lines(struct reader *reader)
{
	struct source *source = reader->run.source;
	const size_t values_before = source->results->value_count;
	char line[MAX_LINE + 1];
	double mhz;

	while (reader->good && *source->at && !reader->dated) {
		reader->cut = !take_line(source, line);
		read_line(reader, trim(line));
	}
	dictionary_free(&reader->peers);
	if (!reader->good || (reader->bare && !reader->has_figures))
		return reader->good;
	struct source whole = *source;
	const bool partial = !reader->dated && !reader->ended && !reader->bare;

	whole.line = 0;
	if (source->results->value_count == values_before)
		return refuse(&whole, "lmbench's output holds no usable figure");
	if (parse_figure(reader->run.header.mhz.s, &mhz))
		add(reader, (struct lmbench_point){.line = &lmbench_clock}, mhz);
	lmbench_describe_run(&reader->run);
	source->results->runs[reader->run.index].partial = partial;
	if (reader->noise)
		warn_of(&whole, "passed over %zu line%s with no known result",
		        reader->noise, reader->noise == 1 ? "" : "s");
	if (partial)
		warn_of(&whole,
		        "cut off before lmbench's closing date; using what it holds");
	return reader->good;
}

bool begins_lmbench(const char *line)
{
	return starts_with(line, "[lmbench") &&
	       starts_with(line + strcspn(line, " \n"), " results for");
}

bool read_lmbench(struct source *source)
{
	/* lmbench names its files after the host. */
	const uint32_t run = results_add_run(source->results, "lmbench", "lmbench");

	return read_lines(&(struct reader){.run = {source, .index = run}, .good = true});
}

bool read_lmbench_output(struct source *source)
{
	return read_lines(
	    &(struct reader){.run.source = source, .bare = true, .good = true});
}
