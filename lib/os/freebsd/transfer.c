#include <sys/param.h>

#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "os/common.h"

ssize_t os_transfer(enum os_transfer how, int to, int from, uint64_t offset, size_t size)
{
	off_t from_at = (off_t)offset, to_at = from_at, sent = 0;

	if (how == OS_COPY_RANGE)
		return copy_file_range(from, &from_at, to, &to_at, size, 0);
	if (how != OS_SENDFILE)
		return absent(0);
	/* A call that is interrupted fails, yet may have sent some. */
	if (sendfile(from, to, from_at, size, NULL, &sent, 0) && !sent)
		return -1;
	return (ssize_t)sent;
}
