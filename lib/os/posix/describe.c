#include "os/common.h"
#include "os/facts.h"

#if defined(__FreeBSD__) || defined(__APPLE__)
#include <stdio.h>
#include <sys/sysctl.h>
#include <sys/time.h>

static bool sysctl_text(const char *name, char *text, size_t size)
{
	size--;
	if (sysctlbyname(name, text, &size, NULL, 0) < 0)
		return false;
	text[size] = '\0';
	return *text;
}

static void describe_kernel(os_fact *fact)
{
	static char text[1 << 18];
	struct clockinfo clock;
	uint64_t id[2];
	size_t clock_size = sizeof clock, id_size = sizeof id;

	if (sysctlbyname("kern.boot_id", id, &id_size, NULL, 0) == 0) {
		snprintf(text, sizeof text, "%jx %jx", (uintmax_t)id[0],
		         (uintmax_t)id[1]);
		describe_hashed("boot", text, fact);
	} else if (sysctl_text("kern.bootsessionuuid", text, sizeof text)) {
		describe_hashed("boot", text, fact);
	}
	if (sysctlbyname("kern.clockrate", &clock, &clock_size, NULL, 0) == 0) {
		snprintf(text, sizeof text, "%d", clock.hz);
		fact("tick_rate", text);
	}
	if (sysctl_text("kern.timecounter.hardware", text, sizeof text))
		fact("clock_source", text);
	if (sysctl_text("kern.bootargs", text, sizeof text))
		describe_options("cmdline", text, ' ', fact);
	if (sysctl_text("kern.conftxt", text, sizeof text))
		describe_kernel_config(text, fact);
}
#else
static void describe_kernel(os_fact *fact)
{
	(void)fact;
}
#endif

void os_describe(const char *scratch, os_fact *fact)
{
	const char *hypervisor = common_hypervisor();

	(void)scratch;
	common_describe_cpu(fact);
	common_describe_libc(fact);
	/* Never "none": a jail or container would go unseen here. */
	if (hypervisor && *hypervisor)
		fact("virtual", hypervisor);
	describe_kernel(fact);
}
