/* The settings, from CONFIG, the environment and the arguments. Bad ones end the program.
 */
#ifndef RUN_SETTINGS_H
#define RUN_SETTINGS_H

#include "base/words.h"

/* Before the name of a setting in the environment. */
#define ENV_PREFIX "OSGAUGE_"

#define PROFILES "quick default full"

enum key {
	KEY_PROFILE,
	KEY_ROUNDS,
	KEY_ONLY,
	KEY_SKIP,
	KEY_RESULTS,
	KEY_OUT,
	KEY_LIKE,
	KEY_LIMIT,
	KEY_ACCEL,
	KEY_WHY,
	/* From here on, each side may have its own. */
	KEY_LABEL,
	KEY_NOTE,
	KEY_BIN,
	KEY_KERNEL,
	KEY_BOOT,
	KEY_GUEST_FILES,
	KEY_GUEST_MODULES,
	KEY_GUEST_FS,
	KEY_GUEST_CPU,
	KEY_QEMU,
	/* From here on, probes find them in the environment. */
	KEY_SCRATCH,
	KEY_TIMEOUT,
	KEY_MEMORY,
	KEY_DISK,
	KEY_PEER,
	KEY_COMMAND_OUTPUT,
	KEY_COUNT,
	FIRST_SIDE_KEY = KEY_LABEL,
	FIRST_PROBE_KEY = KEY_SCRATCH,
};

extern const char *const key_names[KEY_COUNT];

/* The first arguments that scripts/osgauge gives its tools. */
struct places {
	const char *top, *build, *config, *results;
};

enum { PLACE_ARGUMENTS = 4 };

struct settings {
	struct places places;
	const char *text[KEY_COUNT]; /* "" if it is not set and has no default */
	bool by_default[KEY_COUNT];
	bool given[KEY_COUNT]; /* for this very run, and not by CONFIG */
	bool typed[KEY_COUNT]; /* as an argument */
};

/* KEY_COUNT if there is none of that name. */
enum key key_named(const char *name);

/* Both lists end with NULL. */
struct settings load_settings(char *const *places, char *const *arguments);

/* A message about it starts with `where`. */
void set_key(struct settings *settings, const char *name, const char *value,
             const char *where);

bool is_command_key(const char *name); /* CMD_ or PREPARE_ */
bool is_path_key(enum key key);

/* The CMD_ and PREPARE_ settings that are not empty, as OSGAUGE_NAME=value. */
struct words command_variables(void);

bool has_control_character(const char *text);
const char *tool_path(const struct settings *settings, const char *name);

/* validate.c */

bool is_directory(const char *path);
const char *absolute_path(const char *path);

/* A message names the setting with this key. */
void check_directory(const struct settings *settings, enum key key, const char *path);
void check_writable(const struct settings *settings, enum key key, const char *path);

void check_settings(const struct settings *settings);

/* A line for each PREPARE_ setting that has no command. */
void warn_of_unused_preparations(bool sides_are_commands);

/* A checked setting's number, or 0 if it is not set. */
uint32_t setting_count(const struct settings *settings, enum key key);

#endif
