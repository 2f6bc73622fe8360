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

/* Prints how far the interval reaches when the two sides are the same. */
static bool show_resolution(void)
{
	const struct places *at = &settings.places;
	const char *rounds = settings.text[KEY_ROUNDS];
	int status;

	puts("\nThe least change in a null system call that can be resolved now:");
	const char *output = output_of(
	    COMMAND(
	        tool_path(&settings, "run"), at->top, at->build, at->config, at->results,
	        "ab", "--tsv", "", "", "PROFILE=default", "ONLY=lat_syscall/null",
	        "SKIP=", "LIKE=", "PEER=", kept("BIN=%s", settings.text[KEY_BIN]),
	        kept("ROUNDS=%s", *rounds ? rounds : "60"), kept("OUT=%s/pair", work)),
	    true, &status);
	const char *row = strstr(output, "\nlat_syscall/null\t");
	const struct words cells = split_words(row ? up_to(row + 1, "\n") : "", "\t");

	if (status || cells.count < COLUMNS) {
		fputs(output, stderr);
		printf("  %-38s FAILED: no interval\n", "by osgauge ab");
		return false;
	}
	const double reach = fmax(-strtod(cells.at[COLUMN_LOW], NULL),
	                          strtod(cells.at[COLUMN_HIGH], NULL));

	printf("  %-38s about %.1f%%\n", "by osgauge ab", fmax(reach, 0.5));
	return true;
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
	good &= !stopped && flush_stdout() && show_resolution();
	scratch_remove(work);
	pass_on_signal();
	if (stopped)
		say("the check was stopped or suspended, so there is no verdict");
	else if (flush_stdout())
		puts(good ? "\nThe harness can be trusted here."
		          : "\nDo NOT trust figures from here until the failures are "
		            "explained.");
	return !flush_stdout() || !good;
}
