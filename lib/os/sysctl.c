#include "os/sysctl.h"

#include <stdio.h>

#if defined(__FreeBSD__) || defined(__NetBSD__) || defined(__APPLE__)
#include <sys/sysctl.h>

/* The value's size; 0 if it is missing or does not fit. */
static size_t fetch(const char *name, void *value, size_t room)
{
	return sysctlbyname(name, value, &room, NULL, 0) ? 0 : room;
}
#else
static size_t fetch(const char *name, void *value, size_t room)
{
	(void)name;
	(void)value;
	(void)room;
	return 0;
}
#endif

bool sysctl_value(const char *name, void *value, size_t size)
{
	return fetch(name, value, size) == size;
}

bool sysctl_text(const char *name, char *text, size_t size)
{
	text[fetch(name, text, size - 1)] = '\0';
	return *text;
}

bool sysctl_count(const char *name, uint64_t *count)
{
	union {
		uint8_t byte;
		uint32_t word;
		uint64_t wide;
	} value = {.wide = 0};
	const size_t size = fetch(name, &value, sizeof value);

	*count = size == 1 ? value.byte : size == 4 ? value.word : value.wide;
	return size == 1 || size == 4 || size == 8;
}

void describe_bsd_kernel(os_fact *fact)
{
	static char text[1 << 18];
	uint64_t id[2] = {0};
	int clockinfo[5] = {0}; /* begins with hz everywhere */

	if (sysctl_value("kern.boot_id", id, sizeof id)) {
		snprintf(text, sizeof text, "%jx %jx", (uintmax_t)id[0],
		         (uintmax_t)id[1]);
		describe_hashed("boot", text, fact);
	} else if (sysctl_text("kern.bootsessionuuid", text, sizeof text)) {
		describe_hashed("boot", text, fact);
	}
	if (sysctl_value("kern.clockrate", clockinfo, sizeof clockinfo)) {
		snprintf(text, sizeof text, "%d", clockinfo[0]);
		fact("tick_rate", text);
	}
	if (sysctl_text("kern.timecounter.hardware", text, sizeof text))
		fact("clock_source", text);
	if (sysctl_text("kern.bootargs", text, sizeof text))
		describe_options("cmdline", text, ' ', fact);
	if (sysctl_text("kern.conftxt", text, sizeof text))
		describe_kernel_config(text, fact);
}
