/*
 * Go's benchmark text (golang.org/design/14313-benchmark-format), from "go test -bench"
 * or from our own export. go test prints a name, runs the benchmark, and only then prints
 * its figures, so whatever the benchmark prints or dies of stands between the two.
 */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "results/formats/go_runs.h"

struct reader {
	struct source *source;
	struct go_runs runs;
	char running[MAX_NAME + 2]; /* the benchmark that was named last */
	bool awaited;               /* its name stood where its figures belong */
	bool verbose;    /* as with -v, so a "key: value" line is a benchmark's log */
	bool failed;     /* something in this package */
	char crash[200]; /* what the program said as it died */
	struct short_text cpus; /* "-8", which ended the last name */
};

/* Whether the line goes on with a count of iterations, and then only "VALUE UNIT" pairs.
 */
static bool are_figures(const char *at)
{
	size_t fields = 0;

	for (; *(at += strspn(at, " \t")) && *at != '\n'; fields++) {
		const size_t length = strcspn(at, " \t\n");
		char *end;

		strtod(at, &end);
		if (fields ? (end == at + length) != fields % 2
		           : strspn(at, DIGITS) != length)
			return false;
		at += length;
	}
	return fields > 1 && fields % 2;
}

static bool is_result(const char *line)
{
	return starts_with(line, GO_PREFIX) && are_figures(line + strcspn(line, " \t\n"));
}

static bool is_parted_result(const char *line)
{
	return starts_with(line + strspn(line, DIGITS ". \t"), "ns/op") &&
	       are_figures(line);
}

/* The name in "pkg: NAME", or in the "ok NAME 0.1s" or "FAIL NAME" that ends its output.
 */
static bool names_package(const char *line, char name[MAX_NAME + 1])
{
	char start[MAX_NAME + 32] = "", word[8], time[2];

	if (!strchr("poF", *line))
		return false;
	append(start, sizeof start, "%.*s", (int)strcspn(line, "\n"), line);
	const int words = sscanf(start, "%7s %255s %1[0-9([]", word, name, time);

	return words == 2 ? !strcmp(word, "pkg:")
	                  : words == 3 && matches_any(word, "ok FAIL");
}

bool begins_go(const char *line)
{
	char name[MAX_NAME + 1];

	return starts_with(line, "goos: ") || is_result(line) || is_parted_result(line) ||
	       starts_with(line, "# better=") ||
	       (starts_with(line, "Unit ") &&
	        starts_with(line + 5 + strcspn(line + 5, " \n"), " better=")) ||
	       starts_with(line, "--- FAIL: " GO_PREFIX) ||
	       (*line != 'p' && names_package(line, name));
}

static bool begins_output(const char *line)
{
	return starts_with(line, "goos: ") || starts_with(line, "label: ") ||
	       starts_with(line, "# label: ");
}

/* Without a "pkg:" line above its benchmarks, a package is named only below them. */
static void find_package(struct reader *reader, const char *text)
{
	char name[MAX_NAME + 1];

	while (*text && !names_package(text, name))
		text = line_after(text);
	reader->runs.settings.package =
	    *text ? results_keep(reader->source->results, name) : NULL;
}

static bool read_figures(struct reader *reader, char *line)
{
	const char *iterations = take_word(&line);
	char name[MAX_NAME + 2];

	/* Under -v, a benchmark that panics has such a line, and is still awaited. */
	if (!strcmp(iterations, "0"))
		return true;
	const uint32_t run = go_find_run(&reader->runs, reader->running);
	uint64_t *identity = &reader->source->results->runs[run].identity;

	*identity = mix_text(*identity, iterations, strlen(iterations));
	reader->awaited = false;
	*reader->crash = 0;
	for (const char *number = take_word(&line); *number; number = take_word(&line)) {
		char *unit = take_word(&line);
		const struct value value = {.number = strtod(number, NULL)};

		go_name_metric(&reader->runs, name, reader->running, unit);
		const enum better better = go_direction(&reader->runs, name, unit);

		if (reader->runs.exported)
			go_unescape(unit);
		if (!add_measurement(
		        reader->source, run, name, strcmp(unit, "ns/op") ? unit : "ns",
		        better,
		        isfinite(value.number) ? value : (struct value){.number = NAN}))
			return false;
	}
	return true;
}

