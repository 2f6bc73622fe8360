#include "os/common.h"

ssize_t os_transfer(enum os_transfer how, int to, int from, uint64_t offset, size_t size)
{
	return absent(to, how, from, offset, size);
}
