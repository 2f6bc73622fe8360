/* From clean text to the reader of each of its parts. */
#include <string.h>

#include "results/read/steps.h"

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
     "or has something before each",
     true},
    {"(^|\n)[#* ]*osgauge( [0-9.]+:|: [^\n]*, [0-9]+ run)", SUMMARY, true},
    {"\\((lower|higher) is better| configurations\n", SUMMARY, false},
    {"(^|\n)[0-9.]+\n[0-9.]+\n[0-9.]+\n",
     "a list of numbers is read only as a file of its own, with # before any other line",
     true},
};

bool is_results_file(void (*reader)(void))
{
	return reader == read_native || reader == read_lmbench;
}

static const char *advice_for(const char *text, bool beside_others)
{
	for (size_t i = 0; i < COUNT(unreadable); i++)
		if ((unreadable[i].beside_others || !beside_others) &&
		    scan(text, unreadable[i].pattern))
			return unreadable[i].advice;
	return NULL;
}

/* Returns whether the reader found any run. */
static bool read_with(void (*reader)(void))
{
	struct results *results = source.results;
	const uint32_t first = source.origin.first_run = results->run_count;

	source.origin.reader = reader;
	forget(false);
	if (attempt(reader))
		return results->run_count > first;
	/* What a mail shows beside its results file need not be readable. */
	if (!source.beside_file || is_results_file(reader) ||
	    (reader == read_table && results->run_count > first))
		refuse_again();
	results_warn(results, kept("%s; passed over", source.error->text));
	for (uint32_t run = first; run < results->run_count; run++)
		run_at(run)->left_out = true;
	return results->run_count > first;
}

/* No line begins a list of numbers or a probe's output, so they may be in any prose. */
static void read_prose(bool beside_others, bool may_be_log)
{
	const struct source start = source;

	if (!strpbrk(source.at, DIGITS))
		return;
	/* Beside other parts, a single number is a version or the like. */
	if (read_with(count_number_lines(source.at) > beside_others
	                  ? read_ministat
	                  : read_lmbench_output))
		return;
	const char *advice = advice_for(start.at, true);

	source.line = start.line + 1;
	if (advice && !(may_be_log && starts_with(advice, "JSON")))
		warn_of("passed over: %s", advice);
}

static void read_part(const struct part *part, size_t with_format)
{
	const bool amid_prose = part->format && part->format->amid_prose;

	source.at = part->text;
	source.line = part->first_line - 1;
	source.origin.line = with_format > (part->format != NULL) ? part->first_line : 0;
	const struct source start = source;

	if (looks_quoted_printable(part->text))
		refuse("this is mail in quoted-printable encoding: " SAVE_AS_TEXT);
	if (part->format)
		read_with(part->format->read);
	if (amid_prose)
		source = start;
	read_prose(with_format, amid_prose);
}

void read_text(const char *text)
{
	uint32_t run = source.results->run_count;
	size_t count, with_format = 0;

	/* Some lines of a page would read well, and others wrongly. */
	if (text[strspn(text, " \t\n")] == '<' && scan(text, "<(html|HTML|pre|PRE)[ >]"))
		refuse(HTML);
	const struct part *parts = find_parts(text, &count);

	for (size_t i = 0; i < count; i++) {
		with_format += parts[i].format != NULL;
		source.beside_file |=
		    parts[i].format && is_results_file(parts[i].format->read);
	}
	for (size_t i = 0; i < count; i++)
		read_part(&parts[i], with_format);
	while (run < source.results->run_count && run_at(run)->left_out)
		run++;
	source.at = text;
	source.line = source.origin.line = 0;
	if (run < source.results->run_count)
		return;
	const char *advice = advice_for(text, false);

	if (!text[strspn(text, " \t\n")])
		refuse("the file is empty");
	refuse("%s", advice ? advice
	                    : "neither a results file nor a table with the columns "
	                      "label, metric, unit, better and value");
}
