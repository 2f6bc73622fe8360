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
#include "report/markdown.h"
#include "results/read.h"

enum { FAILED = 1, USAGE = 2, MOST_SIDES = UINT8_MAX };

enum option {
	ALL,
	CLASSIC,
	BONNIE,
	BEST,
	TSV,
	MARKDOWN,
	CHECK,
	ONLY,
	THRESHOLD,
	FORMAT,
	OUT,
	OPTIONS
};

#define BIT(option) (1U << (option))

static const struct {
	const char *name;
	bool has_value;
	unsigned excludes;
} options[OPTIONS] = {
    [ALL] = {"--all", .excludes = BIT(CLASSIC) | BIT(BONNIE)},
    [CLASSIC] = {"--classic", .excludes = BIT(BONNIE)},
    [BONNIE] = {"--bonnie", .excludes = BIT(BEST)},
    [BEST] = {.name = "--best"},
    [TSV] = {"--tsv", .excludes = BIT(MARKDOWN)},
    [MARKDOWN] = {.name = "--markdown"},
    [CHECK] = {.name = "--check"},
    [ONLY] = {"--only", .has_value = true},
    [THRESHOLD] = {"--threshold", .has_value = true},
    [FORMAT] = {"--format", .has_value = true},
    [OUT] = {"-o", .has_value = true},
};

struct request {
	const struct command *command;
	const char *given[OPTIONS]; /* an option's value, or its name; NULL if absent */
	struct compare_options judging;
	char **files;
	size_t ends[MOST_SIDES], sides; /* where each side's files end */
};

struct command {
	const char *name;
	unsigned takes, needs;
	int (*run)(struct results *results, const struct request *request);
};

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

static _Noreturn void misuse(const struct request *request, const char *cause)
{
	refuse(USAGE, kept("%s; see 'osgauge %s --help'", cause, request->command->name));
}

static void choose_rows(struct results *results, const struct request *request,
                        bool controls)
{
	if (request->given[ONLY] && !keep_only(results, request->given[ONLY], controls))
		refuse(USAGE, "--only: no measured row matches");
}

static int summary(struct results *results, const struct request *request)
{
	const char *const *given = request->given;

	choose_rows(results, request, false);
	print_summary(results, (struct summary_style){.all = given[ALL],
	                                              .every_row = given[ONLY] &&
	                                                           !given[CLASSIC] &&
	                                                           !given[BONNIE],
	                                              .classic = given[CLASSIC],
	                                              .bonnie = given[BONNIE],
	                                              .best = given[BEST]});
	return 0;
}

