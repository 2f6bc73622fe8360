#include "run/ab_line.h"

#include <string.h>

#include "run/process.h"
#include "run/say.h"

#define SEE_HELP "; see 'osgauge ab --help'"

/* The value of "NAME VALUE" or "NAME=VALUE", which it steps over; else NULL. */
static const char *option_value(char ***word, const char *name)
{
	if (starts_with(**word, kept("%s=", name)))
		return **word + strlen(name) + 1;
	if (strcmp(**word, name) != 0)
		return NULL;
	if (!(*word)[1])
		reject("%s needs a value" SEE_HELP, name);
	return *++*word;
}

static void take_threshold(struct ab_line *line, const char *text)
{
	if (!parse_percent(text, &line->options.threshold))
		reject("--threshold takes a percentage above 0 and up to 1000, not '%s'",
		       text);
	add_words(&line->options.for_report, COMMAND("--threshold", text));
}

static void take_option(struct ab_options *options, const char *word)
{
	if (!strcmp(word, "--commands")) {
		options->commands = true;
		return;
	}
	if (!matches_any(word, "--check --all --markdown --tsv"))
		reject("unknown option '%s'" SEE_HELP, word);
	options->check |= !strcmp(word, "--check");
	add_word(&options->for_report, word);
	if (has_word(&options->for_report, "--tsv") &&
	    has_word(&options->for_report, "--markdown"))
		reject("give --tsv or --markdown, not both");
}

/* "ab '' BOOT=a BOOT=b BOOT=c" looks like four sides. */
static void take_setting(struct words *settings, const char *word)
{
	const int length = (int)strcspn(word, "=");

	if (!word[length] || strcspn(word, " ") < (size_t)length)
		reject("expected KEY=value, not '%s'; for another side, use --side",
		       word);
	for (size_t i = 0; i < settings->count; i++)
		if (starts_with(settings->at[i], kept("%.*s=", length, word)))
			reject("%.*s is given twice; for another side, use --side",
			       length, word);
	add_word(settings, word);
}

struct ab_line read_ab_line(char **arguments)
{
	static const char *none[1];
	struct ab_line line = {0};
	struct words more_sides = {0};
	const char *value;

	for (char **word = arguments; *word; word++) {
		if ((value = option_value(&word, "--side")))
			add_word(&more_sides, value);
		else if ((value = option_value(&word, "--threshold")))
			take_threshold(&line, value);
		else if (starts_with(*word, "--"))
			take_option(&line.options, *word);
		else if (line.sides.count < 2)
			add_word(&line.sides, *word);
		else
			take_setting(&line.settings, *word);
	}
	if (line.sides.count < 2)
		reject("ab needs two %s" SEE_HELP,
		       line.options.commands ? "commands" : "sides");
	for (size_t i = 0; i < more_sides.count; i++)
		add_word(&line.sides, more_sides.at[i]);
	if (line.sides.count > MAX_SIDES)
		reject("there are %zu sides, and %d is the most", line.sides.count,
		       MAX_SIDES);
	if (!line.settings.count)
		line.settings.at = none;
	const double percent = 100 * line.options.threshold;

	line.to_repeat = kept("%s%s%s", line.options.check ? " --check" : "",
	                      percent ? kept(" --threshold %g", percent) : "",
	                      line.options.commands ? " --commands" : "");
	return line;
}
