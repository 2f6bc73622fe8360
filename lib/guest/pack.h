/* Checks a side's settings, and makes the files that its guests boot from. */
#ifndef GUEST_PACK_H
#define GUEST_PACK_H

#include "guest/qemu.h"
#include "run/side.h"

/* Bad input ends the program. */
struct machine pack_guest(const struct side *side);

#endif
