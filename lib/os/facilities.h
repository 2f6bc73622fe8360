/* Kernel facilities that not every system has. As in os.h: -1, and ENOSYS if it is
 * absent. */
#ifndef OS_FACILITIES_H
#define OS_FACILITIES_H

#include <stdatomic.h>

#include "os/os.h"

/* What labels call the calls behind os_futex_* and os_queue_*. */
#if defined(__linux__)
#define OS_FUTEX "futex"
#define OS_QUEUE "epoll"
#else
#define OS_FUTEX "_umtx_op"
#define OS_QUEUE "kqueue"
#endif

/* futex.c: between threads. A wait may return early. */
int os_futex_wait(atomic_uint *word, unsigned while_equal);
int os_futex_wake(atomic_uint *word);

/* events.c */

int os_eventfd(void);

/*
 * epoll or kqueue. os_queue_ready does not wait: it fetches up to OS_QUEUE_EVENTS, and
 * gives how many, and one of them.
 */
enum { OS_QUEUE_EVENTS = 512 };
int os_queue_new(void);
int os_queue_watch(int queue, int fd);
int os_queue_ready(int queue, int *fd);

/* transfer.c: each moves some of the bytes from that offset of a file. */
enum os_transfer { OS_SENDFILE, OS_SPLICE, OS_COPY_RANGE };
ssize_t os_transfer(enum os_transfer how, int to, int from, uint64_t offset, size_t size);

/* mappings.c: a failure is what MUST takes for one. */

/* The end of the heap. Put it back before the next malloc. */
void *os_break(void);
int os_set_break(void *address);

/* mremap: to that address, in place of what is there; or, given NULL, to any. */
void *os_remap(void *start, size_t size, size_t new_size, void *to);

/* An empty tmpfs file that has no name. */
int os_memory_file(void);

/* uring.c */

enum { OS_URING_DEPTH = 256 };
int os_uring_open(void);

/*
 * Submits count requests and reaps them in one call: reads of size bytes from the
 * start of fd, or no-ops if size is 0. A wrong result is an error.
 */
int os_uring_run(unsigned count, int fd, void *buffer, unsigned size);

/* timers.c */

/* To a time on the clock of clock.h. */
int os_sleep_until(uint64_t ns);

/* Asks that this thread's timers not be put off to save power. False if they may be. */
bool os_want_exact_timers(void);

/* counters.c */

enum { OS_EVENTS = 3 };
struct os_events {
	double counts[OS_EVENTS]; /* cycles, instructions, cache misses; or -1 */
	bool user_only;
};

/* Counts during the work, which may be NULL. Does nothing and is false if it cannot. */
bool os_count_events(void (*work)(void *context), void *context,
                     struct os_events *events);

/* The NUMA node that holds a page. */
int os_node_of(void *address);
/* From now on a page stays on the node that first touches it. Best effort. */
void os_keep_pages_on_node(void);

/* activity.c: the whole machine's counts since boot, of events that explain costs. */

enum { OS_ACTIVITIES = 12 };
extern const char *const os_activities[OS_ACTIVITIES][2]; /* each name and its source */

/* Adds them, times the sign. */
void os_add_activity(double counts[OS_ACTIVITIES], double sign);

/* load.c: what a guest's scratch disk has done since the boot. False if it has none. */
struct os_disk_counts {
	uint64_t requests; /* reads, writes and discards */
	uint64_t bytes, flushes;
};
bool os_disk_counts(struct os_disk_counts *counts);

/* common.c */

/* This thread's page faults, or else the process's. */
uint64_t os_thread_faults(void);

#endif
