#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/facilities.h"

#ifndef SYS_futex
#define SYS_futex SYS_futex_time64
#endif

enum { WAIT_PRIVATE = 128, WAKE_PRIVATE = 129 };

int os_futex_wait(atomic_uint *word, unsigned while_equal)
{
	return syscall(SYS_futex, word, WAIT_PRIVATE, while_equal, NULL) &&
	               errno != EAGAIN
	           ? -1
	           : 0;
}

int os_futex_wake(atomic_uint *word)
{
	return (int)syscall(SYS_futex, word, WAKE_PRIVATE, 1);
}