static void set_running(struct reader *reader, const char *name, const char *ends)
{
	snprintf(reader->running, sizeof reader->running, "%.*s",
	         (int)strcspn(name, ends), name);
	if (matches_any(reader->running, "*-[0-9] *-[0-9][0-9] *-[0-9][0-9][0-9]"))
		snprintf(reader->cpus.s, sizeof reader->cpus.s, "%s",
		         strrchr(reader->running, '-'));
}

static void add_remark(struct reader *reader, enum remark_kind kind, const char *text)
{
	const char *dash = strrchr(reader->running, '-');
	char name[MAX_NAME + 2];

	/* Only a name that has figures is sure to have its count of CPUs. */
	if (*reader->running && (!dash || strcmp(dash, reader->cpus.s) != 0))
		append(reader->running, sizeof reader->running, "%s", reader->cpus.s);
	const uint32_t run = go_find_run(&reader->runs, reader->running);

	go_name_metric(&reader->runs, name, *reader->running ? reader->running : GO_TEST,
	               "ns/op");
	results_add_remark(reader->source->results,
	                   (struct remark){kind, run, name, text});
	reader->failed |= kind == REMARK_FAIL;
	reader->awaited = false;
	*reader->crash = *reader->running = 0;
}

static void end_benchmark(struct reader *reader)
{
	if (*reader->crash || reader->awaited)
		add_remark(reader, REMARK_FAIL,
		           *reader->crash ? reader->crash : "no figures follow its name");
}

/* Puts back what a mailer wrapped off a benchmark's line: numbers, and units like B/op.
 */
static void rejoin(struct source *source, char line[MAX_LINE + 1])
{
	char more[MAX_LINE + 1];

	for (struct source next = *source; *next.at && strlen(line) < MAX_LINE;
	     *source = next) {
		take_line(&next, more);
		if (!matches_any(more + strspn(more, DIGITS ". "),
		                 "ns/op* B/op* allocs/op* MB/s*"))
			return;
		append(line, MAX_LINE + 1, " %s", more);
	}
}

/* The figures at the end of a line that a log may have begun, or NULL. */
static char *find_figures(char *line)
{
	const char *unit = strstr(line, "/op");

	for (char *at = line; unit && at < unit; at++)
		if (isdigit(*at & 0xff) && are_figures(at))
			return at;
	return NULL;
}

/* Where the line names a benchmark, as go test does and prose does not; or NULL. A log
 * with no line ending may come first. */
static const char *find_name(const char *line)
{
	const char *name = line;

	while (*(name += strcspn(name, "B\n")) == 'B' && !starts_with(name, GO_PREFIX))
		name++;
	if (*name != 'B')
		return NULL;
	const char *gap = name + strcspn(name, " \t\n"), *next = gap + strspn(gap, " ");
	const bool first = name == line + strspn(line, " \t") &&
	                   gap > name + strlen(GO_PREFIX) &&
	                   !islower(name[strlen(GO_PREFIX)] & 0xff);

	return are_figures(gap) || *next == '\t' ||
	               (first && (next != gap + 1 || isdigit(*next & 0xff)))
	           ? name
	           : NULL;
}

/* If the name is followed by a log, only that is left in the line. */
static bool read_benchmark(struct reader *reader, char line[MAX_LINE + 1], bool has_tab)
{
	char *rest = line + strcspn(line, " ");

	/* A program that goes on to another benchmark has not crashed. */
	*reader->crash = 0;
	end_benchmark(reader);
	set_running(reader, line + strlen(GO_PREFIX), " ");
	/* Export counts to 1, and has no tabs. */
	reader->runs.exported =
	    reader->runs.settings.label && !has_tab && starts_with(rest, " 1 ");
	rejoin(reader->source, line);
	reader->verbose |= !*rest;
	reader->awaited = *rest;
	if (are_figures(rest))
		return read_figures(reader, rest);
	if (!find_figures(rest) && starts_with(rest + strspn(rest, DIGITS ". "), "ns/op"))
		return refuse(reader->source,
		              "these are not numbers with units: was the line "
		              "cut, or wrapped by a mailer?");
	memmove(line, rest, strlen(rest) + 1);
	return true;
}

