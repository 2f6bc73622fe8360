#define _GNU_SOURCE
#include "probe/scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <sys/stat.h>

#include "probe/probe.h"

#define PREFIX "osgauge-scratch-"
#define MARKER "owner"

enum { DIRECTORY = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };

const char *scratch_root(const char *chosen)
{
	const char *const choices[] = {chosen, getenv("OSGAUGE_SCRATCH"),
	                               getenv("TMPDIR")};

	for (size_t i = 0; i < COUNT(choices); i++)
		if (choices[i] && *choices[i])
			return choices[i];
	return access("/var/tmp", W_OK | X_OK) ? "/tmp" : "/var/tmp";
}

const char *scratch_root_in_memory(const char *chosen)
{
	const char *const choices[] = {scratch_root(chosen), "/dev/shm", "/tmp"};

	/* An overlay's own work would be timed as that of tmpfs. */
	for (size_t i = 0; i < COUNT(choices); i++)
		if (os_filesystem_in_memory(choices[i]) &&
		    strcmp(os_filesystem_type(choices[i]).s, OS_OVERLAY_IN_MEMORY) != 0 &&
		    !access(choices[i], W_OK | X_OK))
			return choices[i];
	return NULL;
}

/*
 * The marker is a symbolic link, which needs no free block, to a text that names
 * the directory's inode: a copy of the directory is not ours.
 */
static struct short_text marker_text(const struct stat *directory)
{
	struct short_text text = {""};

	append(text.s, sizeof text.s, "osgauge-%ju", (uintmax_t)directory->st_ino);
	return text;
}

/* A directory opens only for reading, so its lock is a read lock. */
static int mark_in_use(int directory)
{
	struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
	struct stat status;

	if (fcntl(directory, F_SETLK, &lock) || fstat(directory, &status))
		return -1;
	return symlinkat(marker_text(&status).s, directory, MARKER);
}

/* The marker goes last, so that a removal cut short can be finished by the next run. */
static int remove_entry(const char *path, const struct stat *status, int type,
                        struct FTW *place)
{
	char marker[4200] = "";

	(void)status, (void)type;
	if (!place->level && append(marker, sizeof marker, "%s/" MARKER, path))
		unlink(marker);
	if (place->level == 1 && !strcmp(path + place->base, MARKER))
		return 0;
	return remove(path) && errno != ENOENT;
}

void scratch_remove(const char *path)
{
	/* A dying process may still add a file, and descriptors may be scarce. */
	for (int descriptors = 256; descriptors; descriptors /= 4) {
		nftw(path, remove_entry, descriptors, FTW_DEPTH | FTW_PHYS);
		if (access(path, F_OK) && errno == ENOENT)
			return;
		usleep(20000);
	}
}

static bool is_abandoned(int directory)
{
	struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
	struct stat status;
	char text[64] = "";

	return !fstat(directory, &status) && status.st_uid == geteuid() &&
	       readlinkat(directory, MARKER, text, sizeof text - 1) > 0 &&
	       !strcmp(text, marker_text(&status).s) &&
	       !fcntl(directory, F_GETLK, &lock) && lock.l_type == F_UNLCK;
}

static void remove_abandoned(const char *root)
{
	DIR *listing = opendir(root);

	if (!listing)
		return;
	for (const struct dirent *entry; (entry = readdir(listing));) {
		if (!starts_with(entry->d_name, PREFIX))
			continue;

		const int directory = openat(dirfd(listing), entry->d_name, DIRECTORY);
		char path[4096] = "";

		if (directory < 0)
			continue;
		if (is_abandoned(directory) &&
		    append(path, sizeof path, "%s/%s", root, entry->d_name))
			scratch_remove(path);
		close(directory);
	}
	closedir(listing);
}

int scratch_make(const char *root, char *path, size_t size)
{
	char made[4096] = "";

	remove_abandoned(root);
	if (!append(made, min_u64(size, sizeof made), "%s/" PREFIX "XXXXXX", root)) {
		errno = ENAMETOOLONG;
		return -1;
	}
	/* In place, so that a watchdog knows the name as soon as the directory exists.
	 * Until its first byte is there, the path is empty. */
	memcpy(path + 1, made + 1, strlen(made));
	atomic_thread_fence(memory_order_release);
	*path = *made;
	if (!mkdtemp(path)) {
		*path = '\0';
		return -1;
	}

	const int directory = open(path, DIRECTORY);

	/* Without locks or links it stays unmarked, and no later run touches it. */
	if (directory >= 0)
		mark_in_use(directory);
	return directory;
}
