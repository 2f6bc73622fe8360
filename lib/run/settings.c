#include "run/settings.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "probe/scratch.h"
#include "run/say.h"

enum { MAX_COMMANDS = 16, MAX_COMMAND_NAME = 24, MAX_SECONDS = 86400 };

static struct rule {
	const char *name;
	enum { TEXT, PATH, CHOICE, NUMBER, SIZE, HOST } kind;
	uint32_t most; /* of a number, or a text's bytes if not 0 */
	const char *usual, *choices;
} rules[KEY_COUNT] = {
    [KEY_PROFILE] = {"PROFILE", CHOICE, .usual = "default", PROFILES},
    [KEY_ROUNDS] = {"ROUNDS", NUMBER, .most = 1000},
    [KEY_ONLY] = {"ONLY", .kind = TEXT},
    [KEY_SKIP] = {"SKIP", .kind = TEXT},
    [KEY_RESULTS] = {"RESULTS", .kind = PATH},
    [KEY_OUT] = {"OUT", .kind = PATH},
    [KEY_LIKE] = {"LIKE", .kind = PATH},
    [KEY_LIMIT] = {"LIMIT", NUMBER, MAX_SECONDS, .usual = "60"},
    [KEY_ACCEL] = {"ACCEL", CHOICE, .usual = "count", "count, kvm, hvf"},
    [KEY_WHY] = {"WHY", CHOICE, .usual = "no", "yes, no"},
    [KEY_LABEL] = {"LABEL", TEXT, .most = 100},
    [KEY_NOTE] = {"NOTE", TEXT, .most = 1000},
    [KEY_BIN] = {"BIN", .kind = PATH},
    [KEY_KERNEL] = {"KERNEL", .kind = PATH},
    [KEY_BOOT] = {"BOOT", TEXT, .most = 900},
    [KEY_GUEST_FILES] = {"GUEST_FILES", .kind = PATH},
    [KEY_GUEST_MODULES] = {"GUEST_MODULES", .kind = PATH},
    [KEY_GUEST_FS] = {"GUEST_FS", .kind = TEXT},
    [KEY_GUEST_CPU] = {"GUEST_CPU", .kind = TEXT},
    [KEY_QEMU] = {"QEMU", .kind = PATH},
    [KEY_SCRATCH] = {"SCRATCH", .kind = PATH},
    [KEY_TIMEOUT] = {"TIMEOUT", NUMBER, MAX_SECONDS, .usual = "10"},
    [KEY_MEMORY] = {"MEMORY", .kind = SIZE},
    [KEY_DISK] = {"DISK", .kind = SIZE},
    [KEY_PEER] = {"PEER", .kind = HOST},
    [KEY_COMMAND_OUTPUT] = {"COMMAND_OUTPUT", CHOICE, .choices = "null, pipe"},
};

enum key key_named(const char *name)
{
	enum key key = 0;

	while (key < KEY_COUNT && strcmp(rules[key].name, name) != 0)
		key++;
	return key;
}

const char *key_name(enum key key)
{
	return rules[key].name;
}

bool is_command_key(const char *name)
{
	return starts_with(name, "CMD_") || starts_with(name, "PREPARE_");
}

bool is_path_key(enum key key)
{
	return rules[key].kind == PATH;
}

uint32_t setting_count(const struct settings *settings, enum key key)
{
	uint64_t count;

	return parse_count(settings->text[key], &count)
	           ? (uint32_t)min_u64(count, UINT32_MAX)
	           : 0;
}

struct words probe_variables(const struct settings *settings)
{
	struct words variables = {0};

	for (size_t i = 0; i < settings->commands.count; i++)
		add_text(&variables, ENV_PREFIX "%s", settings->commands.at[i]);
	for (enum key key = FIRST_PROBE_KEY; key < KEY_COUNT; key++)
		if (*settings->text[key])
			add_text(&variables, ENV_PREFIX "%s=%s", rules[key].name,
			         settings->text[key]);
	return variables;
}

const char *tool_path(const struct settings *settings, const char *name)
{
	return kept("%s/tools/%s", settings->places.build, name);
}

bool has_control_character(const char *text)
{
	while (*text && !iscntrl((unsigned char)*text))
		text++;
	return *text;
}

