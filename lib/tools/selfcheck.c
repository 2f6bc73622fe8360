/*
 * Usage: selfcheck TOP BUILD CONFIG RESULTS selfcheck [KEY=value...]
 * Shows whether the harness can be trusted on this machine.
 */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "probe/checked.h"
#include "probe/scratch.h"
#include "run/process.h"
#include "run/say.h"
#include "run/settings.h"

enum { COLUMN_LOW = 7, COLUMN_HIGH, COLUMNS = 10 };

static struct settings settings;
static char work[PATH_MAX];

/* The figures of tools/planted, whose true values are known. */
static const struct check {
	const char *name, *title, *unit;
	double least, most;
	const char *heading;
} checks[] = {
    /* A batch takes 1 ms or more: a clock must be good to a hundredth of that. */
    {"clock", "the cost of a reading", " ns", 0, 10000, "The clock:"},
    {"clock/stat=step", "its least step", " ns", 0, .most = 10000},
    {"delay", "a planted delay of 100 us", "%", 98, 102,
     "\nMeasured, as a share of what is known:"},
    {"doubling", "twice the work, against twice the time", "%", 97, .most = 103},
    {"faults", "page faults", "%", 98, 102,
     "\nCounted by the kernel, as a share of what the harness claims:"},
    {"switches", "context switches", "%", 98, .most = 102},
    {"bytes", "bytes read", "%", 99, .most = 101},
};

static bool passes(const struct check *check, const char *output)
{
	const char *line = strstr(output, kept("planted/%s", check->name));
	const char *text = line ? up_to(line + strcspn(line, " \t"), "\n") : "";
	const double figure = strtod(text, NULL);
	const bool good = figure > 0 && figure >= check->least && figure <= check->most;

	if (check->heading)
		puts(check->heading);
	printf("  %-38s ", check->title);
	if (starts_with(text, "skipped: ")) {
		printf("skipped:\n    %s\n", strchr(text, ' ') + 1);
		return true;
	}
	if (figure > 0)
		printf("%6.1f%s (%g to %g) %s\n", figure, check->unit, check->least,
		       check->most, good ? "ok" : "FAILED");
	else
		printf("FAILED: no figure\n    %s\n", line ? text : up_to(output, "\n"));
	return good;
}

static bool measure_null(const char *const how[], const char *rounds, const char *name)
{
	const struct places *at = &settings.places;
	struct words command = {0};
	int status;

	add_words(&command, COMMAND(tool_path(&settings, "run"), at->top, at->build,
	                            at->config, at->results));
	add_words(&command, how);
	add_words(&command,
	          COMMAND("PROFILE=default", "ONLY=lat_syscall/null", "SKIP=", "LIKE=",
	                  "PEER=", kept("BIN=%s", settings.text[KEY_BIN]),
	                  kept("ROUNDS=%s", rounds), kept("OUT=%s/%s", work, name)));
	const char *log = output_of(command.at, true, &status);

	if (status)
		fputs(log, stderr);
	return !status && !stop_signal;
}

/* Prints how far the interval reaches when the two sides are the same. */
static bool show_resolution(const char *base, const char *new, const char *how)
{
	int status;
	const char *table =
	    output_of(COMMAND(tool_path(&settings, "report"), "compare", "--tsv",
	                      kept("%s/%s", work, base), "--", kept("%s/%s", work, new)),
	              false, &status);
	const char *row = strstr(table, "\nlat_syscall/null\t");
	const struct words cells = split_words(row ? up_to(row + 1, "\n") : "", "\t");

	if (cells.count < COLUMNS) {
		printf("  %-38s FAILED: no interval\n", how);
		return false;
	}
	const double reach = fmax(-strtod(cells.at[COLUMN_LOW], NULL),
	                          strtod(cells.at[COLUMN_HIGH], NULL));

	printf("  %-38s about %.1f%%\n", how, fmax(reach, 0.5));
	return flush_stdout();
}

static bool show_resolutions(void)
{
	const char *rounds = settings.text[KEY_ROUNDS];

	puts("\nThe least change in a null system call that can be resolved now:");
	return flush_stdout() &&
	       measure_null(COMMAND("ab", "", ""), *rounds ? rounds : "60", "pair") &&
	       show_resolution("pair-A.txt", "pair-B.txt", "by osgauge ab") &&
	       measure_null(COMMAND("run"), "", "1.txt") &&
	       measure_null(COMMAND("run"), "", "2.txt") &&
	       show_resolution("1.txt", "2.txt", "by one run a side, seconds apart");
}

int main(int argc, char **argv)
{
	if (argc < PLACE_ARGUMENTS + 2)
		reject("this tool is for scripts/osgauge");
	hold_standard_streams();
	setvbuf(stdout, NULL, _IOLBF, 0);
	settings = load_settings(argv + 1, argv + PLACE_ARGUMENTS + 2);
	check_settings(&settings);
	for (const char **variable = probe_variables(&settings).at; *variable; variable++)
		if (putenv((char *)*variable))
			give_up("set a variable");
	catch_signals();
	if (scratch_make(settings.text[KEY_SCRATCH], work, sizeof work) < 0)
		give_up("make a scratch directory");
	int status;
	const char *figures =
	    output_of(COMMAND(tool_path(&settings, "planted"), "--tsv"), true, &status);
	/* A stop spoils the figure under way, and is no fault. */
	const bool stopped = stop_signal || strstr(figures, "stopped or suspended");
	bool good = !stopped;

	for (size_t i = 0; i < COUNT(checks) && !stopped; i++)
		good &= passes(&checks[i], figures);
	good &= !stopped && show_resolutions();
	scratch_remove(work);
	pass_on_signal();
	if (stopped)
		say("the check was stopped or suspended, so there is no verdict: run it "
		    "again");
	else if (flush_stdout())
		puts(good ? "\nThe harness can be trusted here."
		          : "\nDo NOT trust figures from here until the failures are "
		            "explained.");
	return !flush_stdout() || !good;
}
