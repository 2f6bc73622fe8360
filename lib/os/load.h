/* How much else the machine was doing, before a run and across it. */
#ifndef OS_LOAD_H
#define OS_LOAD_H

#include "os/os.h"

/* The load average of the last minute; -1 if unknown. */
double os_load_average(void);

/* How many other tasks want a CPU just now; -1 if unknown. Takes some 20 ms. */
int os_running_tasks(void);

#endif
