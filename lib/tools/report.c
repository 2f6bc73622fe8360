/* The commands of osgauge that read results. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/compare/command.h"
#include "report/export/export.h"
#include "report/markdown.h"
#include "report/only.h"
#include "report/plot/plot.h"
#include "results/read.h"

enum { UNREADABLE = 1, USAGE = 2 };

enum option {
	ALL = 1,
	CLASSIC = 2,
	BEST = 4,
	FORMAT = 8,
	TSV = 16,
	MARKDOWN = 32,
	ONLY = 64,
	BONNIE = 128
};

/* By bit. */
static const char *const option_names[] = {"--all", "--classic",  "--best", "--format",
                                           "--tsv", "--markdown", "--only", "--bonnie"};

struct request {
	unsigned options;
	const char *format, *only;
	const char *out; /* after -o */
	char **files;
	size_t file_count;
};

struct command {
	const char *name, *usage;
	unsigned options; /* those that it takes */
	void (*run)(const struct results *results, const struct request *request);
};

static void summary(const struct results *results, const struct request *request)
{
	print_summary(results, (struct summary_style){
	                           .all = request->options & ALL,
	                           .every_row = request->only &&
	                                        !(request->options & (CLASSIC | BONNIE)),
	                           .classic = request->options & CLASSIC,
	                           .bonnie = request->options & BONNIE,
	                           .best = request->options & BEST});
}

static void trend(const struct results *results, const struct request *request)
{
	if (!has_trend(results)) {
		fputs("osgauge: a trend needs two or more labels, or ten runs with one\n",
		      stderr);
		exit(USAGE);
	}
	(request->options & TSV ? print_trend_tsv : print_trend)(results);
}

static void export(const struct results *results, const struct request *request)
{
	if (!export_results(results, request->format, request->only))
		exit(USAGE);
}

static void plot(const struct results *results, const struct request *request)
{
	if (plot_to_file(results, request->out))
		return;
	const bool exists = errno == EEXIST;

	fprintf(stderr, "osgauge: cannot write %s: %s\n", request->out,
	        exists ? "it exists, and is never overwritten" : strerror(errno));
	exit(exists ? USAGE : EXIT_FAILURE);
}

static const struct command commands[] = {
    {"summary",
     "[--all | --classic | --bonnie] [--best] [--only PATTERN] [--markdown] FILE...",
     ALL | CLASSIC | BONNIE | BEST | MARKDOWN | ONLY, summary},
    {"trend", "[--tsv | --markdown] [--only PATTERN] FILE...", TSV | MARKDOWN | ONLY,
     trend},
    {"export", EXPORT_USAGE, FORMAT | ONLY, export},
    {"plot", "[--only PATTERN] FILE... -o OUT.html|OUT.svg", ONLY, plot},
};

static _Noreturn void misuse(const struct command *command, const char *cause,
                             const char *word)
{
	fprintf(stderr, "osgauge: %s%s; usage: osgauge %s %s\n", cause, word,
	        command->name, command->usage);
	exit(USAGE);
}

static unsigned option_named(const char *word)
{
	for (size_t i = 0; i < COUNT(option_names); i++)
		if (!strcmp(word, option_names[i]))
			return 1U << i;
	return 0;
}

/* Gathers the file names at the start of words, which ends with NULL. */
static struct request parse(const struct command *command, char **words)
{
	struct request request = {.files = words};
	const bool wants_format = command->options & FORMAT;
	bool options = true;

	for (; *words; words++) {
		char *word = *words;
		const unsigned option = option_named(word) & command->options;

		if (!options || word[0] != '-' || !word[1]) {
			request.files[request.file_count++] = word;
		} else if (!strcmp(word, "--")) {
			options = false;
		} else if (!strcmp(word, "--help") || !strcmp(word, "-h")) {
			printf("usage: osgauge %s %s\n", command->name, command->usage);
			exit(flush_stdout() ? 0 : EXIT_FAILURE);
		} else if (wants_format && starts_with(word, "--format=")) {
			request.format = strchr(word, '=') + 1;
		} else if (command->run == plot && !strcmp(word, "-o")) {
			request.out = words[1] ? *++words : NULL;
		} else if (command->options & ONLY && starts_with(word, "--only=")) {
			request.only = strchr(word, '=') + 1;
		} else if (!option) {
			misuse(command, "unknown option ", word);
		} else if (option == ONLY) {
			request.only = words[1] ? *++words : "";
		} else if (option != FORMAT) {
			request.options |= option;
		} else if (words[1]) {
			request.format = *++words;
		}
	}
	if ((request.options & ALL) && (request.options & CLASSIC))
		misuse(command, "--all and --classic exclude each other", "");
	if ((request.options & BONNIE) && (request.options & (ALL | CLASSIC | BEST)))
		misuse(command, "--bonnie excludes --all, --classic and --best", "");
	if ((request.options & TSV) && (request.options & MARKDOWN))
		misuse(command, "--tsv and --markdown exclude each other", "");
	if (wants_format && !request.format)
		misuse(command, "no format given", "");
	if (request.format && !is_export_format(request.format))
		misuse(command, "unknown format ", request.format);
	if (command->run == plot && !request.out)
		misuse(command, "no output given", "");
	if (!request.file_count)
		misuse(command, "no file given", "");
	return request;
}

static int run(const struct command *command, const struct request *request,
               struct results *results)
{
	struct read_error error;

	if (!read_distinct_files(results, request->files, request->file_count, &error)) {
		fprintf(stderr, "osgauge: %s\n", error.text);
		return UNREADABLE;
	}
	results_finish(results);
	for (size_t i = 0; i < results->warning_count; i++)
		fprintf(stderr, "osgauge: warning: %s\n", results->warnings[i]);
	if (request->only && command->run != export &&
	    !keep_only(results, request->only, command->run != summary)) {
		fputs("osgauge: --only: no measured row matches\n", stderr);
		return USAGE;
	}
	if (request->options & MARKDOWN)
		use_markdown(true);
	command->run(results, request);
	return flush_stdout() ? 0 : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
	bool checks = false;

	survive_failed_writes();
	for (int i = 1; i < argc; i++)
		checks |= !strcmp(argv[i], "--check");
	/* Like any filter, it ends quietly when "| head" has had enough. */
	if (!checks)
		signal(SIGPIPE, SIG_DFL);
	/* Its options and exit statuses are its own. */
	if (argc > 1 && !strcmp(argv[1], "compare"))
		return compare_command(argv + 2);
	for (size_t i = 0; argc > 1 && i < COUNT(commands); i++) {
		if (strcmp(argv[1], commands[i].name) != 0)
			continue;
		const struct request request = parse(&commands[i], argv + 2);
		struct results results = {0};
		const int status = run(&commands[i], &request, &results);

		results_free(&results);
		return status;
	}
	for (size_t i = 0; i < COUNT(commands); i++)
		fprintf(stderr, "osgauge: usage: osgauge %s %s\n", commands[i].name,
		        commands[i].usage);
	return USAGE;
}
