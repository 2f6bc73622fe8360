#include "run/side.h"

#include <string.h>

#include "base/public.h"
#include "run/say.h"
#include "run/validate.h"

enum { MAX_SIDE_TEXT = 1000 };

struct words side_variables(const struct side *side)
{
	struct words variables = command_variables();

	for (enum key key = FIRST_PROBE_KEY; key < KEY_COUNT; key++)
		if (*side->settings.text[key])
			add_word(&variables, kept("OSGAUGE_%s=%s", key_names[key],
			                          side->settings.text[key]));
	if (side->command)
		add_word(&variables, kept("OSGAUGE_CMD_ab=%s", side->command));
	return variables;
}

static struct side checked(struct side side)
{
	const char **settings = side.settings.text;

	side.probes = find_probes(settings[KEY_BIN], side.settings.places.build);
	check_settings(&side.settings);
	hide_name(settings[KEY_PEER]);
	/* A wrapper may change directory. */
	settings[KEY_SCRATCH] = absolute_path(settings[KEY_SCRATCH]);
	return side;
}

struct side lone_side(const struct settings *settings)
{
	return checked((struct side){*settings, .wrapper = ""});
}

static void set_own_key(struct side *side, enum key key, const char *value)
{
	for (size_t i = 0; i < side->own_key_count; i++)
		if (side->own_keys[i] == key)
			reject("side %s: %s is given twice; for another side, use --side",
			       side->name, key_names[key]);
	set_key(&side->settings, key_names[key], value, kept("side %s: ", side->name));
	side->own_keys[side->own_key_count++] = key;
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
	set_own_key(side, key, kept("%.*s", (int)(end - value), value));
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
		set_own_key(&side, KEY_BIN, text);
	else
		side.wrapper = text;
	while (take_setting(&side))
		continue;
	return checked(side);
}
