#include "os/common.h"

int os_futex_wait(atomic_uint *word, unsigned while_equal)
{
	return absent(0, word, while_equal);
}

int os_futex_wake(atomic_uint *word)
{
	return absent(0, word);
}
