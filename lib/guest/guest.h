/* The executor for a side with a KERNEL: a QEMU, which boots as it is needed. */
#ifndef GUEST_GUEST_H
#define GUEST_GUEST_H

#include "run/side.h"

/* Checks the kernel and packs the probes. Bad input ends the program. */
struct executor *guest_executor(const struct side *side);

#endif
