/* The commands that repeat a comparison, folded so that a shell joins them again. */
#include <string.h>

#include "report/compare/page.h"
#include "report/mail.h"

enum { ROOM = MAIL_WIDTH - 3 }; /* before an escaped quote, or a quote and a backslash */
enum { MOST_LINES = 12 };       /* in a mail */

/* A line ends between words; or else after a comma or a blank; or else anywhere. */
static void add_folded(struct words *lines, const char *command)
{
	const char *start = "  ";

	while (strlen(start) + strlen(command) > MAIL_WIDTH) {
		enum { ANYWHERE, IN_LIST, BETWEEN_WORDS } best = ANYWHERE;
		bool quoted = *start == '\'', cut_quoted = false;
		size_t cut = 0;

		for (size_t at = 0; at < ROOM - strlen(start);) {
			const char c = command[at];
			const unsigned kind =
			    c == ' ' && !quoted ? BETWEEN_WORDS : c == ' ' || c == ',';

			at += c == '\\' && !quoted ? 2 : 1;
			quoted ^= c == '\'';
			if (kind >= best) {
				best = kind;
				cut = at;
				cut_quoted = quoted;
			}
		}
		add_text(lines, "%s%.*s%s\\", start, (int)cut, command,
		         cut_quoted ? "'" : "");
		start = best == BETWEEN_WORDS ? "    " : cut_quoted ? "'" : "";
		command += cut;
	}
	add_text(lines, "%s%s", start, command);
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
		add_text(&commands, "osgauge compare%s%s BASE.txt -- NEW.txt",
		         options->threshold > 0
		             ? kept(" --threshold %g", 100 * options->threshold)
		             : "",
		         options->only ? kept(" --only %s", shell_quoted(options->only))
		                       : "");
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