/* A mistyped pattern must not pass for a row that is fine. */
static void check_patterns(const struct results *results, const char *patterns)
{
	const struct words words = split_words(patterns ? patterns : "", ", ");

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

static int compare(struct results *results, const struct request *request)
{
	const char *const *given = request->given;

	if (results->config_count < 2)
		refuse(USAGE,
		       "these are runs of one configuration; put \"--\" between the two "
		       "sides, or give each its own LABEL");
	check_patterns(results, given[ONLY]);
	return print_comparison(results, request->judging,
	                        (struct compare_style){.all = given[ALL],
	                                               .tsv = given[TSV],
	                                               .check = given[CHECK]});
}

static int trend(struct results *results, const struct request *request)
{
	const char *const *given = request->given;

	if (results->run_count < 2)
		refuse(USAGE, "a trend needs two or more runs");
	check_patterns(results, given[ONLY]);
	choose_rows(results, request, true);
	return print_trend(
	    results, request->judging,
	    (struct compare_style){.tsv = given[TSV], .check = given[CHECK]});
}

static int export(struct results *results, const struct request *request)
{
	return export_results(results, request->given[FORMAT], request->given[ONLY])
	           ? 0
	           : USAGE;
}

static int plot(struct results *results, const struct request *request)
{
	choose_rows(results, request, true);
	if (plot_to_file(results, request->judging, request->given[OUT]))
		return 0;
	const bool exists = errno == EEXIST;

	refuse(exists ? USAGE : FAILED,
	       kept("cannot write %s: %s", request->given[OUT],
	            exists ? "it exists, and is never overwritten" : strerror(errno)));
}

#define JUDGING (BIT(ONLY) | BIT(THRESHOLD))
#define VERDICTS_AS (BIT(TSV) | BIT(MARKDOWN) | BIT(CHECK))

static const struct command commands[] = {
    {"summary",
     BIT(ALL) | BIT(CLASSIC) | BIT(BONNIE) | BIT(BEST) | BIT(MARKDOWN) | BIT(ONLY), 0,
     summary},
    {"compare", JUDGING | VERDICTS_AS | BIT(ALL), 0, compare},
    {"trend", JUDGING | VERDICTS_AS, 0, trend},
    {"export", BIT(FORMAT) | BIT(ONLY), BIT(FORMAT), export},
    {"plot", JUDGING | BIT(OUT), BIT(OUT), plot},
};

/* Takes "--name", "--name VALUE" or "--name=VALUE", and returns its last word. */
static char **take_option(struct request *request, char **word)
{
	const size_t length = strcspn(*word, "=");
	size_t i = 0;

	while (i < OPTIONS && (strlen(options[i].name) != length ||
	                       !starts_with(*word, options[i].name)))
		i++;
	if (!(request->command->takes & BIT(i)) ||
	    ((*word)[length] && !options[i].has_value))
		misuse(request, kept("unknown option %s", *word));
	const char *value = *word;

	if (options[i].has_value)
		value = value[length]                            ? value + length + 1
		        : word[1] && !starts_with(word[1], "--") ? *++word
		                                                 : "";
	if (!value[strspn(value, ", ")])
		misuse(request, kept("no value given for %s", options[i].name));
	request->given[i] = i == ONLY && request->given[i]
	                        ? kept("%s %s", request->given[i], value)
	                        : value;
	return word;
}

static void check_options(struct request *request)
{
	const char *const *given = request->given;

	for (size_t i = 0; i < OPTIONS; i++) {
		if (request->command->needs & BIT(i) && !given[i])
			misuse(request,
			       kept("no %s given", i == OUT ? "output" : "format"));
		for (size_t k = 0; given[i] && k < OPTIONS; k++)
			if (given[k] && options[i].excludes & BIT(k))
				misuse(request, kept("%s and %s do not go together",
				                     given[i], given[k]));
	}
	if (given[FORMAT] && !is_export_format(given[FORMAT]))
		misuse(request, kept("unknown format %s", given[FORMAT]));
	if (given[THRESHOLD] &&
	    !parse_percent(given[THRESHOLD], &request->judging.threshold))
		misuse(
		    request,
		    kept("--threshold takes a percentage above 0 and up to 1000, not %s",
		         given[THRESHOLD]));
	request->judging.only = given[ONLY];
}

static void end_side(struct request *request, size_t files, bool more)
{
	if (files == (request->sides ? request->ends[request->sides - 1] : 0))
		misuse(request, kept("no file given%s", request->sides ? " after \"--\""
		                                        : more         ? " before \"--\""
		                                                       : ""));
	if (request->sides == MOST_SIDES)
		misuse(request, kept("over %d sides", MOST_SIDES));
	request->ends[request->sides++] = files;
}

/* Gathers the file names at the start of words. "--" ends a side, or else the options. */
static struct request parse(const struct command *command, char **words)
{
	struct request request = {command, .files = words};
	bool takes_options = true;
	size_t files = 0;

	for (; *words; words++)
		if (!takes_options || **words != '-' || !(*words)[1])
			request.files[files++] = *words;
		else if (strcmp(*words, "--") != 0)
			words = take_option(&request, words);
		else if (command->run == compare)
			end_side(&request, files, true);
		else
			takes_options = false;
	check_options(&request);
	end_side(&request, files, false);
	return request;
}

static void read_sides(struct results *results, const struct request *request)
{
	struct read_error error;

	for (size_t side = 0, first = 0; side < request->sides;
	     first = request->ends[side++]) {
		const uint32_t known = results->run_count;

		if (!read_distinct_files(results, request->files + first,
		                         request->ends[side] - first, &error))
			refuse(FAILED, error.text);
		for (uint32_t i = known; request->sides > 1 && i < results->run_count;
		     i++)
			results->runs[i].side = (uint8_t)(side + 1);
	}
	results_finish(results);
	for (size_t i = 0; i < results->warning_count; i++)
		fprintf(stderr, "osgauge: warning: %s\n", results->warnings[i]);
}

int main(int argc, char **argv)
{
	const struct command *command = NULL;
	struct results results = {0};
	bool checks = false;

	survive_failed_writes();
	for (int i = 2; i < argc; i++)
		checks |= !strcmp(argv[i], options[CHECK].name);
	for (size_t i = 0; argc > 1 && i < COUNT(commands); i++)
		if (!strcmp(argv[1], commands[i].name))
			command = &commands[i];
	if (!command)
		refuse(USAGE, "no such report; see 'osgauge --help'");
	/* Like any filter, it ends quietly when "| head" has had enough. */
	if (!checks || !(command->takes & BIT(CHECK)))
		signal(SIGPIPE, SIG_DFL);
	else if (atexit(exit_as_error))
		return CHECK_ERROR;
	const struct request request = parse(command, argv + 2);

	read_sides(&results, &request);
	use_markdown(request.given[MARKDOWN]);
	const int status = command->run(&results, &request);

	results_free(&results);
	answered = flush_stdout();
	return answered ? status : FAILED;
}
