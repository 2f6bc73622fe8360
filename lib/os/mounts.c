#define _GNU_SOURCE
#include "os/mounts.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef O_PATH
#define O_PATH O_RDONLY
#endif

/* The kernel writes blanks and backslashes in paths as \ooo. */
static char *unescape(char *path)
{
	char *to = path;

	for (const char *from = path; *from; to++) {
		if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
			const char octal[] = {from[1], from[2], from[3], '\0'};

			*to = (char)strtol(octal, NULL, 8);
			from += 4;
		} else {
			*to = *from++;
		}
	}
	*to = '\0';
	return path;
}

/* ID PARENT DEVICE ROOT POINT FLAGS [TAG...] - TYPE SOURCE OPTIONS */
static bool parse_mount(struct mount_line *mount)
{
	char *head = mount->line.s, *tail = strstr(head, " - "), *fields[6];

	if (!tail)
		return false;
	*tail = '\0';
	tail += strlen(" - ");
	for (size_t i = 0; i < COUNT(fields); i++)
		fields[i] = strsep(&head, " ");
	mount->type = strsep(&tail, " ");
	mount->source = strsep(&tail, " ");
	mount->options = tail;
	if (!fields[5] || !mount->options)
		return false;
	mount->id = fields[0];
	mount->device = fields[2];
	mount->root = unescape(fields[3]);
	mount->point = unescape(fields[4]);
	mount->flags = fields[5];
	return true;
}

/* Asking the kernel is right even with links, bind mounts and stacked mounts. */
bool mount_under(const char *path, struct mount_line *mount)
{
	const int fd = open(path, O_PATH | O_CLOEXEC);
	char name[16];

	if (fd < 0)
		return false;
	snprintf(name, sizeof name, "%d", fd);
	const struct long_text id = sysfile_field("/proc/self/fdinfo", name, "mnt_id");

	close(fd);
	FILE *mounts = sysfile_open("/proc/self/mountinfo");

	while (sysfile_next_line(mounts, &mount->line))
		if (parse_mount(mount) && !strcmp(mount->id, id.s))
			return !fclose(mounts);
	return false;
}

/* In version 1, the options of a mount name its controllers. */
static bool serves(const struct mount_line *mount, const char *controller)
{
	if (!*controller)
		return !strcmp(mount->type, "cgroup2");
	return !strcmp(mount->type, "cgroup") && matches_any(controller, mount->options);
}

/* The group, and those above it that this mount shows. */
static void climb(const struct mount_line *mount, const char *group,
                  cgroup_visitor *visit, void *context)
{
	const size_t hidden = strcmp(mount->root, "/") != 0 ? strlen(mount->root) : 0;
	char directory[SYSFILE_PATH] = "";

	if (strncmp(group, mount->root, hidden) != 0 ||
	    (group[hidden] && group[hidden] != '/') ||
	    !append(directory, sizeof directory, "%s%s/", mount->point, group + hidden))
		return;
	for (char *slash; (slash = strrchr(directory + strlen(mount->point), '/'));) {
		*slash = '\0';
		visit(directory, context);
	}
}

/* The line is NUMBER:CONTROLLERS:GROUP. */
static void follow(char *line, const char *wanted, cgroup_visitor *visit, void *context)
{
	struct mount_line mount;

	strsep(&line, ":");
	char *controllers = strsep(&line, ":");

	if (!line || (wanted && *controllers && !matches_any(wanted, controllers)))
		return;
	const char *first = strsep(&controllers, ",");
	FILE *mounts = sysfile_open("/proc/self/mountinfo");

	while (sysfile_next_line(mounts, &mount.line))
		if (parse_mount(&mount) && serves(&mount, first))
			climb(&mount, line, visit, context);
}

void visit_cgroups(const char *controller, cgroup_visitor *visit, void *context)
{
	FILE *groups = sysfile_open("/proc/self/cgroup");
	struct long_text line;

	while (sysfile_next_line(groups, &line))
		follow(line.s, controller, visit, context);
}

uint64_t cgroup_memory_limit(const char *directory)
{
	static const char *const names[] = {"memory.max", "memory.high",
	                                    "memory.limit_in_bytes",
	                                    "memory.memsw.limit_in_bytes"};
	uint64_t least = UINT64_MAX, limit;

	/* Version 1 has a number near 2^63 for no limit. */
	for (size_t i = 0; i < COUNT(names); i++)
		if (sysfile_count(directory, names[i], &limit) && !(limit >> 62))
			least = min_u64(least, limit);
	return least;
}
