/* What a probe can learn only in one of our guests. */
#ifndef OS_GUEST_H
#define OS_GUEST_H

#include "base/base.h"

/* Since the boot. Requests are reads, writes and discards. */
struct os_disk_counts {
	uint64_t requests, bytes, flushes;
};

/* What a guest's scratch disk has done. False if the guest has none. */
bool os_disk_counts(struct os_disk_counts *counts);

#endif
