/* The settings: from CONFIG, the environment and the arguments. A bad one is refused. */
#ifndef RUN_SETTINGS_H
#define RUN_SETTINGS_H

#include "run/job.h"

/* Before the name of a setting in the environment. */
#define ENV_PREFIX "OSGAUGE_"

#define PROFILES "quick, default, full"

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

/* Each overrides those before it. */
enum setting_origin {
	BY_DEFAULT,
	FROM_CONFIG,
	FROM_ENVIRONMENT,
	FROM_ARGUMENT,
	FROM_SIDE
};

/* The first arguments that scripts/osgauge gives its tools. */
struct places {
	const char *top, *build, *config, *results;
};

enum { PLACE_ARGUMENTS = 4 };

struct settings {
	struct places places;
	const char *text[KEY_COUNT]; /* "" if it is not set and has no default */
	enum setting_origin origin[KEY_COUNT];
	struct words commands; /* CMD_name=text and PREPARE_name=text */
	struct jobs like_jobs; /* see read_like */
	struct words like_rows;
};

struct settings default_settings(struct places places);

/* A message about it starts with `where`. */
void set_key(struct settings *settings, const char *name, const char *value,
             enum setting_origin origin, const char *where);

void check_settings(const struct settings *settings);

/* A message names the setting with this key. */
void check_writable(const struct settings *settings, enum key key, const char *path);

enum key key_named(const char *name); /* KEY_COUNT if there is none */
const char *key_name(enum key key);
bool is_command_key(const char *name); /* CMD_ or PREPARE_ */
bool is_path_key(enum key key);

/* A checked setting's number, or 0 if it is not set. */
uint32_t setting_count(const struct settings *settings, enum key key);

/* The OSGAUGE_ variables in which probes get them. */
struct words probe_variables(const struct settings *settings);

const char *tool_path(const struct settings *settings, const char *name);
bool has_control_character(const char *text);
bool is_directory(const char *path);
struct words paths_in(const char *directory); /* none if it cannot be read */

/* load.c: the arguments are NULL, or end with it. */
struct settings load_settings(char *const *places, char *const *arguments);

/*
 * like.c: the jobs of LIKE, less the controls, or for a summary the names of its rows.
 * It also sets the profile, unless that was given for this very run.
 */
void read_like(struct settings *settings);

#endif
