#include "run/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "run/say.h"

enum { MAX_COMMAND_NAME = 24 };

extern char **environ;

const char *const key_names[KEY_COUNT] = {
    "PROFILE",   "ROUNDS",        "ONLY",    "SKIP",        "RESULTS",       "OUT",
    "LIKE",      "LIMIT",         "ACCEL",   "WHY",         "LABEL",         "NOTE",
    "BIN",       "KERNEL",        "BOOT",    "GUEST_FILES", "GUEST_MODULES", "GUEST_FS",
    "GUEST_CPU", "QEMU",          "SCRATCH", "TIMEOUT",     "MEMORY",        "DISK",
    "PEER",      "COMMAND_OUTPUT"};

enum key key_named(const char *name)
{
	enum key key = 0;

	while (key < KEY_COUNT && strcmp(key_names[key], name) != 0)
		key++;
	return key;
}

bool has_control_character(const char *text)
{
	while (*text && !iscntrl((unsigned char)*text))
		text++;
	return *text;
}

const char *tool_path(const struct settings *settings, const char *name)
{
	return kept("%s/tools/%s", settings->places.build, name);
}

bool is_command_key(const char *name)
{
	return starts_with(name, "CMD_") || starts_with(name, "PREPARE_");
}

bool is_path_key(enum key key)
{
	return matches_any(key_names[key], "RESULTS OUT LIKE BIN KERNEL GUEST_FILES "
	                                   "GUEST_MODULES QEMU SCRATCH");
}

struct words command_variables(void)
{
	struct words variables = {0};

	for (char **entry = environ; *entry; entry++)
		if (starts_with(*entry, ENV_PREFIX) &&
		    is_command_key(*entry + strlen(ENV_PREFIX)) &&
		    matches_any(*entry, "*=?*"))
			add_word(&variables, *entry);
	return variables;
}

/* For lat_cmd, which finds it in the environment. */
static void set_command(const char *key, const char *value, const char *where)
{
	const char *name = strchr(key, '_') + 1;
	const size_t length = strspn(name, LETTERS_AND_DIGITS "_");

	if (!length || name[length] || length > MAX_COMMAND_NAME)
		reject("%s%s: the name must be 1 to %d letters, digits or _", where, key,
		       MAX_COMMAND_NAME);
	if (setenv(kept(ENV_PREFIX "%s", key), value, !starts_with(where, "CONFIG")))
		give_up("set a variable");
}

void set_key(struct settings *settings, const char *name, const char *value,
             const char *where)
{
	const enum key key = key_named(name);

	if (is_command_key(name)) {
		set_command(name, value, where);
		return;
	}
	if (key == KEY_COUNT)
		reject("%sunknown setting '%s'; see 'osgauge help'", where, name);
	if (has_control_character(value))
		reject("%s%s must be one line without control characters", where, name);
	const bool is_path =
	    is_path_key(key) && (key != KEY_OUT || strcmp(value, "-") != 0);

	/* No path may look like an option. */
	settings->text[key] = kept("%s%s", is_path && *value == '-' ? "./" : "", value);
	settings->given[key] = !starts_with(where, "CONFIG");
}
