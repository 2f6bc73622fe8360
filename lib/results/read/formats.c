#include "results/read/formats.h"

#include <stdlib.h>
#include <string.h>

#include "results/read/mime.h"
#include "results/read/parts.h"

static const struct format formats[] = {
    {begins_native, .read = read_native},
    {begins_lmbench, .read = read_lmbench},
    {begins_comparison, read_comparison, .indented = true},
    {begins_summary, read_summary, .indented = true},
    {begins_lmbench_tables, read_lmbench_tables, .continues = true, .amid_prose = true},
    {begins_go, read_go, .continues = true, .amid_prose = true},
    {begins_ministat, .read = read_ministat},
    {begins_table, read_table, .continues = true},
    {0}};

#define HTML                                                                             \
	"this is HTML: save the message as plain text; list archives link to it as "     \
	"\"raw\""
#define JSON(tool)                                                                       \
	"JSON from " tool                                                                \
	" is not read: turn it into the plain table, with the columns "                  \
	"label, metric, unit, better and value"
#define IN_JSON "^[[ \t\n]*\\{.*"
#define SUMMARY                                                                          \
	"this summary table is cut or wrapped, or is --classic, Markdown or a trend: "   \
	"give a whole plain summary, or the results file (NAME.txt)"

/* What text that no reader takes may be. The first pattern that matches says. */
static const struct {
	const char *pattern, *advice;
	bool beside_others; /* it deserves a warning even if the file has other results */
} unreadable[] = {
    {IN_JSON "\"fio version\"", JSON("fio"), true},
    {IN_JSON "\"primaryMetric\"", JSON("JMH"), true},
    {IN_JSON "\"machine_info\"", JSON("pytest-benchmark"), true},
    {IN_JSON "\"(cpu_time|mhz_per_cpu)\"", JSON("Google Benchmark"), true},
    {IN_JSON "\"HostEnvironmentInfo\"", JSON("BenchmarkDotNet"), true},
    {IN_JSON "\"test_start\"", JSON("iperf3"), true},
    {IN_JSON "\"(point_estimate|benchmark-complete)\"", JSON("Criterion"), true},
    {IN_JSON "\"perf_version\"", JSON("pyperf"), true},
    {IN_JSON "\"counter-value\"", JSON("perf stat"), true},
    {IN_JSON "\"Action\"", JSON("go test"), true},
    {IN_JSON "\"(exit_codes|times)\"", JSON("hyperfine"), true},
    {IN_JSON "\"better\"", JSON("osgauge export"), true},
    {"^[[ \t\n]*\\{[ \t\n]*\"", JSON("another tool"), true},
    {"(^|\n)Content-[Tt]ype: *application/",
     "this mail holds no results as text: save its attachment, and unpack it", false},
    {"(^|\n)Content-[Tt]ype: *text/html|<(br|div|table)[ />]|&gt;", HTML, false},
    {"value [0-9]+ [^ /\n]+/",
     "this text has lines of a results file, but not its first, \"osgauge-results 1\", "
     "or has "
     "something before each",
     true},
    {"(^|\n)[#* ]*osgauge( [0-9.]+:|: [^\n]*, [0-9]+ run)", SUMMARY, true},
    {"\\((lower|higher) is better| configurations\n", SUMMARY, false},
    {"(^|\n)[0-9.]+\n[0-9.]+\n[0-9.]+\n",
     "a list of numbers is read only as a file of its own, with # before any other line",
     true},
};

struct reading {
	struct origins *origins;
	size_t formats; /* how many parts have one */
	bool has_file;  /* of results, ours or lmbench's */
};

static const char *advice_for(const char *text, bool beside_others)
{
	for (size_t i = 0; i < COUNT(unreadable); i++)
		if ((unreadable[i].beside_others || !beside_others) &&
		    scan(text, unreadable[i].pattern, NULL))
			return unreadable[i].advice;
	return NULL;
}

static bool check_not_encoded(struct source *source)
{
	return !looks_quoted_printable(source->at) ||
	       refuse(source, "this is mail in quoted-printable encoding: " SAVE_AS_TEXT);
}

