#include "os/load.h"

#include <stdlib.h>

struct os_ticks os_cpu_ticks(void)
{
	return (struct os_ticks){0, 0};
}

double os_load_average(void)
{
	double load;

	return getloadavg(&load, 1) == 1 ? load : -1;
}

int os_running_tasks(void)
{
	return -1;
}
