#include "os/sysctl.h"

#if defined(__FreeBSD__) || defined(__NetBSD__) || defined(__APPLE__)
#include <sys/sysctl.h>
#else
#include "os/common.h"
#define sysctlbyname(...) absent(0, __VA_ARGS__)
#endif

size_t sysctl_read(const char *name, void *value, size_t room)
{
	return sysctlbyname(name, value, &room, NULL, 0) ? 0 : room;
}

bool sysctl_count(const char *name, uint64_t *count)
{
	union {
		uint8_t byte;
		uint32_t word;
		uint64_t wide;
	} value = {.wide = 0};
	const size_t size = sysctl_read(name, &value, sizeof value);

	*count = size == 1 ? value.byte : size == 4 ? value.word : value.wide;
	return size == 1 || size == 4 || size == 8;
}