static bool read_with(struct source *source, bool (*read)(struct source *),
                      const struct reading *reading)
{
	struct results *results = source->results;
	struct origin origin = {source->file, source->part_line, reading->origins->files,
	                        read, .first_run = results->run_count};
	const size_t warnings = results->warning_count;
	bool good =
	    (read == read_lmbench_output || check_not_encoded(source)) && read(source);

	origin.end_run = results->run_count;
	/* Amid the prose around a results file, such lines are most likely taken from it.
	 */
	if (read == read_lmbench_output && reading->has_file &&
	    results->warning_count > warnings) {
		results->warning_count = warnings;
		good = refuse(source, "there are figures of lmbench's amid other text");
	}
	/* What a mail shows beside its results file need not be readable. */
	origin.left_out = !good && reading->has_file && !is_results_file(read) &&
	                  (read != read_table || origin.end_run == origin.first_run);
	if (origin.left_out) {
		append(source->error->text, sizeof source->error->text, "; passed over");
		*PUSH(results->warnings, results->warning_count) =
		    results_keep(results, source->error->text);
	}
	if (origin.end_run > origin.first_run)
		*PUSH(reading->origins->at, reading->origins->count) = origin;
	return good || origin.left_out;
}

/* No line begins a list of numbers or a probe's output, so they may be in any prose. */
static bool read_prose(struct source source, const struct reading *reading, bool was_read)
{
	struct source whole = source;
	const uint32_t runs = source.results->run_count;

	if (!strpbrk(source.at, DIGITS))
		return true;
	/* Beside other parts, a single number is a version or the like. */
	if (count_number_lines(source.at) > (reading->formats > 0))
		return read_with(&source, read_ministat, reading);
	if (!read_with(&source, read_lmbench_output, reading))
		return false;
	const char *advice = advice_for(whole.at, true);

	whole.line++;
	/* A program's log amid its figures may well be JSON. */
	if (advice && source.results->run_count == runs &&
	    !(was_read && starts_with(advice, "JSON")))
		warn_of(&whole, "passed over: %s", advice);
	return true;
}

static bool read_part(struct source source, const struct part *part,
                      const struct reading *reading)
{
	const bool amid_prose = part->format && part->format->amid_prose;

	source.at = part->text;
	source.line = part->first_line - 1;
	source.part_line =
	    reading->formats > (part->format != NULL) ? part->first_line : 0;
	struct source rest = source;

	if (part->format && !read_with(&rest, part->format->read, reading))
		return false;
	return read_prose(amid_prose ? source : rest, reading, amid_prose);
}

static bool refuse_unknown(struct source *source)
{
	const char *advice = advice_for(source->at, false);

	if (!source->at[strspn(source->at, " \t\n")])
		return refuse(source, "the file is empty");
	if (!check_not_encoded(source))
		return false;
	if (advice)
		return refuse(source, "%s", advice);
	return check_table_header(source) &&
	       refuse(source, "neither a results file nor a table with the columns "
	                      "label, metric, unit, better and value");
}

bool read_text(struct source *source, struct origins *origins)
{
	const uint32_t runs = source->results->run_count;
	struct reading reading = {.origins = origins};
	struct number_map seen = {0};
	size_t count;
	bool good = true;

	/* Some lines of a page would read well, and others wrongly. */
	if (source->at[strspn(source->at, " \t\n")] == '<' &&
	    scan(source->at, "<(html|HTML|pre|PRE)[ >]", NULL))
		return refuse(source, HTML);
	struct part *parts = find_parts(source->at, formats, &count);

	source->seen = &seen;
	origins->files++;
	for (size_t i = 0; i < count; i++) {
		reading.formats += parts[i].format != NULL;
		reading.has_file |=
		    parts[i].format && is_results_file(parts[i].format->read);
	}
	for (size_t i = 0; i < count; i++) {
		good = good && read_part(*source, &parts[i], &reading);
		free(parts[i].text);
	}
	free(parts);
	map_free(&seen);
	source->seen = NULL;
	return good && (source->results->run_count > runs || refuse_unknown(source));
}
