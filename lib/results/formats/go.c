/*
 * Go's benchmark text (golang.org/design/14313-benchmark-format), from "go test -bench"
 * or from our own export. go test prints a name, runs the benchmark, and only then prints
 * its figures, so whatever the benchmark prints or dies of stands between the two.
 */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/formats/readers.h"

#define PREFIX "Benchmark"

static struct reader {
	/* The "key: value" lines in force, and the configurations that they make. */
	struct fact facts[MAX_ENV];
	uint32_t fact_count;
	const char *label, *package;
	const char *first_package;     /* that had a benchmark */
	uint32_t config, config_count; /* 0 until a benchmark needs one */
	uint32_t block;                /* counts the runs of an export */
	uint64_t settings;             /* a checksum of the facts */
	bool exported;
	/* What go test is doing. */
	const char *running; /* the benchmark that was named last, or "" */
	const char *cpus;    /* "-8", which ended the last name */
	const char *crash;   /* what the program said as it died, or NULL */
	bool awaited;        /* a name stood where its figures belong */
	bool verbose;        /* as with -v, so a "key: value" line is a benchmark's log */
	bool failed;         /* something in this package */
} reader;

/* Lines */

/* Whether a count of iterations follows, and then only "VALUE UNIT" pairs. */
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

static bool begins_with_time(const char *line)
{
	return starts_with(line + strspn(line, DIGITS ". \t"), "ns/op");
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

	while (*(name += strcspn(name, "B\n")) == 'B' && !starts_with(name, PREFIX))
		name++;
	if (*name != 'B')
		return NULL;
	const char *gap = name + strcspn(name, " \t\n"), *next = gap + strspn(gap, " ");
	const bool first = name == line + strspn(line, " \t") &&
	                   gap > name + strlen(PREFIX) &&
	                   !islower(name[strlen(PREFIX)] & 0xff);

	return are_figures(gap) || *next == '\t' ||
	               (first && (next != gap + 1 || isdigit(*next & 0xff)))
	           ? name
	           : NULL;
}

/* The name in "pkg: NAME", or in the "ok NAME 0.1s" or "FAIL NAME" below its output. */
static const char *package_in(const char *line)
{
	char **found = starts_with(line, "pkg:") ? scan(line, "^pkg:[ \t]+([^ \t\n]+)")
	               : starts_with(line, "ok") || starts_with(line, "FAIL")
	                   ? scan(line, "^[okFAIL]+[ \t]+([^ \t\n]+)[ \t]+[0-9([]")
	                   : NULL;

	return found ? intern(found[1]) : NULL;
}

bool begins_go(const char *line)
{
	return starts_with(line, "goos: ") || starts_with(line, "# better=") ||
	       starts_with(line, "--- FAIL: " PREFIX) ||
	       (starts_with(line, PREFIX) &&
	        are_figures(line + strcspn(line, " \t\n"))) ||
	       (begins_with_time(line) && are_figures(line)) ||
	       (starts_with(line, "Unit ") && scan(line, "^Unit [^ \n]* better=")) ||
	       (*line != 'p' && package_in(line));
}

static bool begins_output(const char *line)
{
	return starts_with(line, "goos: ") || starts_with(line, "label: ") ||
	       starts_with(line, "# label: ");
}

/* Names and runs */

/* Once a file has two packages, all names need theirs, in the files read so far too. */
static void add_packages_to_names(struct results *results)
{
	results->names_have_packages = true;
	for (size_t k = 0; k < results->value_count; k++) {
		struct value *value = &results->values[k];
		const char *package = run_at(value->run)->package;
		struct metric metric = results->metrics[value->metric];

		if (!package)
			continue;
		value->metric =
		    results_add_metric(results, kept("%s/%s", package, metric.name));
		metric.name = metric.label = results->metrics[value->metric].name;
		results->metrics[value->metric] = metric;
	}
	for (size_t k = 0; k < results->remark_count; k++) {
		struct remark *remark = &results->remarks[k];
		const char *package = run_at(remark->run)->package;

		if (package)
			remark->name = intern(kept("%s/%s", package, remark->name));
	}
}

