#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "guest/binary.h"
#include "guest/init/init.h"
#include "guest/protocol.h"
#include "os/sysfile.h"

/* The kernel leaves a boot option such as xfs.debug=1 to whoever loads the module. */
static const char *with_boot_options(const char *name, const char *options)
{
	const struct words words = split_words(sysfile_line("/proc", "cmdline").s, " ");

	for (size_t i = words.count; i--;) {
		const char *word = words.at[i], *rest = word + strcspn(word, ".=");

		if (*rest == '.' && !strcmp(module_name(word), name))
			options = kept("%s %s", rest + 1, options);
	}
	return options;
}

/*
 * To check the signature of a large module takes an emulated boot seconds. Without its
 * last byte it has none, which most kernels accept. A command's own loading is left
 * whole.
 */
static bool load_unsigned(struct bytes file, const char *options)
{
	static const char mark[] = "~Module signature appended~\n";

	return getpid() == 1 && has_magic(file, file.size - strlen(mark), mark) &&
	       !syscall(SYS_init_module, file.at, file.size - 1, options);
}

static bool load_file(const char *path, const char *options)
{
	struct bytes file;

	if (map_bytes(path, &file))
		return false;
	const struct words needs = module_needs(file);

	/* One that fails may be optional. If not, this one will fail for want of it. */
	for (size_t i = 0; i < needs.count; i++)
		load_packed(needs.at[i], "");
	const bool loaded = load_unsigned(file, options) ||
	                    !syscall(SYS_init_module, file.at, file.size, options);
	const int error = errno;

	unmap_bytes(file);
	errno = error;
	return loaded;
}

static const char *packed_file(const char *name)
{
	const char *path = kept(GUEST_MODULE_FILES "/%s.ko", module_name(name));

	return access(path, F_OK) ? NULL : path;
}

static bool is_loaded(const char *name)
{
	return !access(kept("/sys/module/%s/initstate", module_name(name)), F_OK);
}

bool load_packed(const char *name, const char *options)
{
	return !packed_file(name) || is_loaded(name) ||
	       load_file(packed_file(name),
	                 with_boot_options(module_name(name), options)) ||
	       errno == EEXIST;
}

const char *module_error(void)
{
	return errno == ENOENT    ? "it is missing, or a symbol that it needs is"
	       : errno == ENOEXEC ? "it was not built for this kernel"
	                          : strerror(errno);
}

int run_module_tool(const char *tool, char **arguments)
{
	const char *options = "";
	bool removes = !strcmp(tool, "rmmod"), done;

	for (; *arguments && **arguments == '-'; arguments++)
		removes |= matches_any(*arguments, "-r --remove");
	const char *name = *arguments;

	if (!name) {
		fprintf(stderr, "usage: %s MODULE [OPTION=VALUE...]\n", tool);
		return EXIT_FAILURE;
	}
	while (*++arguments)
		options = kept("%s %s", options, *arguments);
	errno = ENOENT;
	if (removes)
		done = !syscall(SYS_delete_module, module_name(name), O_NONBLOCK);
	else if (!strcmp(tool, "insmod"))
		done = load_file(name, options);
	else if (packed_file(name))
		done = load_packed(name, options);
	else /* it may be built in */
		done = !access(kept("/sys/module/%s", module_name(name)), F_OK);
	if (!done)
		fprintf(stderr, "%s: %s: %s\n", tool, name, module_error());
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
