#include "guest/programs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/host.h"
#include "run/process.h"
#include "run/say.h"

#define SHELL_MARKS " \t\n;&|()<>`'\""

/*
 * A loader lists libraries as "libc.so.6 => /lib/libc.so.6 (0x7f00)", without running
 * any of them. Returns its complaint, or NULL.
 */
static const char *pack_listed(struct packing *packing, const char *const command[])
{
	int status;
	const struct words lines = split_words(output_of(command, true, &status), "\n");

	for (size_t i = 0; i < lines.count; i++) {
		const char *arrow = strstr(lines.at[i], " => "),
		           *start = arrow ? arrow + strlen(" => ") : lines.at[i],
		           *end = strstr(start, " (0x");

		if (end)
			ramdisk_copy(&packing->disk,
			             trimmed(start, (size_t)(end - start)));
	}
	return !status ? NULL : lines.count ? lines.at[0] : "its loader failed";
}

const char *pack_libraries(struct packing *packing, const char *path, struct bytes file)
{
	const char *loader = elf_loader(file);

	if (loader && !ramdisk_copy(&packing->disk, loader))
		return kept("%s: %s", loader, strerror(errno));
	/* A reproducer may name anything as its loader, and must not run on the host. */
	if (loader ? !matches_any(loader, "/lib* /usr/lib*") || strstr(loader, "..")
	           : is_shared_object(file))
		loader = packing->loader;
	if (!loader)
		return NULL;
	ramdisk_copy(&packing->disk, "/etc/ld.so.cache");
	path = strchr(path, '/') ? path : kept("./%s", path);
	const char *missing = pack_listed(packing, COMMAND(loader, "--list", path));

	if (packing->directories.count &&
	    !pack_listed(packing,
	                 COMMAND(loader, "--library-path",
	                         join_words(&packing->directories, ":"), "--list", path)))
		return NULL;
	return missing;
}

static bool is_shell_script(const char *path, struct bytes file)
{
	const char *text = has_magic(file, 0, "#!") ? text_at(file, 0) : "";

	return matches_any(path, "*.sh") ||
	       matches_any(trimmed(text, strcspn(text, "\n")), "*sh *sh?-*");
}

/* Packs what a file needs. If the user `named` it, a script's programs count too. */
static void examine(struct packing *packing, const char *path, bool named)
{
	struct bytes file;

	if (!dictionary_add_new(&packing->examined, kept("%d%s", named, path)) ||
	    map_bytes(path, &file))
		return;
	if (elf_architecture(file) == packing->architecture) {
		const char *missing = pack_libraries(packing, path, file);
		const struct words needs = module_needs(file);

		if (missing && named)
			reject("the guest cannot run %s",
			       starts_with(missing, path)
			           ? missing
			           : kept("%s: %s", path, missing));
		for (size_t i = 0; i < needs.count; i++)
			pack_module(&packing->disk, &packing->modules, needs.at[i]);
	} else if (named && is_shell_script(path, file)) {
		pack_command(packing, text_at(file, 0));
	} else if (has_magic(file, 0, "#!")) {
		const char *line = text_at(part_of(file, 0, 256), strlen("#!"));

		pack_command(packing, trimmed(line, strcspn(line, "\n")));
	}
	unmap_bytes(file);
}

/* Data files are left to GUEST_FILES: a word may as well be the name of an output. */
static void pack_if_program(struct packing *packing, const char *path)
{
	struct bytes file;

	if (!path || map_bytes(path, &file))
		return;
	const bool is_program = elf_architecture(file) == packing->architecture ||
	                        has_magic(file, 0, "#!") || matches_any(path, "*.sh");

	unmap_bytes(file);
	if (is_program && (path = ramdisk_copy(&packing->disk, path)))
		examine(packing, path, true);
}

/* Only at its start: ~/lib, $HOME/lib or ${HOME}/lib. */
static const char *expanded(const char *word)
{
	word = starts_with(word, "~/") ? kept("$HOME%s", word + 1) : word;
	if (*word != '$')
		return word;
	const bool braced = word[1] == '{';
	const char *name = word + 1 + braced;
	const size_t length = strspn(name, LETTERS_AND_DIGITS "_");
	const char *value = getenv(trimmed(name, length));

	return value ? kept("%s%s", value, name + length + (name[length] == '}')) : word;
}

