/* The host's end of QEMU's plugin, which counts: see lib/plugin. */
#ifndef GUEST_COUNT_H
#define GUEST_COUNT_H

#include "guest/host.h"
#include "guest/job.h"

/* Releases that counted by the guest's clock wrote no such line. */
#define COUNT_FACT "env counting plugin"

struct count {
	const char *plugin;
	struct temporary profiles; /* where it writes */
	const char *api;           /* the version of its interface that this QEMU takes */
	unsigned cpus;
};

/* The version is as QEMU prints it: "10.0.2". */
struct count count_for_version(const char *version);

/* Refuses a QEMU without plugins, and a build without ours. */
struct count prepare_count(const char *qemu, const char *version, const char *build,
                           const char *scratch);

/* Moves the samples and function lines so far to the job's output. */
void take_profiles_of(const struct count *count, struct guest_job *job);

#endif