/* Export writes all but visible ASCII as %XX. */
static char *unescaped(char *text)
{
	for (char *at = text; (at = strchr(at, '%')); at++)
		if (strspn(at + 1, DIGITS "ABCDEF") >= 2) {
			*at = (char)max_u64(strtoul((char[]){at[1], at[2], 0}, NULL, 16),
			                    ' ');
			memmove(at + 1, at + 3, strlen(at + 3) + 1);
		}
	return text;
}

/* Export raises the first letter, and guards a final "-8" with "_". */
static const char *exported_name(const char *benchmark)
{
	char *name = unescaped(kept("%s", benchmark));

	if (matches_any(name, "*-*[0-9]_"))
		name[strlen(name) - 1] = 0;
	if (!isupper(name[1] & 0xff) &&
	    dictionary_find(&source.results->metric_names, name) == NOT_FOUND)
		*name = (char)tolower(*name & 0xff);
	return name;
}

/* The time has the benchmark's name, and B/op adds /stat=B_per_op to it. */
static const char *metric_name(const char *benchmark, const char *unit)
{
	const char *name = *benchmark ? benchmark : PREFIX;

	if (reader.exported)
		return exported_name(name);
	if (source.results->names_have_packages && reader.package)
		name = kept("%s/%s", reader.package, name);
	if (!strcmp(unit, "ns/op"))
		return name;
	const struct words parts = split_words(unit, "/");

	return kept("%s/stat=%s", name, join_words(&parts, "_per_"));
}

/* From export's comment on the metric, or else from a "Unit" line. */
static enum better direction_of(const char *name, const char *unit)
{
	const uint32_t own = *tally("# %s", name), usual = *tally("U %s", unit);

	return own ? own - 1 : usual ? usual - 1 : BETTER_UNSTATED;
}

static uint32_t *repeats(void)
{
	return tally("repeats %u %p %s", reader.config, (const void *)reader.package,
	             reader.running);
}

/* A benchmark's nth line belongs to the nth run. An export's lines are rounds of one. */
static uint32_t find_run(void)
{
	if (!reader.first_package)
		reader.first_package = reader.package;
	if (reader.package && reader.package != reader.first_package &&
	    !source.results->names_have_packages)
		add_packages_to_names(source.results);
	uint32_t *config = tally("settings %p %jx", (const void *)reader.label,
	                         (uintmax_t)reader.settings);

	/* A benchmark that comes again under other settings is no repeat. */
	if (!*config)
		*config =
		    !reader.config || *repeats() ? ++reader.config_count : reader.config;
	reader.config = *config;
	uint32_t *known = tally("run %u %d %u", reader.config, reader.exported,
	                        reader.exported ? reader.block : (*repeats())++);

	if (*known)
		return *known - 1;
	const uint32_t run = add_run(reader.label);

	if (!reader.label && reader.config > 1)
		run_at(run)->label = intern(kept("%s (%u)", file_label(), reader.config));
	run_at(run)->package = reader.exported ? NULL : reader.package;
	for (uint32_t i = 0; i < reader.fact_count; i++)
		set_fact(run, reader.facts[i].key, reader.facts[i].text);
	*known = run + 1;
	return run;
}

/* Settings */

static void set(const char *key, const char *text)
{
	uint32_t i = 0;

	while (i < reader.fact_count && strcmp(reader.facts[i].key, key) != 0)
		i++;
	if (i == MAX_ENV)
		return;
	reader.fact_count += i == reader.fact_count;
	reader.facts[i] = (struct fact){intern(key), intern(text)};
	reader.settings = 0;
	for (i = 0; i < reader.fact_count; i++)
		reader.settings = mix_text(reader.settings, reader.facts[i].text);
}

