/* Where things are mounted: the file system under a path, and this process's cgroups. */
#ifndef OS_MOUNTS_H
#define OS_MOUNTS_H

#include "os/sysfile.h"

/* A line of /proc/self/mountinfo. */
struct mount_line {
	const char *id;
	const char *device; /* MAJOR:MINOR */
	const char *root;   /* the part of the file system that is mounted */
	const char *point;
	const char *flags; /* of this mount */
	const char *type;
	const char *source;
	const char *options; /* of the file system */
	struct long_text line;
};

bool mount_under(const char *path, struct mount_line *mount);

/*
 * Visits this process's groups and those above them: version 2's, and version 1's
 * for this controller, or for all if it is NULL.
 */
typedef void cgroup_visitor(const char *directory, void *context);
void visit_cgroups(const char *controller, cgroup_visitor *visit, void *context);

/* The least of a group's own limits, in either version's files; UINT64_MAX if none. */
uint64_t cgroup_memory_limit(const char *directory);

#endif
