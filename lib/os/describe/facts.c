#include "os/describe/facts.h"

#include <glob.h>
#include <inttypes.h>
#include <string.h>

#include "os/sysctl.h"

const char *file_text(const char *directory, const char *name)
{
	const struct long_text line = sysfile_line(directory, name);
	const char *choice = strchr(line.s, '[');

	return choice ? up_to(choice + 1, "]") : kept("%s", line.s);
}

const char *variable_text(const char *name)
{
	static char text[256 * KIB];

	return kept("%.*s", (int)sysctl_read(name, text, sizeof text), text);
}

const char *variable_number(const char *name)
{
	uint64_t count;

	return sysctl_count(name, &count) ? kept("%d", (int)count) : "";
}

const char *hashed(const char *text)
{
	return *text ? kept("%08" PRIx32, hash_of(text)) : "";
}

struct words find_files(const char *pattern)
{
	struct words paths = {0};
	glob_t found = {0};

	glob(kept("%s%s", sysfile_root, pattern), 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		add_word(&paths, kept("%s", found.gl_pathv[i] + strlen(sysfile_root)));
	globfree(&found);
	return paths;
}
