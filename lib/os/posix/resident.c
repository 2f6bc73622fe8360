#include "os/os.h"

uint64_t os_resident_bytes(void)
{
	return 0;
}
