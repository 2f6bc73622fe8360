/* Threads with small stacks. */
#ifndef WORK_THREADS_H
#define WORK_THREADS_H

#include <pthread.h>

#include "probe.h"

pthread_t thread_start(void *(*run)(void *), void *argument);

#endif
