/* lmbench's raw results file: figures and titled series, with errors mixed in. */
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/lmbench/lmbench.h"

#define LONGEST_RESULT 512 /* bytes in a line; longer ones are noise */

static struct reader {
	struct lmbench_run run;
	struct lmbench_point series; /* its line is NULL outside a series */
	struct lmbench_point curves; /* the title above the "stride= lines */
	struct lmbench_point last;   /* its line is NULL before the first figure */
	size_t points, decimals;     /* of the series, and of its last figure */
	uint32_t peers;
	bool bare; /* a probe's output, with no header */
} reader;

static uint32_t peer_number(const char *host)
{
	uint32_t *number = tally("%s", host);

	if (!*number && !matches_any(host, "localhost localhost.* 127.*.*.* ::1"))
		*number = ++reader.peers;
	return *number;
}

/* Without a unit, looks among the titles. */
static struct lmbench_point look_up(const char *text, const char *unit)
{
	const uint64_t first_number = strtoul(text + strcspn(text, DIGITS), NULL, 10);

	for (const struct lmbench_line *line = lmbench_lines; line->name; line++) {
		if (!line->text || *line->text != *text ||
		    (unit ? line->shape || strcmp(unit, line->unit) : !line->shape) ||
		    fnmatch(line->text, text, 0))
			continue;
		if (!line->two_parties || !strstr(line->text, " *"))
			return (struct lmbench_point){line, .count = first_number};
		const char *host = text + strlen(line->text) - 1;

		if (*host && !strchr(host, ' '))
			return (struct lmbench_point){line, .peer = peer_number(host)};
	}
	return (struct lmbench_point){0};
}

static void add(struct lmbench_point point, double number)
{
	if (reader.bare && !reader.last.line)
		reader.run.index = add_run(NULL);
	add_lmbench_figure(&reader.run, reader.last = point, number);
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

	if (!parse_decimal(text, &size) || (size *= unit) < 1 || size > 1e15)
		return false;
	*bytes = (uint64_t)round(size);
	for (int shift = 0; shift <= 50; shift++) {
		const double steps = round(ldexp(size, -shift));

		if (steps >= 1 && steps <= 16 &&
		    fabs(ldexp(steps, shift) - size) <= slack)
			*bytes = (uint64_t)steps << shift;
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

/* Each of these three returns whether the line was of its kind. */

static bool read_point(struct words words)
{
	struct lmbench_point point = reader.series;
	const bool files = point.line->shape == BY_FILES;
	const bool has_unit = words.count == 3 && !strcmp(words.at[2], point.line->unit);
	double number, deletions = 0;

	if (words.count - has_unit != (files ? 4 : 2) ||
	    !parse_place(point.line->shape, words.at[0], &point.along) ||
	    !parse_lmbench_figure(words.at[1 + files], &number) ||
	    (files && !parse_lmbench_figure(words.at[3], &deletions)))
		return false;
	const size_t decimals = decimals_of(words.at[1 + files]);

	if (source.cut && !has_unit && (!decimals || decimals != reader.decimals))
		return false;
	/* A series only rises: this one's title was lost. */
	if (reader.points++ && point.along < reader.series.along) {
		reader.series.line = NULL;
		return false;
	}
	reader.series = point;
	reader.decimals = decimals;
	add(point, number);
	point.line = &lmbench_deletions;
	if (files)
		add(point, deletions);
	return true;
}

static bool read_title(const char *line)
{
	const char *text = line + (*line == '"');
	struct lmbench_point title = look_up(text, NULL);

	if (starts_with(text, "stride=") &&
	    parse_count(text + strlen("stride="), &title.count)) {
		/* Strides rise too, so that random loads never pass for strided ones. */
		if (title.count <= reader.curves.count)
			reader.curves.line = NULL;
		reader.curves.count = title.count;
		title.line = !reader.curves.line && reader.bare ? &lmbench_untitled_loads
		                                                : reader.curves.line;
	} else if (title.line && title.line->shape == BY_STRIDE) {
		reader.curves = title;
		reader.series.line = NULL;
		return true;
	} else if (!title.line && *line != '"') {
		return false;
	}
	reader.series = title;
	reader.points = reader.decimals = 0;
	return title.line != NULL;
}

/* "Pipe latency: 4.1 microseconds". A figure with no unit after it may have been cut. */
static bool read_figure(struct words words)
{
	const char *unit = "";
	double number;

	if (source.cut || !parse_lmbench_figure(words.at[words.count - 1], &number))
		unit = words.at[--words.count];
	if (words.count < 2 || !parse_lmbench_figure(words.at[--words.count], &number))
		return false;
	char *text = join_words(&words, " ");

	cut_ending(text, ":");
	const struct lmbench_point point = look_up(text, unit);

	if (!point.line)
		return false;
	reader.series.line = NULL;
	add(point, number);
	return true;
}

/* Whether the line is a result, or may stand among results without being noise. */
static bool read_line(const char *line)
{
	if (!*line && reader.points)
		reader.series.line = NULL;
	if (!*line || *line == '[' || starts_with(line, "$ ")) /* a shell's prompt */
		return true;
	return strlen(line) <= LONGEST_RESULT &&
	       ((reader.series.line && read_point(split_words(line, " "))) ||
	        read_title(line) || read_figure(split_words(line, " ")));
}

/* Returns whether the closing date came. */
static bool read_lines(void)
{
	const size_t values = source.results->value_count, mark = lasting_mark();
	size_t noise = 0;
	bool dated = false;

	while (*source.at && !dated) {
		const char *line = trim(take_line());

		/* Two lines of the header in one: "[MB: 512] [MHZ: 2000]". */
		if (!reader.bare && strstr(line, "] [") &&
		    scan(line, "^\\[.*] \\[[A-Z_]+:"))
			refuse(REFLOWED);
		dated = !reader.bare && reader.last.line && *line == '[' &&
		        is_lmbench_date(line);
		noise += !read_line(line);
		free_lasting_since(mark);
	}
	if (reader.bare && !reader.last.line)
		return false;
	source.line = 0;
	if (source.results->value_count == values)
		refuse("lmbench's output holds no usable figure");
	/* Amid the prose around a results file, such lines are most likely taken from it.
	 */
	if (noise && reader.bare && source.beside_file)
		refuse("there are figures of lmbench's amid other text");
	if (noise)
		warn_of("passed over %zu line%s with no known result", noise,
		        noise == 1 ? "" : "s");
	return dated;
}

bool begins_lmbench(const char *line)
{
	return starts_with(line, "[lmbench") &&
	       starts_with(line + strcspn(line, " \n"), " results for");
}

void read_lmbench(void)
{
	const char *header = source.at;
	double mhz;

	reader = (struct reader){.run = add_run_of_header(header)};
	/* Without the hardware part, a certain switch comes last, and no date follows. */
	const bool whole =
	    read_lines() ||
	    (!strcmp(lmbench_setting(header, "BENCHMARK_HARDWARE"), "NO") &&
	     reader.last.line->shape == BY_PROCS && reader.last.count == 64 &&
	     reader.last.along == 96);

	if (parse_lmbench_figure(up_to(lmbench_setting(header, "MHZ"), " "), &mhz))
		add((struct lmbench_point){.line = &lmbench_clock}, mhz);
	run_at(reader.run.index)->partial = !whole;
	if (!whole)
		warn_of("cut off before lmbench's closing date; using what it holds");
}

void read_lmbench_output(void)
{
	reader = (struct reader){.run.version = "", .bare = true};
	read_lines();
	if (reader.last.line)
		describe_lmbench_run(&reader.run, "", 0);
}
