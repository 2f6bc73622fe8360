/* Runs a test on a made-up /proc and /sys. Define _GNU_SOURCE first, for nftw. */
#ifndef TESTS_TREE_H
#define TESTS_TREE_H

#include "base/build.h"
#include "os/sysfile.h"
#include "tests/check.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUN_ON_TREE(test) run_on_tree(#test, test)

/* Writes a file of the made-up tree. */
PRINTF_LIKE(2) static inline void put(const char *text, const char *format, ...)
{
	char path[SYSFILE_PATH];
	const int root = snprintf(path, sizeof path, "%s", sysfile_root);
	va_list args;

	va_start(args, format);
	vsnprintf(path + root, sizeof path - (size_t)root, format, args);
	va_end(args);
	for (char *slash = path + root; (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(path, 0700);
		*slash = '/';
	}
	FILE *file = fopen(path, "w");
	CHECK(file && fprintf(file, "%s\n", text) > 0 && fclose(file) == 0);
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *walk)
{
	(void)status;
	(void)kind;
	(void)walk;
	return remove(path);
}

static inline void run_on_tree(const char *name, void (*test)(void))
{
	static char root[SYSFILE_PATH];
	const char *temporary = getenv("TMPDIR");

	if (strcmp(build_backend, "linux") != 0) {
		printf("skip %s: needs the Linux back end\n", name);
		return;
	}
	snprintf(root, sizeof root, "%s/osgauge-tree.XXXXXX",
	         temporary ? temporary : "/tmp");
	if (!mkdtemp(root)) {
		perror(root);
		exit(2);
	}
	sysfile_root = root;
	run_test(name, test);
	sysfile_root = "";
	nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#endif
