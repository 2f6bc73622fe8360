#include "os/common.h"
#include "os/sysctl.h"

void os_describe(const char *scratch, os_fact *fact)
{
	const char *hypervisor = common_hypervisor();
	char model[128];

	(void)scratch;
	if (!common_describe_cpu(fact) &&
	    (sysctl_text("machdep.cpu.brand_string", model, sizeof model) ||
	     sysctl_text("hw.model", model, sizeof model)))
		fact("cpu", model);
	common_describe_libc(fact);
	/* Never "none": a jail or container would go unseen here. */
	if (hypervisor && *hypervisor)
		fact("virtual", hypervisor);
	describe_bsd_kernel(fact);
}
