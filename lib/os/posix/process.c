#include "os/os.h"

void os_die_with_parent(void)
{
}

void os_adopt_orphans(void)
{
}

void os_each_process(void (*visit)(pid_t pid, pid_t parent))
{
	(void)visit;
}
