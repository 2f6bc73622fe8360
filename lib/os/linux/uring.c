/* Just enough of io_uring's binary interface, so that no kernel header is needed. */
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/facilities.h"

#ifndef SYS_io_uring_setup
#define SYS_io_uring_setup 425
#define SYS_io_uring_enter 426
#endif

enum {
	OP_NOP = 0,
	OP_READ = 22,
	GET_EVENTS = 1,
	COMPLETIONS_AT = 0x8000000,
	REQUESTS_AT = 0x10000000
};

struct parameters {
	uint32_t submission_entries, completion_entries, unused[8];
	struct {
		uint32_t head, tail, mask, entries, flags, dropped, array, unused[3];
	} submission;
	struct {
		uint32_t head, tail, mask, entries, overflow, array, unused[4];
	} completion;
};

struct request {
	uint8_t opcode, flags;
	uint16_t priority;
	int32_t fd;
	uint64_t offset, address;
	uint32_t length, more_flags;
	uint64_t tag, unused[3];
};

struct completion {
	uint64_t tag;
	int32_t result;
	uint32_t flags;
};

static int ring;
static atomic_uint *submitted, *completed, *reaped;
static struct request *requests;
static struct completion *completions;
static uint32_t completion_mask;

static void *map_ring(size_t size, off_t offset)
{
	return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, ring, offset);
}

int os_uring_open(void)
{
	struct parameters set = {0};

	ring = (int)syscall(SYS_io_uring_setup, OS_URING_DEPTH, &set);
	if (ring < 0)
		return -1;

	char *in = map_ring(set.submission.array + OS_URING_DEPTH * sizeof(uint32_t), 0);
	char *out =
	    map_ring(set.completion.array + set.completion_entries * sizeof *completions,
	             COMPLETIONS_AT);

	requests = map_ring(OS_URING_DEPTH * sizeof *requests, REQUESTS_AT);
	if (in == MAP_FAILED || out == MAP_FAILED || requests == MAP_FAILED)
		return -1;
	for (uint32_t i = 0; i < OS_URING_DEPTH; i++)
		((uint32_t *)(in + set.submission.array))[i] = i;
	submitted = (void *)(in + set.submission.tail);
	reaped = (void *)(out + set.completion.head);
	completed = (void *)(out + set.completion.tail);
	completions = (void *)(out + set.completion.array);
	completion_mask = set.completion_entries - 1;
	return 0;
}

int os_uring_run(unsigned count, int fd, void *buffer, unsigned size)
{
	const unsigned first = *submitted;

	for (unsigned i = first; i != first + count; i++)
		requests[i % OS_URING_DEPTH] =
		    (struct request){size ? OP_READ : OP_NOP, .fd = fd,
		                     .address = (uintptr_t)buffer, size};
	atomic_store_explicit(submitted, first + count, memory_order_release);
	for (unsigned unsent = count; *completed != first + count;) {
		const long sent =
		    syscall(SYS_io_uring_enter, ring, unsent, count, GET_EVENTS, NULL, 0);

		if (sent < 0 && errno != EINTR)
			return -1;
		unsent -= sent < 0 ? 0 : (unsigned)sent;
	}
	for (unsigned i = first; i != first + count; i++) {
		const int32_t result = completions[i & completion_mask].result;

		if (result != (int32_t)size) {
			errno = result == -EINVAL ? ENOSYS : result < 0 ? -result : EIO;
			return -1;
		}
	}
	atomic_store_explicit(reaped, first + count, memory_order_release);
	return 0;
}
