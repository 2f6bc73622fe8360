/* Finds programs in the directories of BIN. As in PATH, the first that has one wins. */
#ifndef RUN_PROBES_H
#define RUN_PROBES_H

#include "run/settings.h"

struct probes {
	struct words names;       /* sorted; "control" is always among them */
	struct words directories; /* absolute */
	const char *own; /* our build, for the controls and tools that they lack */
};

/* For a probe, whose wrapper may change directory. */
const char *absolute_path(const char *path);

/* Refuses a directory that is missing, or has no probes. */
struct probes find_probes(const char *bin, const char *build);

const char *probe_path(const struct probes *probes, const char *name);

/* A program in tools/. All come from one build, since it may be a cross-build. */
const char *probes_tool(const struct probes *probes, const char *name);

#endif
