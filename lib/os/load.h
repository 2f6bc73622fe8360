/* How much else the machine was doing, before a run and across it. */
#ifndef OS_LOAD_H
#define OS_LOAD_H

#include "os/os.h"

/* Since boot, in the system's own unit; zeros where it does not say. */
struct os_ticks {
	uint64_t worked, stolen;
};
struct os_ticks os_cpu_ticks(void);

/* The load average of the last minute; -1 if unknown. */
double os_load_average(void);

/* How many other tasks want a CPU just now; -1 if unknown. Takes some 20 ms. */
int os_running_tasks(void);

#endif
