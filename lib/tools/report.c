/* The commands of osgauge that read results: their options, input and exit status. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "judge/failures.h"
#include "judge/gate.h"
#include "report/commands.h"
#include "report/mail.h"
#include "results/read.h"

enum { FAILED = 1, USAGE = 2, MOST_SIDES = UINT8_MAX };

/* An option's value, or its name; NULL if it was not given. */
static struct {
	const char *all, *classic, *bonnie, *best, *tsv, *markdown, *check;
	const char *only, *threshold, *format, *out;
} given;

static const struct option {
	const char *name, **value, *commands, *excludes;
	bool has_value;
} options[] = {
    {"--all", &given.all, "summary compare", "--classic --bonnie", false},
    {"--classic", &given.classic, "summary", "--bonnie", false},
    {"--bonnie", &given.bonnie, "summary", "--best", false},
    {"--best", &given.best, "summary", "", false},
    {"--tsv", &given.tsv, "compare trend", "--markdown", false},
    {"--markdown", &given.markdown, "summary compare trend", "", false},
    {"--check", &given.check, "compare trend", "", false},
    {"--only", &given.only, "*", "", true},
    {"--threshold", &given.threshold, "compare trend plot", "", true},
    {"--format", &given.format, "export", "", true},
    {"-o", &given.out, "plot", "", true},
};

static const char *command;
static struct compare_options judging;
static size_t side_ends[MOST_SIDES], side_count; /* among the files */
static bool answered;

/* Under --check, 1 means "worse": every way of giving up must say something else. */
static void exit_as_error(void)
{
	if (!answered)
		_exit(CHECK_ERROR);
}

static _Noreturn void refuse(int status, const char *cause)
{
	char *line = kept("%s", cause);

	flatten(line);
	fprintf(stderr, "osgauge: %s\n", line);
	exit(status);
}

static _Noreturn void misuse(const char *cause)
{
	refuse(USAGE, kept("%s; see 'osgauge %s --help'", cause, command));
}

/*
 * Takes the rows that --only does not select out of the order, and their remarks with
 * them. Verdicts need the controls.
 */
static void choose_rows(struct results *results, bool with_controls)
{
	uint32_t rows = 0;
	size_t remarks = 0;
	bool any = false;

	if (!given.only)
		return;
	for (uint32_t i = 0; i < results->order_count; i++) {
		struct metric *metric = &results->metrics[results->order[i]];
		const bool selected = is_selected(metric->name, given.only);

		any |= selected;
		metric->position = NOT_FOUND;
		if (selected || (with_controls && metric->role == ROLE_CONTROL))
			results->order[metric->position = rows++] = results->order[i];
		/* A further figure without its case needs a row of its own. */
		if (metric->owner != NOT_FOUND &&
		    !is_selected(results->metrics[metric->owner].name, given.only))
			metric->owner = NOT_FOUND;
	}
	results->order_count = rows;
	for (size_t i = 0; i < results->remark_count; i++)
		if (chooses_case(given.only, results->remarks[i].name))
			results->remarks[remarks++] = results->remarks[i];
	results->remark_count = remarks;
	if (!any && !remarks)
		refuse(USAGE, "--only: no measured row matches");
}

/* A mistyped pattern must not pass for a row that is fine. */
static void check_patterns(const struct results *results)
{
	const struct words words = split_words(given.only ? given.only : "", ", ");

	for (size_t w = 0; w < words.count; w++) {
		bool found = false;

		for (uint32_t i = 0; !found && i < results->order_count; i++)
			found = is_selected(results->metrics[results->order[i]].name,
			                    words.at[w]);
		for (size_t i = 0; !found && i < results->remark_count; i++)
			found = results->remarks[i].kind == REMARK_FAIL &&
			        chooses_case(words.at[w], results->remarks[i].name);
		if (!found)
			refuse(USAGE,
			       kept("--only: no measured row matches '%s'", words.at[w]));
	}
}

static int run_command(struct results *results)
{
	const struct compare_style style = {given.all, given.tsv, given.check};

	if (!strcmp(command, "export"))
		return export_results(results, given.format, given.only) ? 0 : USAGE;
	if (!strcmp(command, "compare")) {
		if (results->config_count < 2)
			refuse(USAGE,
			       "these are runs of one configuration; put \"--\" between "
			       "the two sides, or give each its own LABEL");
		check_patterns(results);
		return print_comparison(results, judging, style);
	}
	if (!strcmp(command, "trend")) {
		if (results->run_count < 2)
			refuse(USAGE, "a trend needs two or more runs");
		check_patterns(results);
		choose_rows(results, true);
		return print_trend(results, judging, style);
	}
	choose_rows(results, given.out);
	if (!given.out)
		print_summary(results, (struct summary_style){given.all, given.classic,
		                                              given.bonnie, given.best,
		                                              .every_row = given.only});
	const int error = given.out ? plot_to_file(results, judging, given.out) : 0;

	if (error == EEXIST)
		refuse(USAGE, kept("cannot write %s: it exists, and is never overwritten",
		                   given.out));
	if (error)
		refuse(FAILED, kept("cannot write %s: %s", given.out, strerror(error)));
	return 0;
}

