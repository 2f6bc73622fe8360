#include "report/compare/advice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/compare/rows.h"
#include "report/mail.h"
#include "report/markdown.h"
#include "stats/stats.h"

#define ROOM (MAIL_WIDTH - 2) /* before a backslash or the closing quote */
#define INDENT "    "
#define MOST_ROUNDS 1000 /* that ROUNDS takes */

/* A command of at most two lines, which ends in a list of cases. */
struct command {
	char lines[2][MAIL_WIDTH + 1];
	struct dictionary cases;
};

/* Such text needs no quoting. */
static bool is_plain(const char *text)
{
	return !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	                          "0123456789_.+=/-")];
}

static bool can_be_measured(const char *name)
{
	return is_plain(name) && !starts_with(name, "lmbench/");
}

/* The file keeps neither the user's commands nor the other machine's address. */
static bool needs_settings(const char *name)
{
	return starts_with(name, "lat_cmd/user") || strstr(name, "/peer=");
}

/* False if there is no room for the row's case. */
static bool add_case(struct command *command, const char *row)
{
	const char *figure = strstr(row, "/stat=");
	char name[256] = "";

	append(name, sizeof name, "%.*s", figure ? (int)(figure - row) : 255, row);
	if (dictionary_find(&command->cases, name) != NOT_FOUND)
		return true;
	for (size_t i = 0; i < COUNT(command->lines); i++) {
		char *line = command->lines[i];
		const char *gap = !*line                          ? INDENT
		                  : line[strlen(line) - 1] == '"' ? ""
		                                                  : " ";

		if (strlen(line) + strlen(gap) + strlen(name) <= ROOM) {
			append(line, sizeof command->lines[i], "%s%s", gap, name);
			dictionary_add(&command->cases, name);
			return true;
		}
	}
	return false;
}

/* Takes the likeliest changes, as far as they fit, and counts them. */
static uint32_t fill_command(struct command *command, const char *start,
                             const char *const *names, uint32_t count)
{
	uint32_t taken = 0;

	*command = (struct command){0};
	append(command->lines[0], sizeof command->lines[0], "  %s ONLY=\"", start);
	while (taken < count && add_case(command, names[taken]))
		taken++;
	return taken;
}

/* The boots that each side of an ab of guests had; 0 for any other comparison. */
/* Guests get a fixed number of rounds unless they are told: `boots` is 0 for others. */
static void print_command(const struct results *results,
                          const struct comparison *comparison, const char *const *names,
                          uint32_t count, uint32_t boots)
{
	const bool ours =
	    results->runs[results->configs[comparison->base].runs[0]].job_count;
	struct command command;
	uint32_t taken = fill_command(&command, "osgauge run", names, count);
	bool is_addition = comparison->paired ||
	                   config_env(results, comparison->base, "accel") ||
	                   config_env(results, comparison->new, "accel");
	char rows[48] = "them", settings[32] = "OUT= ROUNDS=";

	if (boots)
		append(settings, sizeof settings, "%u", boots);
	for (uint32_t i = 0; i < taken; i++)
		is_addition |= needs_settings(names[i]);
	/* A later setting wins. The first OUT is taken, and fewer rows get more rounds.
	 */
	if (is_addition) {
		dictionary_free(&command.cases);
		taken = fill_command(&command, settings, names, count);
	}
	dictionary_free(&command.cases);
	if (!taken)
		return;
	if (taken < comparison->tally[VERDICT_UNCLEAR])
		snprintf(rows, sizeof rows, "the likeliest %u", taken);
	mail_line(0, "%s %s again, %s:",
	          ours || comparison->paired ? "To measure" : "If osgauge can measure",
	          rows,
	          comparison->paired ? "add this to the same ab command"
	          : is_addition      ? "add this to each side's command"
	                             : "run on each side");
	markdown_fence();
	/* Only within double quotes does a backslash join lines. */
	if (*command.lines[1])
		printf("%s \\\n%s\"\n", command.lines[0], command.lines[1]);
	else
		printf("%s\"\n", command.lines[0]);
	markdown_fence();
}

void print_advice(const struct results *results, const struct comparison *comparison)
{
	if (!comparison->tally[VERDICT_UNCLEAR])
		return;
	uint32_t unclear, count = 0;
	uint32_t *ranked = rank_unclear(results, comparison, &unclear);
	const char **names = allocate(unclear, sizeof *names);

	for (uint32_t i = 0; i < unclear; i++) {
		names[count] =
		    results->metrics[comparison->changes[ranked[i]].metric].name;
		count += can_be_measured(names[count]);
	}
	mail_gap();
	print_command(results, comparison, names, count, 0);
	free((void *)names);
	free(ranked);
}
