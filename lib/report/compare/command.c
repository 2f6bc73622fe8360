#include "report/compare/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "judge/gate.h"
#include "report/compare/failures.h"
#include "report/compare/text.h"
#include "report/compare/tsv.h"
#include "report/markdown.h"
#include "results/read.h"

enum { FAILED = 1, USAGE = 2 };

struct compare_request {
	bool tsv, check;
	char only[16384];
	double threshold;
	char **files;
	int file_count;
	int base_count; /* the files before "--"; 0 without one */
};

static bool answered;

static void exit_as_error(void)
{
	if (!answered)
		_exit(CHECK_ERROR);
}

static _Noreturn void misuse(const char *cause, const char *word)
{
	fprintf(stderr, "osgauge: %s%s; usage: osgauge compare %s\n", cause, word,
	        COMPARE_USAGE);
	exit(USAGE);
}

/* The argument of "--name VALUE" or "--name=VALUE"; NULL for another word. */
static const char *argument(char ***words, const char *name)
{
	const char *word = **words;

	if (!starts_with(word, name))
		return NULL;
	word += strlen(name);
	if (*word)
		return *word == '=' ? word + 1 : NULL;
	if (!(*words)[1] || starts_with((*words)[1], "--"))
		misuse("no value given for ", name);
	return *++*words;
}

static double parse_threshold(const char *text)
{
	char *end;
	const double percent = strtod(text, &end);

	if ((*end && strcmp(end, "%") != 0) || !(percent > 0 && percent <= 1000))
		misuse("--threshold takes a percentage above 0 and up to 1000, not ",
		       text);
	return percent / 100;
}

static void add_patterns(struct compare_request *request, const char *patterns)
{
	if (!patterns[strspn(patterns, ", ")])
		misuse("no value given for ", "--only");
	if (!append(request->only, sizeof request->only, "%s ", patterns))
		misuse("over 16000 bytes of patterns for ", "--only");
}

static void parse(char **words, struct compare_request *request)
{
	for (char **word = words; *word; word++)
		request->check |= !strcmp(*word, "--check");
	if (request->check && atexit(exit_as_error))
		exit(CHECK_ERROR);
	request->files = words;
	for (; *words; words++) {
		char *word = *words;
		const char *value;

		if (word[0] != '-' || !word[1]) {
			request->files[request->file_count++] = word;
		} else if (!strcmp(word, "--")) {
			if (request->base_count || !request->file_count)
				misuse("\"--\" goes once, between the two sides", "");
			request->base_count = request->file_count;
		} else if (!strcmp(word, "--help") || !strcmp(word, "-h")) {
			printf("usage: osgauge compare %s\n", COMPARE_USAGE);
			exit(flush_stdout() ? 0 : FAILED);
		} else if (!strcmp(word, "--tsv")) {
			request->tsv = true;
		} else if (!strcmp(word, "--markdown")) {
			use_markdown(true);
		} else if ((value = argument(&words, "--only"))) {
			add_patterns(request, value);
		} else if ((value = argument(&words, "--threshold"))) {
			request->threshold = parse_threshold(value);
		} else if (strcmp(word, "--check") != 0) {
			misuse("unknown option ", word);
		}
	}
	if (request->tsv && request->check)
		misuse("--tsv and --check do not go together", "");
	if (request->tsv && is_markdown())
		misuse("--tsv and --markdown do not go together", "");
	if (request->file_count == request->base_count)
		misuse("no file given", request->base_count ? " after \"--\"" : "");
}

/* A mistyped pattern must not pass for a row that is fine. */
static bool patterns_match(const struct results *results, const char *patterns)
{
	char *copy =
	    memcpy(allocate(strlen(patterns) + 1, 1), patterns, strlen(patterns));
	bool found = true;

	for (char *one = strtok(copy, ", "); found && one; one = strtok(NULL, ", ")) {
		found = false;
		for (uint32_t i = 0; !found && i < results->order_count; i++)
			found =
			    is_selected(results->metrics[results->order[i]].name, one);
		for (size_t i = 0; !found && i < results->remark_count; i++)
			found = results->remarks[i].kind == REMARK_FAIL &&
			        chooses_case(one, results->remarks[i].name);
		if (!found) {
			flatten(one);
			fprintf(stderr, "osgauge: --only: no measured row matches '%s'\n",
			        one);
		}
	}
	free(copy);
	return found;
}

static int answer(const struct results *results, const struct compare_request *request)
{
	const struct compare_options options = {
	    request->threshold, *request->only ? request->only : NULL, request->check};
	int status = CHECK_GOOD;

	if (results->config_count < 2) {
		fputs("osgauge: these are runs of one configuration; put \"--\" between "
		      "the two sides, or give each its own LABEL\n",
		      stderr);
		return USAGE;
	}
	if (!patterns_match(results, request->only))
		return USAGE;
	if (request->tsv)
		print_change_header();
	for (uint32_t new = 1; new < results->config_count; new ++) {
		const struct results pair =
		    results_view(results, (uint32_t[]){0, new}, 2);
		struct comparison comparison = compare_configs(&pair, 0, new, options);
		const int own = check_status(&pair, &comparison, options.only != NULL);

		if (request->tsv)
			print_changes(&pair, &comparison, options.only);
		if (!request->tsv && new > 1)
			puts("\n");
		if (!request->tsv)
			print_comparison(&pair, &comparison, options.only,
			                 request->check);
		if (request->check && status != CHECK_BAD && own != CHECK_GOOD)
			status = own;
		free(pair.order);
		comparison_free(&comparison);
	}
	if (!flush_stdout())
		return FAILED;
	answered = true;
	return status;
}

static bool read_sides(struct results *results, const struct compare_request *request)
{
	const size_t base = (size_t)request->base_count;
	struct read_error error;
	bool good = read_distinct_files(results, request->files, base, &error);
	const uint32_t base_runs = results->run_count;

	if (!good || !read_distinct_files(results, request->files + base,
	                                  (size_t)request->file_count - base, &error)) {
		fprintf(stderr, "osgauge: %s\n", error.text);
		return false;
	}
	for (uint32_t i = 0; base && i < results->run_count; i++)
		results->runs[i].side = i < base_runs ? 1 : 2;
	results_finish(results);
	for (size_t i = 0; i < results->warning_count; i++)
		fprintf(stderr, "osgauge: warning: %s\n", results->warnings[i]);
	return true;
}

int compare_command(char **words)
{
	struct compare_request request = {0};
	struct results results = {0};

	parse(words, &request);
	const int status =
	    read_sides(&results, &request) ? answer(&results, &request) : FAILED;

	results_free(&results);
	return status;
}
