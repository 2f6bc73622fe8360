#include <string.h>

#include "run/measurement.h"
#include "run/process.h"
#include "run/say.h"

#define SEE_HELP "; see 'osgauge ab --help'"

enum { MAX_SIDE_TEXT = 1000 };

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

static void take_option(struct ab_line *line, char ***word)
{
	struct ab_options *options = &line->options;
	const char *threshold = option_value(word, "--threshold"), *name = **word;

	if (threshold && !parse_percent(threshold, &options->threshold))
		reject("--threshold takes a percentage above 0 and up to 1000, not '%s'",
		       threshold);
	if (threshold)
		name = "--threshold";
	else if (!matches_any(name, "--check --commands --all --markdown --tsv"))
		reject("unknown option '%s'" SEE_HELP, name);
	options->check |= !strcmp(name, "--check");
	if (!strcmp(name, "--commands"))
		options->commands = true;
	else
		add_words(&options->for_report, COMMAND(name, threshold));
	if (has_word(&options->for_report, "--tsv") &&
	    has_word(&options->for_report, "--markdown"))
		reject("give --tsv or --markdown, not both");
}

/* "ab '' BOOT=a BOOT=b BOOT=c" looks like four sides. */
static void add_shared_setting(struct words *settings, const char *word)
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
	struct ab_line line = {0};
	struct words more_sides = {0};
	const char *value;

	for (char **word = arguments; *word; word++) {
		if ((value = option_value(&word, "--side")))
			add_word(&more_sides, value);
		else if (starts_with(*word, "--"))
			take_option(&line, &word);
		else if (line.sides.count < 2)
			add_word(&line.sides, *word);
		else
			add_shared_setting(&line.settings, *word);
	}
	if (line.sides.count < 2)
		reject("ab needs two %s" SEE_HELP,
		       line.options.commands ? "commands" : "sides");
	add_words(&line.sides, more_sides.at);
	if (line.sides.count > MAX_SIDES)
		reject("there are %zu sides, and %d is the most", line.sides.count,
		       MAX_SIDES);
	const double percent = 100 * line.options.threshold;

	line.to_repeat = kept("%s%s%s", line.options.check ? " --check" : "",
	                      percent ? kept(" --threshold %g", percent) : "",
	                      line.options.commands ? " --commands" : "");
	return line;
}

/* Takes one KEY=value off the start of the wrapper, if there is one. */
static bool take_setting(struct side *side)
{
	const char *text = side->wrapper = trimmed(side->wrapper, strlen(side->wrapper));
	const size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");

	if (is_command_key(text) && text[strspn(text, LETTERS_AND_DIGITS "_")] == '=')
		reject("side %s: %.*s is for all sides; to compare commands, use "
		       "ab --commands",
		       side->name, (int)strcspn(text, "="), text);
	if (!length || text[length] != '=')
		return false;
	const char *name = trimmed(text, length), *value = text + length + 1;
	const enum key key = key_named(name);
	const bool quoted = *value == '"' || *value == '\'';
	const char *end =
	    quoted ? strchr(value + 1, *value) : value + strcspn(value, " ");

	if (key == KEY_COUNT) {
		say("side %s: %s is not a setting, so it goes in the environment",
		    side->name, name);
		return false;
	}
	if (key < FIRST_SIDE_KEY)
		reject("side %s: %s is for all sides: give it after them", side->name,
		       name);
	if (!end)
		reject("side %s: %s has no closing quote", side->name, name);
	value += quoted;
	if (end == value)
		reject("side %s: %s needs a value", side->name, name);
	if (side->settings.origin[key] == FROM_SIDE)
		reject("side %s: %s is given twice; for another side, use --side",
		       side->name, name);
	set_key(&side->settings, name, kept("%.*s", (int)(end - value), value), FROM_SIDE,
	        "");
	side->wrapper = end + quoted;
	return true;
}

struct side read_side(const struct settings *shared, size_t index, const char *text,
                      bool is_command)
{
	struct side side = {*shared, kept("%c", (int)('A' + index)), .wrapper = ""};

	if (has_control_character(text))
		reject("side %s must be one line without control characters", side.name);
	if (strlen(text) > MAX_SIDE_TEXT)
		reject("side %s is longer than %d bytes", side.name, MAX_SIDE_TEXT);
	if (is_command && !*trimmed(text, strlen(text)))
		reject("command %s is empty", side.name);
	if (is_command)
		side.command = text;
	else if (is_directory(text))
		set_key(&side.settings, "BIN", text, FROM_SIDE, "");
	else
		side.wrapper = text;
	while (take_setting(&side))
		continue;
	return checked_side(side);
}
