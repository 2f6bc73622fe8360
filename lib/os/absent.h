/* For a back end's answer to a facility that its system lacks. */
#ifndef OS_ABSENT_H
#define OS_ABSENT_H

#include <errno.h>

#include "os/facilities.h"

/* Takes the caller's arguments, so that none is unused. */
static inline int absent(int unused, ...)
{
	(void)unused;
	errno = ENOSYS;
	return -1;
}

#endif