/* "key: value". An export has its environment in comments, below its label. */
static void read_setting(const char *line)
{
	char **found = scan(line, "^(# )?([a-z][^: ]*):( .*)?$");

	if (!found)
		return;
	const bool comment = *found[1];
	const char *key = found[2], *text = found[3];

	if (!strcmp(key, "label") && *text) {
		reader.label = intern(text);
		reader.fact_count = reader.exported ? 0 : reader.fact_count;
		reader.config = 0;
	} else if (comment ? reader.label != NULL : !strcmp(key, "cpu")) {
		set(key, text);
	} else if (matches_any(key, "goos goarch")) {
		set(!strcmp(key, "goos") ? "os" : "machine", text);
	} else if (!comment && !reader.awaited && !reader.verbose) {
		/* In our own files, these say how runs belong together and were made. */
		const bool ours = matches_any(key, "id pair accel qemu command wrapper");

		set(ours ? kept("go.%s", key) : key, text);
	}
	reader.block += matches_any(key, "label id");
}

/* "Unit UNIT better=lower", or export's "# better=lower METRIC". */
static void read_direction(const char *line)
{
	const enum better better =
	    place_in(better_words, capture(line, " better=([a-z]*)"));

	if (better != BETTER_UNSTATED)
		*tally("%c %s", *line,
		       capture(line, *line == '#' ? "=[a-z]* (.*)" : " ([^ ]+)")) =
		    better + 1;
}

/* Without a "pkg:" line above its benchmarks, a package is named only below them. */
static void find_package(void)
{
	reader.package = NULL;
	for (const char *at = source.at; *at && !reader.package; at = line_after(at))
		reader.package = package_in(at);
}

/* Benchmarks */

static void read_figures(char *line)
{
	const char *iterations = take_word(&line);

	/* Under -v, a benchmark that panics has such a line, and is still awaited. */
	if (!strcmp(iterations, "0"))
		return;
	const uint32_t run = find_run();

	run_at(run)->identity = mix_text(run_at(run)->identity, iterations);
	reader.awaited = false;
	reader.crash = NULL;
	while (*trim(line)) {
		const double number = strtod(take_word(&line), NULL);
		char *unit = take_word(&line);
		const char *name = metric_name(reader.running, unit);
		const enum better better = direction_of(name, unit);

		if (reader.exported)
			unescaped(unit);
		add_measurement(
		    run, name, strcmp(unit, "ns/op") ? unit : "ns", better,
		    (struct value){.number = isfinite(number) ? number : NAN});
	}
}

static void set_running(const char *name, const char *ends)
{
	reader.running = intern(up_to(name + strlen(PREFIX), ends));
	if (matches_any(reader.running, "*-[0-9] *-[0-9][0-9] *-[0-9][0-9][0-9]"))
		reader.cpus = strrchr(reader.running, '-');
}

/* Ends the running benchmark, or else speaks of the whole package. */
static void remark_on_running(enum remark_kind kind, const char *text)
{
	const char *dash = strrchr(reader.running, '-');

	/* Only a name that has figures is sure to have its count of CPUs. */
	if (*reader.running && (!dash || strcmp(dash, reader.cpus) != 0))
		reader.running = kept("%s%s", reader.running, reader.cpus);
	const uint32_t run = find_run();

	add_remark(kind, run,
	           metric_name(*reader.running ? reader.running : GO_TEST, "ns/op"),
	           text);
	reader.failed |= kind == REMARK_FAIL;
	reader.awaited = false;
	reader.crash = NULL;
	reader.running = "";
}

static void end_benchmark(void)
{
	if (reader.crash || reader.awaited)
		remark_on_running(REMARK_FAIL, reader.crash
		                                   ? reader.crash
		                                   : "no figures follow its name");
}

/* Whether a mailer wrapped this off a benchmark's line: numbers, and units like B/op. */
static bool is_wrapped_off(const char *line)
{
	line += strspn(line, DIGITS ". \t");
	return starts_with(line, "ns/op") || starts_with(line, "B/op") ||
	       starts_with(line, "allocs/op") || starts_with(line, "MB/s");
}

