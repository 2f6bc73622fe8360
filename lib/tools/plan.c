/*
 * Usage: plan TIMEOUT PROFILE [--name NAME] PROBE...
 * Prints each probe's job lines, or a skip or fail line in their place. With a
 * NAME, asks for the job of that metric alone.
 */
#include "base/base.h"
#include "base/wrapper.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char job_syntax[] = "^job (control|headline|slow|detail|disk) "
                                 "(0|[1-9][0-9]{0,8})( [A-Za-z0-9_.+/=-]+)+$";

/* The driver finds a job's program by the first part of its names. */
static bool names_belong(const char *line, const char *probe)
{
	const size_t length = strlen(probe);
	int field = 0;

	for (const char *at = strchr(line, ' '); at; at = strchr(at + 1, ' '))
		if (++field > 2 && (strcspn(at + 1, "/ ") != length ||
		                    strncmp(at + 1, probe, length) != 0))
			return false;
	return true;
}

static void print_jobs(char *output, const char *probe, const regex_t *job)
{
	for (char *line = strtok(output, "\n"); line; line = strtok(NULL, "\n")) {
		if (!regexec(job, line, 0, NULL, 0) && names_belong(line, probe)) {
			puts(line);
		} else if (strcmp(line, "alive") != 0) {
			flatten(line);
			printf("fail 1 %s bad line in its plan: %.80s\n", probe, line);
			return;
		}
	}
}

int main(int argc, char **argv)
{
	regex_t job;

	if (argc < 3 || regcomp(&job, job_syntax, REG_EXTENDED | REG_NOSUB)) {
		fputs("usage: plan TIMEOUT PROFILE [--name NAME] PROBE...\n", stderr);
		return 2;
	}
	supervise_init(argv[1], NULL);
	const bool named = argc > 4 && !strcmp(argv[3], "--name");
	char *name = named ? argv[4] : NULL;

	for (int i = named ? 5 : 3; i < argc; i++) {
		char *const command[] = {argv[i], "--plan", "--profile",
		                         argv[2], name,     NULL};
		const char *slash = strrchr(argv[i], '/');
		const char *probe = slash ? slash + 1 : argv[i];
		const struct outcome outcome = supervise_wrapped(command);

		if (outcome.interrupted)
			exit(2);
		if (!outcome.status)
			print_jobs(outcome.output, probe, &job);
		else if (outcome.status == SUPERVISE_NOT_POSSIBLE)
			printf("skip %s %s\n", probe, outcome.reason);
		else
			printf("fail 1 %s %s\n", probe, outcome.reason);
	}
	regfree(&job);
	return fflush(stdout) ? 2 : 0;
}