bool is_directory(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

struct words paths_in(const char *directory)
{
	DIR *listing = opendir(directory);
	struct words paths = {0};

	for (const struct dirent *entry; listing && (entry = readdir(listing));)
		if (!matches_any(entry->d_name, ". .."))
			add_text(&paths, "%s/%s", directory, entry->d_name);
	if (listing)
		closedir(listing);
	return paths;
}

struct settings default_settings(struct places places)
{
	struct settings settings = {.places = places};
	struct utsname system;

	if (uname(&system) < 0)
		give_up("name the kernel");
	rules[KEY_LABEL].usual = kept("%s", system.release);
	rules[KEY_RESULTS].usual = places.results;
	rules[KEY_BIN].usual = places.build;
	rules[KEY_SCRATCH].usual = scratch_root(NULL);
	for (enum key key = 0; key < KEY_COUNT; key++)
		set_key(&settings, rules[key].name, "", BY_DEFAULT, "");
	return settings;
}

/* In a new list, as sides share the old one. */
static void set_command(struct settings *settings, const char *key, const char *value,
                        const char *where)
{
	const char *name = strchr(key, '_') + 1;
	const size_t length = strspn(name, LETTERS_AND_DIGITS "_");
	const struct words before = settings->commands;

	if (!length || name[length] || length > MAX_COMMAND_NAME)
		reject("%s%s: the name must be 1 to %d letters, digits or _", where, key,
		       MAX_COMMAND_NAME);
	settings->commands = (struct words){0};
	for (size_t i = 0; i < before.count; i++)
		if (!starts_with(before.at[i], kept("%s=", key)))
			add_word(&settings->commands, before.at[i]);
	if (*value)
		add_text(&settings->commands, "%s=%s", key, value);
}

void set_key(struct settings *settings, const char *name, const char *value,
             enum setting_origin origin, const char *where)
{
	const enum key key = key_named(name);

	if (is_command_key(name)) {
		set_command(settings, name, value, where);
		return;
	}
	if (key == KEY_COUNT)
		reject("%sunknown setting '%s'; see 'osgauge help'", where, name);
	const char *usual = rules[key].usual ? rules[key].usual : "";

	if (!*value || (origin == FROM_CONFIG && !strcmp(value, usual))) {
		value = usual;
		origin = BY_DEFAULT;
	}
	if (has_control_character(value))
		reject("%s%s must be one line without control characters", where, name);
	/* No path may look like an option. */
	const bool guarded =
	    is_path_key(key) && *value == '-' && (key != KEY_OUT || value[1]);

	settings->text[key] = kept("%s%s", guarded ? "./" : "", value);
	settings->origin[key] = origin;
}

static _Noreturn void reject_key(const struct settings *settings, enum key key,
                                 const char *cause)
{
	reject("%s=%s: %s", rules[key].name, settings->text[key], cause);
}

/* Tries it: permissions do not tell all. */
void check_writable(const struct settings *settings, enum key key, const char *path)
{
	const char *trial = kept("%s/.osgauge-%ld", path, (long)getpid());

	if (!is_directory(path))
		reject_key(settings, key, "no such directory");
	if (mkdir(trial, 0700) || rmdir(trial))
		reject_key(settings, key,
		           kept("cannot write there: %s", strerror(errno)));
}

/* What is wrong with a setting that is not empty, or NULL. */
static const char *fault_in(const struct settings *settings, enum key key)
{
	const struct rule *rule = &rules[key];
	const char *text = settings->text[key];
	const uint32_t count = setting_count(settings, key);
	uint64_t bytes;

	if (rule->kind == CHOICE && !matches_any(text, rule->choices)) {
		const char *last = strrchr(rule->choices, ',');

		return kept("expected %.*s or%s", (int)(last - rule->choices),
		            rule->choices, last + 1);
	}
	if (rule->kind == NUMBER && (*text == '0' || !count || count > rule->most))
		return kept("expected a whole number from 1 to %u", rule->most);
	if (rule->kind == SIZE && (!parse_size(text, 1, &bytes) || !bytes))
		return "expected a size above 0, such as 512m or 2g";
	if (rule->kind == HOST &&
	    (*text == '-' || text[strspn(text, LETTERS_AND_DIGITS "_.:%-")]))
		return "expected a host name or address";
	if (key == KEY_PEER && *settings->text[KEY_KERNEL])
		return "a guest has no network";
	if (key >= KEY_BOOT && key <= KEY_GUEST_CPU && !*settings->text[KEY_KERNEL])
		return "a guest's settings need a KERNEL";
	if (key == KEY_LABEL && !text[strspn(text, " ")])
		return "it is only blanks";
	return NULL;
}

void check_settings(const struct settings *settings)
{
	int commands = 0;

	for (enum key key = 0; key < KEY_COUNT; key++) {
		const struct rule *rule = &rules[key];

		if (rule->kind == TEXT && rule->most &&
		    strlen(settings->text[key]) > rule->most)
			reject("%s is longer than %u bytes", rule->name, rule->most);
		if (*settings->text[key] && fault_in(settings, key))
			reject_key(settings, key, fault_in(settings, key));
	}
	for (size_t i = 0; i < settings->commands.count; i++)
		commands += starts_with(settings->commands.at[i], "CMD_");
	if (commands > MAX_COMMANDS)
		reject("there are %d CMD_ settings, and %d is the most", commands,
		       MAX_COMMANDS);
	check_writable(settings, KEY_SCRATCH, settings->text[KEY_SCRATCH]);
}
