/* For the first process of a guest, which is root and has the machine to itself. */
#ifndef OS_GUEST_H
#define OS_GUEST_H

#include "base/base.h"

/* Mounts /proc, /dev and the like. Returns what the kernel lacks for it, or NULL. */
const char *os_prepare_guest(void);

/* Since the boot. Requests are reads, writes and discards. */
struct os_disk_counts {
	uint64_t requests, bytes, flushes;
};

/* What a guest's scratch disk has done. False if the guest has none. */
bool os_disk_counts(struct os_disk_counts *counts);

#endif
