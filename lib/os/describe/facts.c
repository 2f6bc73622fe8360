#include "os/describe/facts.h"

#include <glob.h>
#include <inttypes.h>
#include <string.h>

#include "base/public.h"
#include "os/sysctl.h"

static struct words keys, lines;

void fact(const char *key, const char *text)
{
	char *line = kept("%.4000s", text);

	flatten(line);
	const struct words words = split_words(line, " ");

	if (!words.count || has_word(&keys, key))
		return;
	add_word(&keys, key);
	add_text(&lines, "env %s %s\n", key, join_words(&words, " "));
}

const char *take_facts(void)
{
	const char *taken = join_words(&lines, "");

	keys = lines = (struct words){0};
	return taken;
}

void describe_options(const char *key, const char *options)
{
	/* These say where things are or whose they are, and would pass for a difference.
	 */
	static const char dropped[] =
	    "root root[fw]* rootdelay BOOT* boot* initrd init rdinit resume* ip nfs* "
	    "netconsole ifname *host *hostname* *uuid* *UUID* *key* *passw* *token* "
	    "*secret* *serial* *addr *machine_id rd.* ostree crypt* luks* user* domain "
	    "[ug]id *[._][ug]id res[ug]id *dir *dir+ subvol* *context *" HIDDEN "*";
	const struct words all = split_words(public_text(options, TEXT_OPTIONS), " ");
	struct words shown = {0};

	/* What follows "--" is for init. */
	for (size_t i = 0; i < word_index(&all, "--"); i++)
		if (!matches_any(up_to(all.at[i], "="), dropped))
			add_word(&shown, all.at[i]);
	if (all.count)
		fact(key, shown.count ? join_words(&shown, " ") : "none");
}

struct words find_files(const char *pattern)
{
	struct words paths = {0};
	glob_t found = {0};

	glob(kept("%s%s", sysfile_root, pattern), 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		add_text(&paths, "%s", found.gl_pathv[i] + strlen(sysfile_root));
	globfree(&found);
	return paths;
}

const char *file_text(const char *pattern)
{
	const struct words files = find_files(pattern);
	struct words values = {0};

	for (size_t i = 0; i < files.count; i++) {
		const char *line = kept("%s", sysfile_line("", files.at[i]).s);
		const char *choice = strchr(line, '[');

		add_once(&values, choice ? up_to(choice + 1, "]") : line);
	}
	return join_words(&values, " ");
}

const char *whole_text(FILE *stream, int (*finish)(FILE *stream))
{
	char *text = NULL;
	size_t room = 0;

	if (!stream)
		return "";
	const bool is_read = getdelim(&text, &room, '\0', stream) > 0;

	keep(text);
	return !finish(stream) && is_read ? text : "";
}

const char *whole_file(const char *path)
{
	return whole_text(sysfile_open(path), fclose);
}

const char *cpuinfo(const char *field)
{
	return kept("%s", sysfile_field("/proc", "cpuinfo", field).s);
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
