#include "os/common.h"

#if defined(__FreeBSD__) || defined(__NetBSD__) || defined(__OpenBSD__) ||               \
    defined(__APPLE__)
#include <sys/event.h>
#include <time.h>

/* FreeBSD from 13, NetBSD from 10. */
#if __has_include(<sys/eventfd.h>)
#include <sys/eventfd.h>
#endif

int os_queue_new(void)
{
	return kqueue();
}

int os_queue_watch(int queue, int fd)
{
	const struct kevent change = {
	    .ident = (uintptr_t)fd, .filter = EVFILT_READ, .flags = EV_ADD};

	return kevent(queue, &change, 1, NULL, 0, NULL);
}

int os_queue_ready(int queue, int *fd)
{
	struct kevent events[OS_QUEUE_EVENTS];
	const int count =
	    kevent(queue, NULL, 0, events, OS_QUEUE_EVENTS, &(struct timespec){0, 0});

	if (count > 0)
		*fd = (int)events[0].ident;
	return count;
}
#else
int os_queue_new(void)
{
	return absent(0);
}

int os_queue_watch(int queue, int fd)
{
	return absent(queue, fd);
}

int os_queue_ready(int queue, int *fd)
{
	return absent(queue, fd);
}
#endif

int os_eventfd(void)
{
#ifdef EFD_CLOEXEC
	return eventfd(0, 0);
#else
	return absent(0);
#endif
}
