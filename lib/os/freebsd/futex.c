#include <sys/types.h>

#include <sys/umtx.h>

#include "os/facilities.h"

/* If the word has changed already, this succeeds at once. */
int os_futex_wait(atomic_uint *word, unsigned while_equal)
{
	return _umtx_op(word, UMTX_OP_WAIT_UINT_PRIVATE, while_equal, NULL, NULL);
}

int os_futex_wake(atomic_uint *word)
{
	return _umtx_op(word, UMTX_OP_WAKE_PRIVATE, 1, NULL, NULL);
}
