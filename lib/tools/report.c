/* The commands of osgauge that read results. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "report/commands.h"
#include "report/read/read.h"

enum { UNREADABLE = 1, USAGE = 2 };

struct request {
	bool all;
	const char *format;
	char **files;
	int file_count;
};

struct command {
	const char *name, *usage;
	const char *option; /* the one that it takes */
	void (*run)(const struct results *results, const struct request *request);
};

static void summary(const struct results *results, const struct request *request)
{
	print_summary(results, request->all);
}

static void export(const struct results *results, const struct request *request)
{
	(void)request;
	export_tsv(results);
}

static const struct command commands[] = {
    {"summary", "[--all] FILE...", "--all", summary},
    {"export", "--format tsv FILE...", "--format", export},
};

static _Noreturn void misuse(const struct command *command, const char *cause,
                             const char *word)
{
	fprintf(stderr, "osgauge: %s%s; usage: osgauge %s %s\n", cause, word,
	        command->name, command->usage);
	exit(USAGE);
}

/* Gathers the file names at the start of words, which ends with NULL. */
static struct request parse(const struct command *command, char **words)
{
	struct request request = {.files = words};
	const bool wants_format = !strcmp(command->option, "--format");
	bool options = true;

	for (; *words; words++) {
		char *word = *words;

		if (!options || word[0] != '-' || !word[1]) {
			request.files[request.file_count++] = word;
		} else if (!strcmp(word, "--")) {
			options = false;
		} else if (!strcmp(word, "--help") || !strcmp(word, "-h")) {
			printf("usage: osgauge %s %s\n", command->name, command->usage);
			exit(0);
		} else if (wants_format && starts_with(word, "--format=")) {
			request.format = strchr(word, '=') + 1;
		} else if (strcmp(word, command->option) != 0) {
			misuse(command, "unknown option ", word);
		} else if (!wants_format) {
			request.all = true;
		} else if (words[1]) {
			request.format = *++words;
		}
	}
	if (wants_format && !request.format)
		misuse(command, "no format given", "");
	if (request.format && strcmp(request.format, "tsv") != 0)
		misuse(command, "unknown format ", request.format);
	if (!request.file_count)
		misuse(command, "no file given", "");
	return request;
}

/* Read twice, one run would pass for two that agree perfectly. */
static bool is_repeated(struct dictionary *seen, const char *path)
{
	const uint32_t known = seen->count;
	struct stat status;
	char identity[48] = "";

	if (!strcmp(path, "-") || stat(path, &status) || !S_ISREG(status.st_mode))
		return false;
	append(identity, sizeof identity, "%ju %ju", (uintmax_t)status.st_dev,
	       (uintmax_t)status.st_ino);
	return dictionary_add(seen, identity) < known;
}

static bool read_files(const struct request *request, struct results *results)
{
	struct dictionary seen = {0};
	struct read_error error;
	bool good = true;

	for (int i = 0; good && i < request->file_count; i++) {
		const char *path = request->files[i];

		if (is_repeated(&seen, path))
			fprintf(stderr,
			        "osgauge: warning: %s: named twice, counted once\n",
			        path);
		else
			good = read_file(results, path, &error);
	}
	if (!good)
		fprintf(stderr, "osgauge: %s\n", error.text);
	dictionary_free(&seen);
	return good;
}

static int run(const struct command *command, const struct request *request,
               struct results *results)
{
	if (!read_files(request, results))
		return UNREADABLE;
	results_finish(results);
	for (size_t i = 0; i < results->warning_count; i++)
		fprintf(stderr, "osgauge: warning: %s\n", results->warnings[i]);
	command->run(results, request);
	if (fflush(stdout) || ferror(stdout)) {
		fprintf(stderr, "osgauge: cannot write the output: %s\n",
		        strerror(errno));
		return EXIT_FAILURE;
	}
	return 0;
}

int main(int argc, char **argv)
{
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
