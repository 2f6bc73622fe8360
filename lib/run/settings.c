#include "run/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "probe/scratch.h"
#include "run/config.h"
#include "run/say.h"

#define PREFIX "OSGAUGE_"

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
		if (starts_with(*entry, PREFIX) &&
		    is_command_key(*entry + strlen(PREFIX)) &&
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
	if (setenv(kept(PREFIX "%s", key), value, !starts_with(where, "CONFIG")))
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

static void set_from_config(struct settings *settings)
{
	const char *path = settings->places.config;
	const bool usual = !strcmp(path, kept("%s/CONFIG", settings->places.top));
	struct config_file file =
	    open_config(path, usual ? "CONFIG" : kept("CONFIG %s", path));

	while (next_setting(&file))
		set_key(settings, file.key, file.value, file.where);
}

static void set_from_environment(struct settings *settings)
{
	for (char **entry = environ; *entry; entry++) {
		if (!starts_with(*entry, PREFIX) || !strchr(*entry, '='))
			continue;
		const char *start = *entry + strlen(PREFIX), *equals = strchr(start, '=');
		const char *name = kept("%.*s", (int)(equals - start), start);

		if (key_named(name) < KEY_COUNT)
			set_key(settings, name, equals + 1, PREFIX);
		/* Only a warning: the environment is not ours alone. */
		else if (!is_command_key(name) &&
		         !matches_any(name, "BUILD CONFIG FORMAT"))
			say("warning: " PREFIX "%s is not a setting, and is ignored",
			    name);
	}
}

/*
 * In MAKEFLAGS they follow the options, and would override a timed make's variables.
 * The job server goes too: it is closed to us, and a make that finds it so ignores -j.
 */
static void hide_settings_from_make(void)
{
	const char *flags = getenv("MAKEFLAGS");
	const struct words words = split_words(flags ? flags : "", " ");
	const char *options = "";

	for (size_t i = 0; i < words.count; i++) {
		const char *word = words.at[i];

		if (!strcmp(word, "--") || (*word != '-' && strchr(word, '=')))
			break;
		if (!strcmp(word, "-J")) /* bmake's; its descriptors are the next word */
			i++;
		else if (!matches_any(word, "--no-print-directory --jobserver-*"))
			options = kept("%s%s%s", options, *options ? " " : "", word);
	}
	if (*options ? setenv("MAKEFLAGS", options, 1) : unsetenv("MAKEFLAGS"))
		give_up("set a variable");
	unsetenv("MAKELEVEL");
	unsetenv("MAKEOVERRIDES");
	unsetenv("MFLAGS");
}

static void set_from_argument(struct settings *settings, const char *name,
                              const char *value)
{
	set_key(settings, name, value, "");
	if (!is_command_key(name))
		settings->typed[key_named(name)] = true;
}

/* Make names the variables of its command line, and exports their values. */
static void set_from_make(struct settings *settings, const char *list)
{
	const struct words names = split_words(list, " ");
	const char *const for_make =
	    ".* O CC CFLAGS LDFLAGS AR BACKEND PREFIX DESTDIR TESTS";

	for (size_t i = 0; i < names.count; i++) {
		const char *value = getenv(names.at[i]);

		if (!matches_any(names.at[i], for_make))
			set_from_argument(settings, names.at[i], value ? value : "");
	}
	/* Names such as OUT and BIN could mislead a command that is timed. */
	for (size_t i = 0; i < names.count; i++)
		if (!matches_any(names.at[i], for_make))
			unsetenv(names.at[i]);
	hide_settings_from_make();
}

static void fill_defaults(struct settings *settings)
{
	struct utsname system;

	if (uname(&system) < 0)
		give_up("name the kernel");
	unsetenv(PREFIX "FORMAT");
	for (enum key key = FIRST_PROBE_KEY; key < KEY_COUNT; key++)
		unsetenv(kept(PREFIX "%s", key_names[key]));
	const char *const defaults[KEY_COUNT] = {
	    [KEY_PROFILE] = "default",
	    [KEY_TIMEOUT] = "10",
	    [KEY_LIMIT] = "60",
	    [KEY_ACCEL] = "count",
	    [KEY_WHY] = "no",
	    [KEY_LABEL] = system.release,
	    [KEY_RESULTS] = settings->places.results,
	    [KEY_BIN] = settings->places.build,
	    [KEY_SCRATCH] = scratch_root(NULL),
	};

	for (enum key key = 0; key < KEY_COUNT; key++) {
		const char *text = settings->text[key], *usual = defaults[key];
		const bool given = settings->given[key], empty = !text || !*text;

		settings->by_default[key] =
		    empty || (usual && !given && !strcmp(text, usual));
		if (empty)
			set_key(settings, key_names[key], usual ? usual : "", "");
		settings->given[key] = given;
	}
}

struct settings load_settings(char *const *places, char *const *arguments)
{
	struct settings settings = {
	    .places = {places[0], places[1], places[2], places[3]}};

	set_from_config(&settings);
	set_from_environment(&settings);
	for (; *arguments; arguments++) {
		const char *word = *arguments, *equals = strchr(word, '=');

		if (!strcmp(word, "--from-make"))
			set_from_make(&settings, arguments[1] ? *++arguments : "");
		else if (equals)
			set_from_argument(&settings,
			                  trimmed(word, (size_t)(equals - word)),
			                  equals + 1);
		else
			reject("expected KEY=value, not '%s'", word);
	}
	fill_defaults(&settings);
	return settings;
}
