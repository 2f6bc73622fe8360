/* Refuses bad settings before anything runs. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "run/say.h"
#include "run/settings.h"

enum {
	MAX_ROUNDS = 1000,
	MAX_SECONDS = 86400,
	MAX_COMMANDS = 16,
	MAX_LABEL = 100,
	MAX_BOOT = 900,
	MAX_NOTE = 1000
};

static _Noreturn void reject_key(const struct settings *settings, enum key key,
                                 const char *cause)
{
	reject("%s=%s: %s", key_names[key], settings->text[key], cause);
}

bool is_directory(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

const char *absolute_path(const char *path)
{
	char here[PATH_MAX];

	if (*path == '/')
		return path;
	if (!getcwd(here, sizeof here))
		give_up("name the current directory");
	return kept("%s/%s", here, path);
}

void check_directory(const struct settings *settings, enum key key, const char *path)
{
	if (!is_directory(path))
		reject_key(settings, key, "no such directory");
}

/* Tries it: permissions do not tell all. */
void check_writable(const struct settings *settings, enum key key, const char *path)
{
	const char *trial = kept("%s/.osgauge-%ld", path, (long)getpid());

	check_directory(settings, key, path);
	if (mkdir(trial, 0700) || rmdir(trial))
		reject_key(settings, key,
		           kept("cannot write there: %s", strerror(errno)));
}

static void check_choice(const struct settings *settings, enum key key,
                         const char *choices, const char *in_words)
{
	if (*settings->text[key] && !matches_any(settings->text[key], choices))
		reject_key(settings, key, kept("expected %s", in_words));
}

uint32_t setting_count(const struct settings *settings, enum key key)
{
	uint64_t count;

	return parse_count(settings->text[key], &count)
	           ? (uint32_t)min_u64(count, UINT32_MAX)
	           : 0;
}

static void check_count(const struct settings *settings, enum key key, uint32_t largest)
{
	const char *text = settings->text[key];
	const uint32_t count = setting_count(settings, key);

	if (*text && (*text == '0' || !count || count > largest))
		reject_key(settings, key,
		           kept("expected a whole number from 1 to %u", largest));
}

static void check_size(const struct settings *settings, enum key key)
{
	uint64_t bytes;

	if (*settings->text[key] &&
	    (!parse_size(settings->text[key], 1, &bytes) || !bytes))
		reject_key(settings, key, "expected a size above 0, such as 512m or 2g");
}

static void check_length(const struct settings *settings, enum key key, size_t longest)
{
	if (strlen(settings->text[key]) > longest)
		reject("%s is longer than %zu bytes", key_names[key], longest);
}

static void check_command_count(void)
{
	const struct words variables = command_variables();
	int count = 0;

	for (size_t i = 0; i < variables.count; i++)
		count += starts_with(variables.at[i], "OSGAUGE_CMD_");
	if (count > MAX_COMMANDS)
		reject("there are %d CMD_ settings, and %d is the most", count,
		       MAX_COMMANDS);
}

void warn_of_unused_preparations(bool sides_are_commands)
{
	const struct words variables = command_variables();

	for (size_t i = 0; i < variables.count; i++) {
		if (!starts_with(variables.at[i], "OSGAUGE_PREPARE_"))
			continue;
		const char *start = variables.at[i] + strlen("OSGAUGE_PREPARE_");
		const char *name = up_to(start, "=");

		if (!getenv(kept("OSGAUGE_CMD_%s", name)) &&
		    !(sides_are_commands && !strcmp(name, "ab")))
			say("warning: PREPARE_%s is ignored: %s", name,
			    sides_are_commands ? "--commands takes PREPARE_ab"
			                       : kept("there is no CMD_%s", name));
	}
}

static void check_guest(const struct settings *settings)
{
	const char *const *text = settings->text;

	check_choice(settings, KEY_ACCEL, "count kvm hvf", "count, kvm or hvf");
	check_length(settings, KEY_BOOT, MAX_BOOT);
	for (enum key key = KEY_BOOT; key <= KEY_GUEST_CPU; key++)
		if (*text[key] && !*text[KEY_KERNEL])
			reject_key(settings, key, "a guest's settings need a KERNEL");
	if (*text[KEY_PEER] && *text[KEY_KERNEL])
		reject_key(settings, KEY_PEER, "a guest has no network");
}

void check_settings(const struct settings *settings)
{
	const char *label = settings->text[KEY_LABEL], *peer = settings->text[KEY_PEER];

	check_choice(settings, KEY_PROFILE, PROFILES, "quick, default or full");
	check_command_count();
	check_choice(settings, KEY_COMMAND_OUTPUT, "null pipe", "null or pipe");
	check_count(settings, KEY_ROUNDS, MAX_ROUNDS);
	check_count(settings, KEY_TIMEOUT, MAX_SECONDS);
	check_count(settings, KEY_LIMIT, MAX_SECONDS);
	check_size(settings, KEY_MEMORY);
	check_size(settings, KEY_DISK);
	check_length(settings, KEY_LABEL, MAX_LABEL);
	check_length(settings, KEY_NOTE, MAX_NOTE);
	if (!label[strspn(label, " ")])
		reject("LABEL is only blanks");
	if (*peer == '-' || peer[strspn(peer, LETTERS_AND_DIGITS "_.:%-")])
		reject_key(settings, KEY_PEER, "expected a host name or address");
	check_choice(settings, KEY_WHY, "yes no", "yes or no");
	check_guest(settings);
	check_writable(settings, KEY_SCRATCH, settings->text[KEY_SCRATCH]);
}
