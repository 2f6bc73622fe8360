/* Loads the settings: from CONFIG, then the environment, then the arguments. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "probe/scratch.h"
#include "run/say.h"
#include "run/settings.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_CONFIG_LINE = 4096 };

extern char **environ;

/* Without its quotes or its comment. */
static const char *value_in(const char *text, const char *where)
{
	const char *start = trimmed(text, strlen(text));
	size_t length = 0;

	if (*start != '"' && *start != '\'') {
		while (text[length] &&
		       !(isblank((unsigned char)text[length]) && text[length + 1] == '#'))
			length++;
		return trimmed(text, length);
	}
	const char *end = strchr(start + 1, *start);

	if (!end)
		reject("%sno closing quote", where);
	const char *rest = trimmed(end + 1, strlen(end + 1));

	if (*rest && *rest != '#')
		reject("%stext after the closing quote", where);
	return kept("%.*s", (int)(end - start - 1), start + 1);
}

/* NULL at the end. */
static const char *next_line(FILE *file, const char *where)
{
	char line[MAX_CONFIG_LINE + 1] = "";
	size_t length = 0;
	int byte;

	while ((byte = getc(file)) != EOF && byte != '\n') {
		if (length == MAX_CONFIG_LINE)
			reject("%slonger than %d bytes", where, MAX_CONFIG_LINE);
		if (!byte)
			reject("%snot plain text: save it as UTF-8", where);
		line[length++] = (char)byte;
	}
	if (ferror(file))
		reject("%scannot read it", where);
	const size_t mark =
	    starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

	return length || byte != EOF ? trimmed(line + mark, length - mark) : NULL;
}

/* It is parsed, and never executed. One that does not exist has no settings. */
static void set_from_config(struct settings *settings)
{
	const char *path = settings->places.config;
	const bool usual = !strcmp(path, kept("%s/CONFIG", settings->places.top));
	const char *title = usual ? "CONFIG" : kept("CONFIG %s", path);
	struct stat status;

	if (stat(path, &status))
		return;
	FILE *file = S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;

	if (!file)
		reject("cannot read %s", path);
	for (int number = 1;; number++) {
		const char *where = kept("%s, line %d: ", title, number);
		const char *line = next_line(file, where);

		if (!line)
			break;
		if (strchr(line, '\r'))
			reject("%slines must end in LF or CRLF, not in CR alone", where);
		if (!*line || *line == '#')
			continue;
		if (!strchr(line, '='))
			reject("%sexpected KEY=value", where);
		set_key(settings, up_to(line, "="),
		        value_in(strchr(line, '=') + 1, where), where);
	}
	fclose(file);
}

static void set_from_environment(struct settings *settings)
{
	for (char **entry = environ; *entry; entry++) {
		if (!starts_with(*entry, ENV_PREFIX) || !strchr(*entry, '='))
			continue;
		const char *start = *entry + strlen(ENV_PREFIX),
		           *equals = strchr(start, '=');
		const char *name = kept("%.*s", (int)(equals - start), start);

		if (key_named(name) < KEY_COUNT)
			set_key(settings, name, equals + 1, ENV_PREFIX);
		/* Only a warning: the environment is not ours alone. */
		else if (!is_command_key(name) &&
		         !matches_any(name, "BUILD CONFIG FORMAT"))
			say("warning: " ENV_PREFIX "%s is not a setting, and is ignored",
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
	unsetenv(ENV_PREFIX "FORMAT");
	for (enum key key = FIRST_PROBE_KEY; key < KEY_COUNT; key++)
		unsetenv(kept(ENV_PREFIX "%s", key_names[key]));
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
			set_from_argument(&settings, up_to(word, "="), equals + 1);
		else
			reject("expected KEY=value, not '%s'", word);
	}
	fill_defaults(&settings);
	return settings;
}
