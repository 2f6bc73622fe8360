#include "base/base.h"
#include "os/common.h"

uint64_t os_memory_available(void)
{
	/* POSIX cannot say what is mapped: allow for a small program and its libc. */
	return common_within_rlimits(common_free_memory(), 16 * MIB, MIB);
}
