#include <errno.h>

#include "os/os.h"

int os_cpu_times(struct os_cpu_times *times)
{
	(void)times;
	errno = ENOSYS;
	return -1;
}
