/* Threads with small stacks, and checked calls on them. */
#ifndef WORK_THREADS_H
#define WORK_THREADS_H

#include <pthread.h>

#include "probe.h"

/* For calls that return an error number, as the pthread ones do. */
#define MUST_ZERO(call) ((errno = (call)) ? fail_call(#call) : (void)0)

pthread_t thread_start(void *(*run)(void *), void *argument);

#endif
