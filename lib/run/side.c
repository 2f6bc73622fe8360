#include "run/side.h"

#include <string.h>

#include "run/labels.h"
#include "run/say.h"
#include "run/validate.h"

enum { MAX_SIDE_TEXT = 1000 };

extern char **environ;

struct words side_variables(const struct side *side)
{
	struct words variables = {0};

	for (enum key key = FIRST_PROBE_KEY; key < KEY_COUNT; key++)
		if (*side->settings.text[key])
			add_word(&variables, kept("OSGAUGE_%s=%s", key_names[key],
			                          side->settings.text[key]));
	for (char **entry = environ; *entry; entry++)
		if (matches_any(*entry, "OSGAUGE_CMD_* OSGAUGE_PREPARE_*"))
			add_word(&variables, *entry);
	if (side->command)
		add_word(&variables, kept("OSGAUGE_CMD_ab=%s", side->command));
	return variables;
}

struct side lone_side(const struct settings *settings)
{
	return (struct side){
	    .settings = *settings,
	    .wrapper = "",
	    .probes = find_probes(settings->text[KEY_BIN], settings->places.build)};
}

static void set_side_key(struct side *side, enum key key, const char *value)
{
	const char *shown =
	    key == KEY_BOOT ? without_directories(value)
	                    : last_parts(value, key == KEY_BIN || key == KEY_GUEST_FILES);

	set_key(&side->settings, key_names[key], value, kept("side %s: ", side->name));
	if (key == KEY_LABEL || key == KEY_NOTE)
		return;
	if (key == KEY_PEER)
		shown = value = "...";
	side->description = kept("%s%s=%s ", side->description, key_names[key], shown);
	side->in_full = kept("%s%s=%s ", side->in_full, key_names[key], value);
}

/* Takes one KEY=value off the start of the wrapper, if there is one. */
static bool take_setting(struct side *side)
{
	const char *text = side->wrapper = trimmed(side->wrapper, strlen(side->wrapper));
	const size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");

	if (is_command_key(text) && text[strspn(text, LETTERS_AND_DIGITS "_")] == '=')
		reject("side %s: %.*s is for both sides; to compare two commands, use "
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
		reject("side %s: %s is for both sides: give it after them", side->name,
		       name);
	if (!end)
		reject("side %s: %s has no closing quote", side->name, name);
	value += quoted;
	if (end == value)
		reject("side %s: %s needs a value", side->name, name);
	set_side_key(side, key, kept("%.*s", (int)(end - value), value));
	side->wrapper = end + quoted;
	return true;
}

static struct side begin_side(const struct settings *shared, const char *name,
                              const char *text)
{
	struct side side = {*shared, name, "", .description = "", .in_full = ""};
	const char **label = &side.settings.text[KEY_LABEL];

	if (has_control_character(text))
		reject("side %s must be one line without control characters", name);
	if (strlen(text) > MAX_SIDE_TEXT)
		reject("side %s is longer than %d bytes", name, MAX_SIDE_TEXT);
	*label = shared->given[KEY_LABEL] ? kept("%s %s", *label, name) : NULL;
	return side;
}

static void take_command(struct side *side, const char *text)
{
	if (!*trimmed(text, strlen(text)))
		reject("command %s is empty", side->name);
	side->command = text;
}

static void take_settings_and_wrapper(struct side *side, const char *text)
{
	if (is_directory(text))
		set_side_key(side, KEY_BIN, text);
	else
		side->wrapper = text;
	while (take_setting(side))
		continue;
}

static struct side read_side(const struct settings *shared, const char *name,
                             const char *text, bool is_command)
{
	struct side side = begin_side(shared, name, text);
	const char **settings = side.settings.text;

	(is_command ? take_command : take_settings_and_wrapper)(&side, text);
	const char *shell_text = is_command ? side.command : side.wrapper;

	text = kept("%s%s", side.description, without_directories(shell_text));
	text = trimmed(text, strlen(text));
	side.description = *text ? text : "none";
	side.in_full = settings[KEY_LABEL] ? "" : kept("%s%s", side.in_full, shell_text);
	if (!settings[KEY_LABEL])
		settings[KEY_LABEL] = *text ? label_from(text) : "plain";
	if (!*settings[KEY_LABEL])
		settings[KEY_LABEL] = name;
	check_settings(&side.settings);
	side.probes = find_probes(settings[KEY_BIN], shared->places.build);
	/* A wrapper may change directory. */
	set_key(&side.settings, "SCRATCH", absolute_path(settings[KEY_SCRATCH]), "");
	return side;
}

static bool share_label(const struct side sides[MAX_SIDES])
{
	return !strcmp(sides[0].settings.text[KEY_LABEL],
	               sides[1].settings.text[KEY_LABEL]);
}

void read_sides(struct side sides[MAX_SIDES], const struct settings *shared,
                char *const texts[MAX_SIDES], bool are_commands)
{
	sides[0] = read_side(shared, "A", texts[0], are_commands);
	sides[1] = read_side(shared, "B", texts[1], are_commands);
	if (!share_label(sides))
		return;
	for (int i = 0; i < MAX_SIDES; i++) {
		const char *word = telling_word(sides[i].in_full, sides[!i].in_full);

		if (word)
			sides[i].settings.text[KEY_LABEL] = word;
	}
	if (!share_label(sides))
		return;
	for (int i = 0; i < MAX_SIDES; i++)
		sides[i].settings.text[KEY_LABEL] =
		    kept("%s %s", sides[i].name, sides[i].settings.text[KEY_LABEL]);
}
