/* The commands that repeat a comparison, folded so that a shell joins them again. */
#include <string.h>

#include "report/compare/page.h"
#include "report/mail.h"

enum { ROOM = MAIL_WIDTH - 2 }; /* before a closing quote and a backslash */
enum { MOST_LINES = 12 };       /* in a mail */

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

static void add_folded(struct words *lines, const char *command)
{
	const char *start = "  ";
	bool in_quotes = false;

	while (strlen(start) + strlen(command) > MAIL_WIDTH) {
		const size_t length =
		    find_break(command, ROOM - strlen(start), &in_quotes);
		const bool between_words = command[length] == ' ' && !in_quotes;

		add_word(lines, kept("%s%.*s%s\\", start, (int)length, command,
		                     between_words ? " "
		                     : in_quotes   ? "'"
		                                   : ""));
		start = between_words ? "    " : in_quotes ? "'" : "";
		command += length + between_words;
	}
	add_word(lines, kept("%s%s", start, command));
}

struct words repeat_lines(const struct page *page)
{
	const struct compare_options *options = &page->options;
	struct words commands = {0}, lines = {0};

	/* A mail does not hold its command, nor does a file of release 0.1. */
	for (uint32_t side = 0; side < page->side_count; side++)
		if (config_env(page->results, side, "command"))
			add_once(&commands, config_env(page->results, side, "command"));
		else if (config_env(page->results, side, "profile"))
			add_once(&commands, "osgauge run LIKE=FILE");
	if (!commands.count)
		return lines;
	if (commands.count > 1 || !starts_with(*commands.at, "osgauge ab "))
		add_word(&commands,
		         kept("osgauge compare%s%s BASE.txt -- NEW.txt",
		              options->threshold > 0
		                  ? kept(" --threshold %g", 100 * options->threshold)
		                  : "",
		              options->only
		                  ? kept(" --only %s", shell_quoted(options->only))
		                  : ""));
	add_word(&lines, commands.count > 1 ? "To repeat, run on each side and compare:"
	                                    : "To repeat:");
	if (commands.count == 1 && strlen(*lines.at) + strlen(*commands.at) < MAIL_WIDTH)
		*lines.at = kept("%s %s", *lines.at, commands.at[--commands.count]);
	for (size_t i = 0; i < commands.count; i++)
		add_folded(&lines, commands.at[i]);
	if (lines.count > at_most(page, MOST_LINES)) {
		lines.count = 1;
		*lines.at = "To repeat, see the long commands that --all prints.";
	}
	return lines;
}
