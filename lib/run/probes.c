#include "run/probes.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "run/say.h"

const char *absolute_path(const char *path)
{
	char here[PATH_MAX];

	if (*path == '/')
		return path;
	if (!getcwd(here, sizeof here))
		give_up("name the current directory");
	return kept("%s/%s", here, path);
}

static bool has_probe(const char *directory, const char *name)
{
	const char *path = kept("%s/%s", directory, name);

	return *name != '.' && !name[strspn(name, LETTERS_AND_DIGITS "_.+-")] &&
	       !is_directory(path) && !access(path, X_OK);
}

static void add_directory(struct probes *probes, const char *directory)
{
	bool has_any = false;

	if (!is_directory(directory))
		reject("BIN=%s: no such directory", directory);
	for (const char **path = paths_in(directory).at; path && *path; path++) {
		const char *name = strrchr(*path, '/') + 1;

		if (has_probe(directory, name)) {
			has_any = true;
			add_once(&probes->names, name);
		}
	}
	if (!has_any)
		reject("BIN=%s: no probes there", directory);
	add_word(&probes->directories, absolute_path(directory));
}

struct probes find_probes(const char *bin, const char *build)
{
	struct probes probes = {.names = split_words("control", " "),
	                        .own = absolute_path(build)};
	/* A lone directory may have a colon in its name. */
	const char *separator = is_directory(bin) ? "" : ":";

	do {
		const int length = (int)strcspn(bin, separator);

		add_directory(&probes, length ? kept("%.*s", length, bin) : build);
		bin += length;
	} while (*bin++);
	sort_words(probes.names);
	return probes;
}

const char *probe_path(const struct probes *probes, const char *name)
{
	const char **directory = probes->directories.at;

	while (*directory && !has_probe(*directory, name))
		directory++;
	/* Only the controls come unasked: LIKE may name a probe that BIN leaves out. */
	if (!*directory && strcmp(name, "control") != 0)
		directory = probes->directories.at;
	return kept("%s/%s", *directory ? *directory : probes->own, name);
}

const char *probes_tool(const struct probes *probes, const char *name)
{
	const char **directory = probes->directories.at;

	while (*directory && !is_directory(kept("%s/tools", *directory)))
		directory++;
	return kept("%s/tools/%s", *directory ? *directory : probes->own, name);
}
