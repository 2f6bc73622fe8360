/* Loads the settings: from CONFIG, then the environment, then the arguments. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "run/say.h"
#include "run/settings.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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

/* NULL if there is no such file. */
static char *config_text(const char *path)
{
	struct stat status;

	if (stat(path, &status))
		return NULL;
	if ((uint64_t)status.st_size > MIB)
		reject("CONFIG %s is larger than 1 MiB", path);
	const size_t size = (size_t)status.st_size;
	FILE *file = S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
	char *text = lasting(size + 1, 1);

	if (!file || fread(text, 1, size, file) != size || fclose(file))
		reject("cannot read %s", path);
	if (strlen(text) != size)
		reject("CONFIG %s is not plain text: save it as UTF-8", path);
	return text + (starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

/* It is parsed, and never executed. */
static void set_from_config(struct settings *settings)
{
	const char *path = settings->places.config;
	const bool usual = !strcmp(path, kept("%s/CONFIG", settings->places.top));
	char *rest = config_text(path);

	for (int number = 1; rest; number++) {
		const char *where = kept("CONFIG%s%s, line %d: ", usual ? "" : " ",
		                         usual ? "" : path, number);
		const char *line = up_to(strsep(&rest, "\n"), "");

		if (strchr(line, '\r'))
			reject("%slines must end in LF or CRLF, not in CR alone", where);
		if (!*line || *line == '#')
			continue;
		if (!strchr(line, '='))
			reject("%sexpected KEY=value", where);
		set_key(settings, up_to(line, "="),
		        value_in(strchr(line, '=') + 1, where), FROM_CONFIG, where);
	}
}

/* It takes out what probes would read: each side gives them its own. */
static void set_from_environment(struct settings *settings)
{
	struct words entries = {0};

	add_words(&entries, (const char *const *)environ);
	for (size_t i = 0; i < entries.count; i++) {
		if (!matches_any(entries.at[i], ENV_PREFIX "*=*"))
			continue;
		const char *variable = up_to(entries.at[i], "=");
		const char *name = variable + strlen(ENV_PREFIX);
		const bool known = key_named(name) < KEY_COUNT || is_command_key(name);

		if (known)
			set_key(settings, name, strchr(entries.at[i], '=') + 1,
			        FROM_ENVIRONMENT, ENV_PREFIX);
		/* Only a warning: the environment is not ours alone. */
		else if (!matches_any(name, "BUILD CONFIG FORMAT"))
			say("warning: %s is not a setting, and is ignored", variable);
		if (known && key_named(name) >= FIRST_PROBE_KEY)
			unsetenv(variable);
	}
	unsetenv(ENV_PREFIX "FORMAT");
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

/* Make names the variables of its command line, and exports their values. */
static void set_from_make(struct settings *settings, const char *list)
{
	const struct words names = split_words(list, " ");
	const char *const for_make =
	    ".* O CC CFLAGS LDFLAGS AR BACKEND PREFIX DESTDIR TESTS";

	for (size_t i = 0; i < names.count; i++) {
		const char *value = getenv(names.at[i]);

		if (matches_any(names.at[i], for_make))
			continue;
		set_key(settings, names.at[i], value ? value : "", FROM_ARGUMENT, "");
		/* Names such as OUT and BIN could mislead a command that is timed. */
		unsetenv(names.at[i]);
	}
	hide_settings_from_make();
}

struct settings load_settings(char *const *places, char *const *arguments)
{
	struct settings settings =
	    default_settings((struct places){places[0], places[1], places[2], places[3]});

	set_from_config(&settings);
	set_from_environment(&settings);
	for (; arguments && *arguments; arguments++) {
		const char *word = *arguments, *equals = strchr(word, '=');

		if (!strcmp(word, "--from-make"))
			set_from_make(&settings, arguments[1] ? *++arguments : "");
		else if (equals)
			set_key(&settings, up_to(word, "="), equals + 1, FROM_ARGUMENT,
			        "");
		else
			reject("expected KEY=value, not '%s'", word);
	}
	return settings;
}
