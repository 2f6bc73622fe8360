#include "os/common.h"

void os_describe(const char *scratch, os_fact *fact)
{
	const char *hypervisor = common_hypervisor();

	(void)scratch;
	common_describe_cpu(fact);
	common_describe_libc(fact);
	/* Never "none": a jail or container would go unseen here. */
	if (hypervisor && *hypervisor)
		fact("virtual", hypervisor);
}
