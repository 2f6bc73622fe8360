/* The file cache, on any system. */
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"
#include "os/os.h"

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
