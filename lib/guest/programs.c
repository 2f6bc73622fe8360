#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/packing.h"
#include "run/process.h"
#include "run/say.h"

#define SHELL_MARKS " \t\n;&|()<>`'\""

static const struct machine *guest;
static const char *host_loader;  /* if it can serve that guest */
static struct words directories; /* that commands name: libraries may be in them */
static struct dictionary examined;

/*
 * A loader lists libraries as "libc.so.6 => /lib/libc.so.6 (0x7f00)", without running
 * any of them. Returns its complaint, or NULL.
 */
static const char *pack_listed(const char *const command[])
{
	int status;
	const struct words lines = split_words(output_of(command, true, &status), "\n");

	for (size_t i = 0; i < lines.count; i++) {
		const char *arrow = strstr(lines.at[i], " => "),
		           *start = arrow ? arrow + strlen(" => ") : lines.at[i],
		           *end = strstr(start, " (0x");

		if (end)
			ramdisk_copy(trimmed(start, (size_t)(end - start)));
	}
	return !status ? NULL : lines.count ? lines.at[0] : "its loader failed";
}

const char *pack_libraries(const char *path, struct bytes file)
{
	const char *loader = elf_loader(file);

	if (loader && !ramdisk_copy(loader))
		return kept("%s: %s", loader, strerror(errno));
	/* A reproducer may name anything as its loader, and must not run on the host. */
	if (loader ? !matches_any(loader, "/lib* /usr/lib*") || strstr(loader, "..")
	           : is_shared_object(file))
		loader = host_loader;
	if (!loader)
		return NULL;
	ramdisk_copy("/etc/ld.so.cache");
	path = strchr(path, '/') ? path : kept("./%s", path);
	const char *missing = pack_listed(COMMAND(loader, "--list", path));

	if (directories.count &&
	    !pack_listed(COMMAND(loader, "--library-path", join_words(&directories, ":"),
	                         "--list", path)))
		return NULL;
	return missing;
}

/* Where the user has `named` a script, the programs that it names count too. */
static void pack_needs(const char *path, struct bytes file, bool named)
{
	if (elf_architecture(file)) {
		const char *missing = pack_libraries(path, file);

		if (missing && named)
			reject("the guest cannot run %s",
			       starts_with(missing, path)
			           ? missing
			           : kept("%s: %s", path, missing));
		for (const char **need = module_needs(file).at; need && *need; need++)
			pack_module(guest, *need);
		return;
	}
	const char *script = text_at(file, 0), *first = up_to(script, "\n");
	const bool for_shell =
	    matches_any(path, "*.sh") || matches_any(first, "*sh *sh?-*");

	pack_command(named && for_shell ? script : first);
}

/* Data files are left to GUEST_FILES: a word may as well be the name of an output. */
static void pack_if_program(const char *path, bool named)
{
	struct bytes file;

	if (!path || map_bytes(path, &file))
		return;
	if ((elf_architecture(file) == guest->architecture || has_magic(file, 0, "#!") ||
	     (named && matches_any(path, "*.sh"))) &&
	    (path = ramdisk_copy(path)) &&
	    dictionary_add_new(&examined, kept("%d%s", named, path)))
		pack_needs(path, file, named);
	unmap_bytes(file);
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
				add_text(&paths, ".%s", words.at[j]);
		}
	}
	return paths;
}

static void pack_word(const char *word)
{
	pack_if_program(word, true);
	for (size_t i = 0; *word != '/' && i < directories.count; i++)
		pack_if_program(kept("%s/%s", directories.at[i], word), true);
	if (strchr(word, '/'))
		return;
	pack_if_program(find_program(word), true);
	/* The loader looks for a preloaded library that has no directory. */
	if (host_loader && matches_any(word, "lib*.so lib*.so.*"))
		pack_listed(COMMAND(host_loader, "--preload", word, "--list", "/bin/sh"));
}

void pack_command(const char *text)
{
	const struct words paths = possible_paths(text);
	bool after_modprobe = false;

	for (size_t i = 0; i < paths.count; i++)
		if (is_directory(paths.at[i]))
			add_once(&directories, paths.at[i]);
	for (size_t i = 0; i < paths.count; i++) {
		const char *word = paths.at[i];

		pack_word(word);
		if (after_modprobe && *word != '-')
			pack_module(guest, word);
		after_modprobe =
		    !strcmp(word, "modprobe") || (after_modprobe && *word == '-');
	}
}

void pack_tree(const char *path, bool named)
{
	const char *real_path = ramdisk_copy(path);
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
	pack_if_program(real_path, named);
	/* A link to a folder is not entered: it may lead back, or to all of /usr. */
	if (lstat(named ? real_path : path, &status) || !S_ISDIR(status.st_mode))
		return;
	if (access(path, R_OK))
		reject("GUEST_FILES: %s: %s", path, strerror(errno));
	for (const char **inner = paths_in(real_path).at; inner && *inner; inner++)
		pack_tree(*inner, false);
}

bool pack_shell(const struct machine *machine)
{
	struct bytes shell;

	guest = machine;
	directories = (struct words){0};
	dictionary_free(&examined);
	map_bytes("/bin/sh", &shell);
	const bool fits = elf_architecture(shell) == guest->architecture;

	host_loader = fits ? elf_loader(shell) : NULL;
	unmap_bytes(shell);
	if (fits)
		pack_command("/bin/sh env cp cmp rm");
	return fits;
}
