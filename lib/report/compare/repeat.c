/* The commands that repeat a comparison, folded so that a shell joins them again. */
#include <string.h>

#include "report/compare/page.h"
#include "report/mail.h"
#include "report/markdown.h"

#define INTRODUCTION "To repeat:"

enum { ROOM = MAIL_WIDTH - 2 }; /* before a closing quote and a backslash */

/*
 * Where to end a line that has this much room: at the last blank between words, or else
 * within one. Keeps track of whether that place is within single quotes.
 */
static size_t find_break(const char *text, size_t room, bool *in_quotes)
{
	size_t blank = 0, at = 0;

	for (; at < room; at++) {
		if (text[at] == '\\' && !*in_quotes && ++at == room)
			return blank ? blank : at - 1;
		if (text[at] == '\'' && (*in_quotes || !at || text[at - 1] != '\\'))
			*in_quotes = !*in_quotes;
		if (text[at] == ' ' && !*in_quotes && at &&
		    (at < strlen("--side") ||
		     !starts_with(text + at - strlen("--side"), "--side")))
			blank = at;
	}
	*in_quotes &= !blank;
	return blank ? blank : at;
}

static void print_folded(const char *command)
{
	const char *start = "  ";
	bool in_quotes = false;

	while (strlen(start) + strlen(command) > MAIL_WIDTH) {
		const size_t length =
		    find_break(command, ROOM - strlen(start), &in_quotes);
		const bool between_words = command[length] == ' ' && !in_quotes;

		mail_line(0, "%s%.*s%s\\", start, (int)length, command,
		          between_words ? " "
		          : in_quotes   ? "'"
		                        : "");
		start = between_words ? "    " : in_quotes ? "'" : "";
		command += length + between_words;
	}
	mail_line(0, "%s%s", start, command);
}

/* " KEY=VALUE", or "". */
static const char *setting(const struct results *results, uint32_t config,
                           const char *name, const char *key)
{
	const char *value = config_env(results, config, key);

	return value && *value && strcmp(value, "default") != 0
	           ? kept(" %s=%s", name, shell_quoted(value))
	           : "";
}

/* The files of release 0.1 do not hold their command, so it is pieced together. */
static const char *command_of(const struct page *page, uint32_t config)
{
	const struct results *results = page->results;
	const char *command = config_env(results, config, "command");
	const char *only = setting(results, config, "ONLY", "only");

	if (command || !config_env(results, config, "profile"))
		return command;
	if (is_printed(results, config))
		return "osgauge run LIKE=MAIL";
	const bool paired = config_env(results, config, "pair"),
	           commands = paired && !strcmp(only, " ONLY=lat_cmd/ab");

	command = commands ? "osgauge ab --commands"
	          : paired ? "osgauge ab"
	                   : "osgauge run";
	for (uint32_t side = 0; paired && side < 2; side++) {
		const char *wrapper = config_env(results, side, "wrapper");

		command = kept("%s %s", command, shell_quoted(wrapper ? wrapper : ""));
	}
	return kept("%s%s%s%s", command, setting(results, config, "PROFILE", "profile"),
	            commands ? "" : only, setting(results, config, "SKIP", "skip"));
}

void print_repeat(const struct page *page)
{
	const struct compare_options *options = &page->options;
	struct words commands = {0};

	for (uint32_t side = 0; side < page->side_count; side++) {
		const char *command = command_of(page, side);

		if (command)
			add_once(&commands, command);
	}
	if (!commands.count)
		return;
	const bool one_command =
	    commands.count == 1 && starts_with(*commands.at, "osgauge ab ");

	if (one_command && !is_markdown() &&
	    strlen(INTRODUCTION) + strlen(*commands.at) < MAIL_WIDTH) {
		mail_line(0, INTRODUCTION " %s", *commands.at);
		return;
	}
	if (!one_command)
		add_word(&commands,
		         kept("osgauge compare%s%s%s BASE.txt -- NEW.txt",
		              options->threshold > 0
		                  ? kept(" --threshold %g", 100 * options->threshold)
		                  : "",
		              options->only ? " --only " : "",
		              options->only ? shell_quoted(options->only) : ""));
	mail_line(0, "%s",
	          one_command ? INTRODUCTION
	                      : "To repeat, run on each side and compare:");
	markdown_fence();
	for (size_t i = 0; i < commands.count; i++)
		print_folded(commands.at[i]);
	markdown_fence();
}
