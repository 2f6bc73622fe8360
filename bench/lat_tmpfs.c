/* The cost of files where no disk or journal hides the kernel's own work. */
#include "probe.h"

enum { NAMES = 64, LENGTH = 256 * KIB };

static struct short_text names[NAMES];
static char *data;
static int fd;

static void set_up(void)
{
	MUST(chdir(probe_scratch()));
	for (int i = 0; i < NAMES; i++)
		append(names[i].s, sizeof names[i].s, "file%d", i);
	data = memset(xcalloc(LENGTH, 1), 1, LENGTH);
	if (probe_variant())
		fd = xopen("file", O_WRONLY | O_CREAT | O_EXCL);
}

OPERATION(create_and_delete)
{
	for (int i = 0; i < NAMES; i++)
		xclose(xopen(names[i].s, O_WRONLY | O_CREAT | O_EXCL));
	for (int i = 0; i < NAMES; i++)
		MUST(unlink(names[i].s));
}

OPERATION(fill_and_truncate)
{
	xwrite_at(fd, data, LENGTH, 0);
	MUST(ftruncate(fd, 0));
}

static const struct probe_case cases[] = {
    {"create", "tmpfs create + delete",
     "64 empty files are created and closed, and then unlinked: per file.", set_up,
     create_and_delete, .per_op = NAMES,
     .guards = "slower directory indexes, inodes and dentries"},
    {"truncate", "tmpfs write + truncate",
     "256k is written to an empty file, and cut off.", set_up, fill_and_truncate,
     .variant = true, .detail = "",
     .guards = "slower charging of file pages to a cgroup"},
};

PROBE("lat_tmpfs",
      "Files in memory: in the scratch directory if it is, else in /dev/shm or /tmp.",
      EVENTS, LATENCY, FILES | IN_MEMORY, CASES(cases))