/* What go test says of a benchmark that fails. Returns whether the line was such. */
static bool read_failure(struct reader *reader, const char *line)
{
	const char *failed = strstr(line, "--- FAIL: " GO_PREFIX),
	           *skipped = strstr(line, "--- SKIP: " GO_PREFIX);
	const char *crash = strstr(line, "panic: "), *frame = strstr(line, "." GO_PREFIX);

	crash = crash ? crash : strstr(line, "fatal error: ");
	if (failed || skipped) {
		set_running(reader,
		            strstr(failed ? failed : skipped, GO_PREFIX) +
		                strlen(GO_PREFIX),
		            " ");
		add_remark(reader, failed ? REMARK_FAIL : REMARK_SKIP,
		           failed ? "go test says that it failed" : "go test skipped it");
	} else if (crash && !*reader->crash) {
		append(reader->crash, sizeof reader->crash, "%s", crash);
		if (!reader->awaited && !reader->verbose)
			*reader->running = 0;
	} else if (frame && *reader->crash && !*reader->running) {
		set_running(reader, frame + strlen("." GO_PREFIX), ".( ");
	}
	return failed || skipped || crash;
}

/* The line is "ok ..." or "FAIL ...". */
static void end_package(struct reader *reader, const char *line)
{
	end_benchmark(reader);
	*reader->running = 0;
	/* What does not build was not tested. A bisection must skip it, not blame it. */
	if (*line == 'F' && !reader->failed)
		add_remark(reader, strstr(line, " failed]") ? REMARK_SKIP : REMARK_FAIL,
		           line);
	reader->failed = reader->verbose = false;
	find_package(reader, reader->source->at);
}

static bool read_line(struct reader *reader)
{
	const char *name = find_name(reader->source->at);
	char line[MAX_LINE + 1], package[MAX_NAME + 1], *rest = line;

	if (name)
		reader->source->at = name;
	take_line(reader->source, line);
	if (name && !read_benchmark(reader, line, name[strcspn(name, "\t\n")] == '\t'))
		return false;
	if (name && starts_with(line, GO_PREFIX))
		return true;
	if (reader->awaited && find_figures(line))
		return read_figures(reader, find_figures(line));
	if (read_failure(reader, line))
		return true;
	if (!reader->verbose && is_parted_result(line))
		warn_of(reader->source,
		        "passed over figures that follow no benchmark's name");
	else if (names_package(line, package) && *line == 'p')
		reader->runs.settings.package =
		    results_keep(reader->source->results, package);
	else if (names_package(line, package))
		end_package(reader, line);
	else if (starts_with(line, "exit status "))
		end_benchmark(reader);
	else if (starts_with(line, "PASS"))
		*reader->crash = 0;
	else if (starts_with(line, "# better="))
		*map_at(&reader->runs.numbers, "%s", line) = true;
	else if (!starts_with(line, "Unit "))
		go_read_setting(&reader->runs, line, reader->awaited || reader->verbose);
	else if (take_word(&rest))
		for (const char *unit = take_word(&rest); *rest;)
			*map_at(&reader->runs.numbers, "%s %s", take_word(&rest), unit) =
			    true;
	return true;
}

bool read_go(struct source *source)
{
	struct reader reader = {source, .runs.source = source};
	bool good = true;

	find_package(&reader, source->at);
	while (good && *source->at) {
		if (begins_output(source->at) && *reader.running)
			end_benchmark(&reader);
		if (begins_output(source->at) && skip_copy(source, begins_output))
			continue;
		/* Go's own output may follow an export. */
		if (reader.runs.exported && starts_with(source->at, "goos: ")) {
			reader.runs.settings.label = NULL;
			reader.runs.settings.env_count = reader.runs.config = 0;
			reader.runs.exported = false;
		}
		good = read_line(&reader);
	}
	end_benchmark(&reader);
	free(reader.runs.settings.env);
	map_free(&reader.runs.numbers);
	return good;
}
