#include "os/os.h"
#include "os/sysfile.h"

/* This file walks the page tables; the counters in statm and status can lag. */
uint64_t os_resident_bytes(void)
{
	uint64_t bytes = 0;

	return sysfile_amount("/proc/self", "smaps_rollup", "Anonymous", &bytes) ? bytes
	                                                                         : 0;
}