/* Takes "--name", "--name VALUE" or "--name=VALUE", and returns its last word. */
static char **take_option(char **word)
{
	const char *value = *word, *equals = strchr(*word, '=');
	const struct option *option = options;

	while (strcmp(option->name, up_to(*word, "=")) != 0 ||
	       !matches_any(command, option->commands) || (equals && !option->has_value))
		if (++option == options + COUNT(options))
			misuse(kept("unknown option %s", *word));
	if (option->has_value)
		value = equals                                   ? equals + 1
		        : word[1] && !starts_with(word[1], "--") ? *++word
		                                                 : "";
	if (!value[strspn(value, ", ")])
		misuse(kept("no value given for %s", option->name));
	*option->value = option->value == &given.only && given.only
	                     ? kept("%s %s", given.only, value)
	                     : value;
	return word;
}

static void check_options(void)
{
	for (const struct option *a = options; a < options + COUNT(options); a++)
		for (const struct option *b = options; b < options + COUNT(options); b++)
			if (*a->value && *b->value && matches_any(b->name, a->excludes))
				misuse(kept("%s and %s do not go together", a->name,
				            b->name));
	if (!strcmp(command, "plot") && !given.out)
		misuse("no output given");
	if (!strcmp(command, "export") && !given.format)
		misuse("no format given");
	if (given.format && !matches_any(given.format, "tsv csv json benchstat ministat"))
		misuse(kept("unknown format %s", given.format));
	if (given.threshold && !parse_percent(given.threshold, &judging.threshold))
		misuse(
		    kept("--threshold takes a percentage above 0 and up to 1000, not %s",
		         given.threshold));
	judging.only = given.only;
}

static void end_side(size_t files, bool more)
{
	if (files == (side_count ? side_ends[side_count - 1] : 0))
		misuse(kept("no file given%s", side_count ? " after \"--\""
		                               : more     ? " before \"--\""
		                                          : ""));
	if (side_count == MOST_SIDES)
		misuse(kept("over %d sides", MOST_SIDES));
	side_ends[side_count++] = files;
}

/* Gathers the file names at the start of words. "--" ends a side, or else the options. */
static void parse(char **words)
{
	bool takes_options = true;
	size_t files = 0;

	for (char **word = words; *word; word++)
		if (!takes_options || **word != '-' || !(*word)[1])
			words[files++] = *word;
		else if (strcmp(*word, "--") != 0)
			word = take_option(word);
		else if (!strcmp(command, "compare"))
			end_side(files, true);
		else
			takes_options = false;
	check_options();
	end_side(files, false);
}

static void read_sides(struct results *results, char **files)
{
	struct read_error error;

	for (size_t side = 0, first = 0; side < side_count; first = side_ends[side++]) {
		const uint32_t known = results->run_count;

		if (!read_distinct_files(results, files + first, side_ends[side] - first,
		                         &error))
			refuse(FAILED, error.text);
		for (uint32_t i = known; side_count > 1 && i < results->run_count; i++)
			results->runs[i].side = (uint8_t)(side + 1);
	}
	results_finish(results);
	for (size_t i = 0; i < results->warning_count; i++)
		fprintf(stderr, "osgauge: warning: %s\n", results->warnings[i]);
}

int main(int argc, char **argv)
{
	struct results results = {0};
	bool checks = false;

	survive_failed_writes();
	command = argc > 1 ? argv[1] : "";
	if (!matches_any(command, "summary compare trend export plot"))
		refuse(USAGE, "no such report; see 'osgauge --help'");
	for (int i = 2; i < argc; i++)
		checks |=
		    !strcmp(argv[i], "--check") && matches_any(command, "compare trend");
	/* Like any filter, it ends quietly when "| head" has had enough. */
	if (!checks)
		signal(SIGPIPE, SIG_DFL);
	else if (atexit(exit_as_error))
		return CHECK_ERROR;
	parse(argv + 2);
	read_sides(&results, argv + 2);
	in_markdown = given.markdown;
	const int status = run_command(&results);

	results_free(&results);
	answered = flush_stdout();
	return answered ? status : FAILED;
}
