#include "work/threads.h"

pthread_t thread_start(void *(*run)(void *), void *argument)
{
	pthread_attr_t attributes;
	pthread_t thread;

	MUST_ZERO(pthread_attr_init(&attributes));
	MUST_ZERO(pthread_attr_setstacksize(&attributes, 256 * KIB));
	MUST_ZERO(pthread_create(&thread, &attributes, run, argument));
	MUST_ZERO(pthread_attr_destroy(&attributes));
	return thread;
}