/*
 * Whatever could be a path in it: too many cost only space. It is cut at quotes, for
 * names with blanks; at the shell's marks; and also inside LD_PRELOAD=a:b.
 */
static struct words possible_paths(const char *text)
{
	static const char *const cuts[] = {"'\"", SHELL_MARKS, SHELL_MARKS "=:,!"};
	struct words paths = {0};

	for (size_t i = 0; i < COUNT(cuts); i++) {
		const struct words words = split_words(text, cuts[i]);

		for (size_t j = 0; j < words.count; j++) {
			add_word(&paths, expanded(words.at[j]));
			if (*words.at[j] == '/') /* it may be the rest of $(pwd)/lib */
				add_word(&paths, kept(".%s", words.at[j]));
		}
	}
	return paths;
}

static void pack_word(struct packing *packing, const char *word)
{
	pack_if_program(packing, word);
	for (size_t i = 0; *word != '/' && i < packing->directories.count; i++)
		pack_if_program(packing, kept("%s/%s", packing->directories.at[i], word));
	if (strchr(word, '/'))
		return;
	pack_if_program(packing, find_program(word));
	/* The loader looks for a preloaded library that has no directory. */
	if (packing->loader && matches_any(word, "lib*.so lib*.so.*"))
		pack_listed(packing, COMMAND(packing->loader, "--preload", word, "--list",
		                             "/bin/sh"));
}

void pack_command(struct packing *packing, const char *text)
{
	const struct words paths = possible_paths(text);
	bool after_modprobe = false;
	struct stat status;

	for (size_t i = 0; i < paths.count; i++)
		if (!stat(paths.at[i], &status) && S_ISDIR(status.st_mode) &&
		    !has_word(&packing->directories, paths.at[i]))
			add_word(&packing->directories, paths.at[i]);
	for (size_t i = 0; i < paths.count; i++) {
		const char *word = paths.at[i];

		pack_word(packing, word);
		if (after_modprobe && *word != '-')
			pack_module(&packing->disk, &packing->modules, word);
		after_modprobe =
		    !strcmp(word, "modprobe") || (after_modprobe && *word == '-');
	}
}

static void pack_tree(struct packing *packing, const char *path, bool named)
{
	const char *real_path = ramdisk_copy(&packing->disk, path);
	struct stat status;

	/* A link in a folder may lead nowhere. */
	if (!real_path && (named || errno != ENOENT))
		reject("GUEST_FILES: %s: %s", path, strerror(errno));
	if (!real_path)
		return;
	if (named && (!*real_path || is_selected(real_path, "/dev /proc /sys /osgauge")))
		reject("GUEST_FILES: %s: the guest has its own", path);
	if (named && !stat(path, &status) && !S_ISREG(status.st_mode) &&
	    !S_ISDIR(status.st_mode))
		reject("GUEST_FILES: %s: neither a file nor a folder", path);
	examine(packing, real_path, named);
	/* A link to a folder is not entered: it may lead back, or to all of /usr. */
	if (lstat(named ? real_path : path, &status) || !S_ISDIR(status.st_mode))
		return;
	DIR *listing = opendir(path);

	if (!listing)
		reject("GUEST_FILES: %s: %s", path, strerror(errno));
	for (const struct dirent *entry; (entry = readdir(listing));)
		if (!matches_any(entry->d_name, ". .."))
			pack_tree(packing, kept("%s/%s", real_path, entry->d_name),
			          false);
	closedir(listing);
}

void pack_files(struct packing *packing, const char *path)
{
	pack_tree(packing, path, true);
}

bool pack_shell(struct packing *packing)
{
	struct bytes shell;

	map_bytes("/bin/sh", &shell);
	const bool fits = elf_architecture(shell) == packing->architecture;

	packing->loader = fits ? elf_loader(shell) : NULL;
	unmap_bytes(shell);
	if (fits)
		pack_command(packing, "/bin/sh env cp cmp rm");
	return fits;
}
