#include "guest/count.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run/process.h"
#include "run/say.h"

struct count count_for_version(const char *version)
{
	/* Before 10, a guest with two CPUs may hang at boot under -icount. */
	enum { HAS_API_2 = 900, BOOTS_TWO_CPUS = 1000, HAS_API_7 = 1101 };
	char *rest;
	unsigned long release = 100 * strtoul(version, &rest, 10);

	release += *rest ? strtoul(rest + 1, NULL, 10) : 0;
	return (struct count){.api = release < HAS_API_2   ? "1"
	                             : release < HAS_API_7 ? "2"
	                                                   : "7",
	                      .cpus = release < BOOTS_TWO_CPUS ? 1 : 2};
}

struct count prepare_count(const char *qemu, const char *version, const char *build,
                           const char *scratch)
{
	struct count count = count_for_version(version);
	int status;

	/* It reads its options in order, and loads nothing before it has read them all.
	 */
	output_of(COMMAND(qemu, "-plugin", "file=none", "--version"), true, &status);
	if (status)
		reject(
		    "%s has no plugins, which counting needs: install Debian's QEMU, or "
		    "build one with --enable-plugins",
		    qemu);
	count.plugin = kept("%s/tools/count.so", build);
	if (access(count.plugin, R_OK))
		reject("counting needs %s, but the compiler made no shared library",
		       count.plugin);
	count.profiles = make_temporary(scratch);
	return count;
}

void take_profiles_of(const struct count *count, struct guest_job *job)
{
	FILE *lines = fopen(count->profiles.path, "r");
	char line[1024];

	while (lines && fgets(line, sizeof line, lines)) {
		line[strcspn(line, "\n")] = '\0';
		take_job_line(job, "out", line);
	}
	if (!lines || fclose(lines) || ftruncate(count->profiles.fd, 0))
		give_up("read a guest's counts in SCRATCH");
}
