#define _GNU_SOURCE
#include "os/linux/mounts.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
static bool parse_mount(struct mount *mount)
{
	char *head = mount->line, *tail = strstr(head, " - "), *fields[6];

	if (!tail)
		return false;
	*tail = '\0';
	tail += strlen(" - ");
	for (size_t i = 0; i < COUNT(fields); i++)
		fields[i] = strsep(&head, " ");
	mount->type = strsep(&tail, " ");
	mount->source = strsep(&tail, " ");
	mount->options = strsep(&tail, "\n");
	if (!fields[5] || !mount->options)
		return false;
	mount->id = fields[0];
	mount->device = fields[2];
	mount->root = unescape(fields[3]);
	mount->point = unescape(fields[4]);
	mount->flags = fields[5];
	return true;
}

static bool next_mount(FILE *mountinfo, struct mount *mount)
{
	while (fgets(mount->line, sizeof mount->line, mountinfo))
		if (parse_mount(mount))
			return true;
	return false;
}

/* Asking the kernel is right even with links, bind mounts and stacked mounts. */
bool mount_under(const char *path, struct mount *mount)
{
	const int fd = open(path, O_PATH | O_CLOEXEC);
	char name[16], id[24];
	bool found = false;

	if (fd < 0)
		return false;
	snprintf(name, sizeof name, "%d", fd);
	const bool known =
	    sysfile_field("/proc/self/fdinfo", name, "mnt_id", id, sizeof id);

	close(fd);
	FILE *mountinfo = known ? sysfile_open("/proc/self/mountinfo") : NULL;

	if (!mountinfo)
		return false;
	while (!found && next_mount(mountinfo, mount))
		found = !strcmp(mount->id, id);
	fclose(mountinfo);
	return found;
}

static bool in_comma_list(const char *list, const char *words)
{
	char padded[256] = "", wanted[256] = "";

	append(padded, sizeof padded, ",%s,", list);
	append(wanted, sizeof wanted, ",%s,", words);
	return strstr(padded, wanted);
}

static bool serves(const struct mount *mount, const char *controllers, const char *wanted)
{
	if (!*controllers)
		return !strcmp(mount->type, "cgroup2");
	return !strcmp(mount->type, "cgroup") &&
	       in_comma_list(mount->options, controllers) &&
	       (!wanted || in_comma_list(controllers, wanted));
}

/* The group, and those above it that this mount shows. */
static void climb(const struct mount *mount, const char *group, cgroup_visitor *visit,
                  void *context)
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
	struct mount mount;

	strsep(&line, ":");
	const char *controllers = strsep(&line, ":");
	const char *group = strsep(&line, "\n");
	FILE *mountinfo = group ? sysfile_open("/proc/self/mountinfo") : NULL;

	if (!mountinfo)
		return;
	while (next_mount(mountinfo, &mount))
		if (serves(&mount, controllers, wanted))
			climb(&mount, group, visit, context);
	fclose(mountinfo);
}

void visit_cgroups(const char *controller, cgroup_visitor *visit, void *context)
{
	FILE *groups = sysfile_open("/proc/self/cgroup");
	char line[SYSFILE_PATH];

	if (!groups)
		return;
	while (fgets(line, sizeof line, groups))
		follow(line, controller, visit, context);
	fclose(groups);
}
