/* Makes Linux with glibc act like another system, in the way that IMITATE names. */
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static const char *chosen = "", *value = "";
static int advised = -1;

/* IMITATE is a word, or WORD=VALUE. */
__attribute__((constructor)) static void choose(void)
{
	const char *text = getenv("IMITATE");

	chosen = text ? text : "";
	value = chosen + strcspn(chosen, "=");
	value += *value == '=';
}

static bool like(const char *word)
{
	return !strncmp(chosen, word, strlen(word));
}

static int refuse(int error)
{
	errno = error;
	return -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved
 */

int clock_gettime(clockid_t clock, struct timespec *now)
{
	const int result = REAL(clock_gettime)(clock, now);

	if (like("coarse_clock"))
		now->tv_nsec -= now->tv_nsec % (strtol(value, NULL, 10) * 1000000);
	return result;
}

int uname(struct utsname *system)
{
	const int result = REAL(uname)(system);

	if (like("kernel"))
		snprintf(system->version, sizeof system->version, "%s", value);
	return result;
}

int getrusage(__rusage_who_t who, struct rusage *used)
{
	const int result = REAL(getrusage)(who, used);

	if (like("no_accounting") || like("zfs"))
		used->ru_inblock = used->ru_oublock = 0;
	if (like("second_cache"))
		used->ru_inblock /= 2;
	return result;
}

FILE *fopen64(const char *path, const char *mode)
{
	return REAL(fopen64)(like("zfs") && strstr(path, "mountinfo") ? "" : path, mode);
}

int statfs64(const char *path, struct statfs64 *status)
{
	const int result = REAL(statfs64)(path, status);

	if (like("zfs"))
		status->f_type = 0x2fc12fc1;
	return result;
}

int posix_fadvise64(int fd, off64_t offset, off64_t size, int advice)
{
	if (!like("evicts_by_msync") || advice != POSIX_FADV_DONTNEED)
		return REAL(posix_fadvise64)(fd, offset, size, advice);
	advised = fd;
	return 0;
}

int msync(void *start, size_t size, int flags)
{
	if (advised >= 0 && flags & MS_INVALIDATE)
		REAL(posix_fadvise64)(advised, 0, 0, POSIX_FADV_DONTNEED);
	return REAL(msync)(start, size, flags);
}

int madvise(void *start, size_t size, int advice)
{
	const bool promote = like("superpages") && advice == MADV_NOHUGEPAGE;

	return REAL(madvise)(start, size, promote ? MADV_HUGEPAGE : advice);
}

static bool is_refused(int fd, size_t size)
{
	return (like("no_direct") || (like("4k_sectors") && size % 4096)) &&
	       fcntl(fd, F_GETFL) & O_DIRECT;
}

ssize_t pread64(int fd, void *buffer, size_t size, off64_t offset)
{
	return is_refused(fd, size) ? refuse(EINVAL)
	                            : REAL(pread64)(fd, buffer, size, offset);
}

ssize_t read(int fd, void *buffer, size_t size)
{
	return is_refused(fd, size) ? refuse(EINVAL) : REAL(read)(fd, buffer, size);
}

ssize_t write(int fd, const void *buffer, size_t size)
{
	return is_refused(fd, size) ? refuse(EINVAL) : REAL(write)(fd, buffer, size);
}

/* A refused size leaves the buffer as small as the BSDs' usually is. */
int setsockopt(int fd, int level, int option, const void *size, socklen_t length)
{
	const int usual = 9216;

	if (!like("buffer_cap") || level != SOL_SOCKET ||
	    (option != SO_SNDBUF && option != SO_RCVBUF) ||
	    *(const int *)size <= strtol(value, NULL, 10))
		return REAL(setsockopt)(fd, level, option, size, length);
	REAL(setsockopt)(fd, level, option, &usual, sizeof usual);
	return refuse(ENOBUFS);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
