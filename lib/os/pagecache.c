/* The file cache, on any system. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#ifdef __APPLE__
#include <libproc.h>
#endif

#include "os/common.h"
#include "os/sysctl.h"
#include "os/sysfile.h"

static bool invalidate(int fd)
{
	struct stat status;

	if (fstat(fd, &status))
		return false;
	const size_t size = (size_t)status.st_size;
	void *map = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);

	if (map == MAP_FAILED)
		return false;
	const bool done = !msync(map, size, MS_INVALIDATE);

	return !munmap(map, size) && done;
}

/* Linux evicts by the advice. On FreeBSD that only frees the pages for msync to evict. */
int os_evict(int fd)
{
#ifdef POSIX_FADV_DONTNEED
	/* FreeBSD 14 overflows on the length 0, "all", and then frees nothing. */
	const int error = posix_fadvise(fd, 0, (off_t)1 << 62, POSIX_FADV_DONTNEED);

	if (!error)
		invalidate(fd);
#else
	const int error = invalidate(fd) ? 0 : ENOSYS;
#endif
	errno = error;
	return error ? -1 : 0;
}

void os_expect_random(int fd)
{
#ifdef POSIX_FADV_RANDOM
	posix_fadvise(fd, 0, 0, POSIX_FADV_RANDOM);
#else
	(void)fd;
#endif
}

int64_t common_count_pages(const void *start, size_t size, int state)
{
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);
	unsigned char states[4096];
	int64_t count = 0;

	for (size_t done = 0; done < size; done += sizeof states * page) {
		const size_t part = min_u64(size - done, sizeof states * page);

		/* The vector is of char on BSD, and of unsigned char on Linux. */
		if (mincore((char *)start + done, part, (void *)states))
			return -1;
		for (size_t i = 0; i * page < part; i++)
			count += (states[i] & state) != 0;
	}
	return count;
}

/* FreeBSD's mincore sees only pages that are mapped; this flag maps the cached ones. */
#ifndef MAP_PREFAULT_READ
#define MAP_PREFAULT_READ 0
#endif

int64_t os_cached_pages(int fd, size_t size)
{
	const int in_core = 1;
	void *map = mmap(NULL, size, PROT_READ, MAP_SHARED | MAP_PREFAULT_READ, fd, 0);

	if (map == MAP_FAILED)
		return -1;
	const int64_t pages = common_count_pages(map, size, in_core);

	return munmap(map, size) ? -1 : pages;
}

int os_sync(int fd, bool data_only)
{
#ifdef F_FULLFSYNC
	(void)data_only;
	return fcntl(fd, F_FULLFSYNC) == -1 ? -1 : 0;
#else
	return data_only ? fdatasync(fd) : fsync(fd);
#endif
}

int os_set_direct(int fd)
{
#if defined(O_DIRECT)
	const int flags = fcntl(fd, F_GETFL);

	return flags == -1 ? -1 : fcntl(fd, F_SETFL, flags | O_DIRECT);
#elif defined(F_NOCACHE)
	return fcntl(fd, F_NOCACHE, 1);
#else
	return absent(fd);
#endif
}

/* On macOS ru_inblock leaves out the reads of a file's pages. */
uint64_t os_input_blocks(void)
{
#ifdef __APPLE__
	struct rusage_info_v2 used;

	return proc_pid_rusage(getpid(), RUSAGE_INFO_V2, (rusage_info_t *)&used)
	           ? 0
	           : used.ri_diskio_bytesread / 512;
#else
	struct rusage used;

	return getrusage(RUSAGE_SELF, &used) ? 0 : (uint64_t)used.ru_inblock;
#endif
}

uint64_t os_input_block(const char *path)
{
#if defined(__linux__) || defined(__APPLE__)
	(void)path;
	return 512;
#else
	/* Here a block is a request: for a ZFS record, or up to the kernel's limit. */
	struct statvfs status;
	uint64_t largest;

	if (!strcmp(os_filesystem_type(path).s, "zfs") && !statvfs(path, &status))
		return max_u64(status.f_bsize, 128 * KIB);
	return sysctl_count("kern.maxphys", &largest) ? largest : MIB;
#endif
}

uint64_t os_bytes_read(void)
{
	uint64_t bytes = 0;

	return sysfile_amount("/proc/self", "io", "rchar", &bytes) ? bytes : 0;
}
