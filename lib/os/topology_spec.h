/* FreeBSD's kern.sched.topology_spec (see smp(4)); here so that any system tests it. */
#ifndef OS_TOPOLOGY_SPEC_H
#define OS_TOPOLOGY_SPEC_H

#include "os/os.h"

/* Sets the core and cache of the CPUs that the text groups. It cuts the text up. */
void apply_topology_spec(char *text, struct os_cpu *cpus, int count);

#endif
