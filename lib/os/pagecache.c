/* The file cache, on any system. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"
#include "os/os.h"
#include "os/sysfile.h"

int os_evict(int fd)
{
#ifdef POSIX_FADV_DONTNEED
	errno = posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
#else
	(void)fd;
	errno = ENOSYS;
#endif
	return errno ? -1 : 0;
}

void os_expect_random(int fd)
{
#ifdef POSIX_FADV_RANDOM
	posix_fadvise(fd, 0, 0, POSIX_FADV_RANDOM);
#else
	(void)fd;
#endif
}

int64_t os_resident_pages(void *start, size_t size)
{
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);
	unsigned char states[4096];
	int64_t resident = 0;

	for (size_t done = 0; done < size; done += sizeof states * page) {
		const size_t part = min_u64(size - done, sizeof states * page);

		/* The vector is of char on BSD, and of unsigned char on Linux. */
		if (mincore((char *)start + done, part, (void *)states))
			return -1;
		for (size_t i = 0; i * page < part; i++)
			resident += states[i] & 1;
	}
	return resident;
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
	(void)fd;
	errno = ENOSYS;
	return -1;
#endif
}

uint64_t os_input_block(void)
{
#ifdef __linux__
	return 512;
#else
	return 0;
#endif
}

uint64_t os_bytes_read(void)
{
	uint64_t bytes = 0;

	return sysfile_amount("/proc/self", "io", "rchar", &bytes) ? bytes : 0;
}