/* Returns the log that follows the name in the place of its figures, or "". */
static char *read_benchmark(const char *name)
{
	const bool has_tab = name[strcspn(name, "\t\n")] == '\t';

	source.at = name;
	char *line = kept("%s", take_line());

	while (is_wrapped_off(source.at) && strlen(line) < MAX_NAME * 4)
		line = kept("%s %s", line, take_line());
	char *rest = line + strcspn(line, " ");

	/* A program that goes on to another benchmark has not crashed. */
	reader.crash = NULL;
	end_benchmark();
	set_running(line, " ");
	/* Export counts to 1, and has no tabs. */
	reader.exported = reader.label && !has_tab && starts_with(rest, " 1 ");
	reader.verbose |= !*rest;
	reader.awaited = *rest;
	if (are_figures(rest)) {
		read_figures(rest);
		*rest = 0;
	} else if (!find_figures(rest) && begins_with_time(rest)) {
		refuse("these are not numbers with units: was it cut, or wrapped?");
	}
	return rest;
}

/* What go test says of a benchmark that fails. Returns whether the line was such. */
static bool read_failure(const char *line)
{
	const char *failed = strstr(line, "--- FAIL: " PREFIX),
	           *skipped = strstr(line, "--- SKIP: " PREFIX);
	const char *crash = strstr(line, "panic: "), *frame = strstr(line, "." PREFIX);

	crash = crash ? crash : strstr(line, "fatal error: ");
	if (failed || skipped) {
		set_running(strstr(failed ? failed : skipped, PREFIX), " ");
		remark_on_running(failed ? REMARK_FAIL : REMARK_SKIP,
		                  failed ? "go test says that it failed"
		                         : "go test skipped it");
	} else if (crash && !reader.crash) {
		reader.crash = intern(kept("%.199s", crash));
		if (!reader.awaited && !reader.verbose)
			reader.running = "";
	} else if (frame && reader.crash && !*reader.running) {
		set_running(frame + 1, ".( ");
	}
	return failed || skipped || crash;
}

/* The line is "ok ..." or "FAIL ...". */
static void end_package(const char *line)
{
	end_benchmark();
	reader.running = "";
	/* What does not build was not tested. A bisection must skip it, not blame it. */
	if (*line == 'F' && !reader.failed)
		remark_on_running(strstr(line, " failed]") ? REMARK_SKIP : REMARK_FAIL,
		                  line);
	reader.failed = reader.verbose = false;
	find_package();
}

/* Any line but a benchmark's own. */
static void read_other(char *line)
{
	if (reader.awaited && find_figures(line))
		read_figures(find_figures(line));
	else if (read_failure(line))
		return;
	else if (!reader.verbose && begins_with_time(line) && are_figures(line))
		warn_of("passed over figures that follow no benchmark's name");
	else if (package_in(line) && *line == 'p')
		reader.package = package_in(line);
	else if (package_in(line))
		end_package(line);
	else if (starts_with(line, "exit status "))
		end_benchmark();
	else if (starts_with(line, "PASS"))
		reader.crash = NULL;
	else if (starts_with(line, "# better=") || starts_with(line, "Unit "))
		read_direction(line);
	else if (strchr(line, ':'))
		read_setting(line);
}

void read_go(void)
{
	reader = (struct reader){.running = "", .cpus = ""};
	find_package();
	while (*source.at) {
		if (begins_output(source.at) && *reader.running)
			end_benchmark();
		if (begins_output(source.at) && skip_copy(begins_output))
			continue;
		/* Go's own output may follow an export. */
		if (reader.exported && starts_with(source.at, "goos: ")) {
			reader.label = NULL;
			reader.fact_count = reader.config = 0;
			reader.exported = false;
		}
		const char *name = find_name(source.at);
		const size_t mark = lasting_mark();

		read_other(name ? read_benchmark(name) : take_line());
		free_lasting_since(mark);
	}
	end_benchmark();
}
