#include "os/os.h"

#include <stdlib.h>

double os_load_average(void)
{
	double load;

	return getloadavg(&load, 1) == 1 ? load : -1;
}

int os_running_tasks(void)
{
	return -1;
}
