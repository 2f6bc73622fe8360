#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/facilities.h"

ssize_t os_transfer(enum os_transfer how, int to, int from, uint64_t offset, size_t size)
{
	off_t from_at = (off_t)offset, to_at = from_at;

	if (how == OS_SENDFILE)
		return sendfile(to, from, &from_at, size);
	if (how == OS_SPLICE)
		return splice(from, &from_at, to, NULL, size, 0);
	/* Directly: some versions of libc emulate it. */
	return syscall(SYS_copy_file_range, from, &from_at, to, &to_at, size, 0);
}
