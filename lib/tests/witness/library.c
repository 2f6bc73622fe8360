/*
 * The witness's half within the probe. It replaces the clock, and counts the work
 * that a tracer cannot see: calls of libc, page faults, and pages that are visited.
 */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "tests/witness/record.h"

#define REAL(name)                                                                       \
	({                                                                               \
		static __typeof__(name) *real;                                           \
		real ? real : (real = (__typeof__(name) *)dlsym(RTLD_NEXT, #name));      \
	})

enum { REGIONS = 64, OPEN_PAGES = 4, SMALLEST_REGION = 32768 };

static struct record *record;
static bool counts_clocks, in_copy;
static struct term *pages, *faults, *switches, *steps, *bytes;
static _Thread_local __attribute__((tls_model("initial-exec"))) struct self {
	int id;
	bool timing, looking;
	uint64_t readings, faults, switches;
} self;

static int task(void)
{
	return self.id ? self.id : (self.id = (int)syscall(SYS_gettid));
}

static void count(const char *event, size_t size)
{
	if (!in_copy || self.looking)
		return;
	self.looking = true; /* term_for calls strcmp */

	struct term *term = term_for(record, event);

	self.looking = false;
	if (term) {
		charge(record, task(), term, 1);
		charge(record, task(), bytes, size);
	}
}

/* Pages: all but the last few are closed, so each visit to another one is a fault. */

static struct region {
	char *start, *end;
	int protection;
} regions[REGIONS];
static char *open_pages[OPEN_PAGES];
static bool watching;
static size_t page;

static void close_region(const struct region *region)
{
	if (watching && region->start < region->end)
		mprotect(region->start, (size_t)(region->end - region->start), PROT_NONE);
}

static void visit(int number, siginfo_t *fault, void *context)
{
	static unsigned visits;
	char *start = (char *)fault->si_addr - (uintptr_t)fault->si_addr % page;
	char **oldest = &open_pages[visits++ % OPEN_PAGES];

	(void)context;
	for (const struct region *region = regions; region < regions + REGIONS; region++)
		if (start >= region->start && start < region->end) {
			if (*oldest)
				mprotect(*oldest, page, PROT_NONE);
			mprotect(*oldest = start, page, region->protection);
			charge(record, task(), pages, 1);
			return;
		}
	signal(number, SIG_DFL);
}

static void watch_pages(void)
{
	sigaction(SIGSEGV,
	          &(struct sigaction){.sa_sigaction = visit, .sa_flags = SA_SIGINFO},
	          NULL);
	watching = true;
	for (int i = 0; i < REGIONS; i++)
		close_region(&regions[i]);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved
 */

void *mmap64(void *at, size_t size, int protection, int flags, int fd, off64_t offset)
{
	char *start = REAL(mmap64)(at, size, protection, flags, fd, offset);
	const bool between_processes = flags & MAP_SHARED && fd == -1;

	if (!pages || start == MAP_FAILED || size < SMALLEST_REGION || between_processes)
		return start;
	for (struct region *region = regions; region < regions + REGIONS; region++)
		if (region->start >= region->end) {
			*region = (struct region){start, start + size, protection};
			close_region(region);
			break;
		}
	return start;
}

int munmap(void *at, size_t size)
{
	char *start = at, *end = start + size;

	for (struct region *region = regions; region < regions + REGIONS; region++)
		if (start == region->start)
			region->start = end;
		else if (end == region->end)
			region->end = start;
	for (int i = 0; i < OPEN_PAGES; i++)
		if (open_pages[i] >= start && open_pages[i] < end)
			open_pages[i] = NULL;
	return REAL(munmap)(at, size);
}

int setrlimit64(__rlimit_resource_t resource, const struct rlimit64 *limit)
{
	in_copy |= record && resource == RLIMIT_CORE;
	return REAL(setrlimit64)(resource, limit);
}

/* Time */

static void charge_kernels_counts(void)
{
	struct rusage used;

	REAL(getrusage)(RUSAGE_THREAD, &used);

	const uint64_t faulted = (uint64_t)(used.ru_minflt + used.ru_majflt),
	               switched = (uint64_t)(used.ru_nvcsw + used.ru_nivcsw);

	charge(record, task(), faults, faulted - self.faults);
	charge(record, task(), switches, switched - self.switches);
	self.faults = faulted;
	self.switches = switched;
}

static void start_timing(void)
{
	int nobody = 0;

	self.timing = true;
	atomic_compare_exchange_strong(&record->first_timer, &nobody, task());
	if (pages && !watching)
		watch_pages();
}

/* The suite tells a steady machine by two short loops. Here any loop takes one time. */
static uint64_t loop_ns(void)
{
	enum { SHORTEST_LOOP_NS = 300, LOOP_NS = 100 };
	static uint64_t last;
	const uint64_t before = last;
	struct timespec now;

	REAL(clock_gettime)(CLOCK_MONOTONIC, &now);
	last = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
	return last - before > SHORTEST_LOOP_NS ? LOOP_NS : 0;
}

/* A reading takes 1 ns, so that no two are the same. */
int clock_gettime(clockid_t clock, struct timespec *time)
{
	static const char *const names[] = {[CLOCK_REALTIME] = "realtime",
	                                    [CLOCK_MONOTONIC] = "monotonic",
	                                    [CLOCK_THREAD_CPUTIME_ID] = "cputime"};

	if (!in_copy || record->real_clock)
		return REAL(clock_gettime)(clock, time);
	if (!self.timing)
		start_timing();
	if (faults || switches)
		charge_kernels_counts();
	if (counts_clocks && clock >= 0 && clock <= CLOCK_THREAD_CPUTIME_ID &&
	    names[clock])
		count(names[clock], 0);
	record->last_reading_ns = record->ns;
	if (record->in_suite)
		self.readings += loop_ns();
	if (steps)
		syscall(SYS_gettid); /* a stop, at which the tracer can begin to step */

	const uint64_t ns =
	    ++self.readings +
	    (record->own_clocks ? record->task_ns[task() % TASK_SLOTS] : record->ns);

	*time = (struct timespec){(time_t)(ns / 1000000000), (long)(ns % 1000000000)};
	return 0;
}

int getrusage(__rusage_who_t who, struct rusage *used)
{
	const int result = REAL(getrusage)(who, used);
	const uint64_t us = record && who != RUSAGE_CHILDREN
	                        ? record->task_ns[task() % TASK_SLOTS] / 1000
	                        : 0;

	used->ru_utime = (struct timeval){0};
	used->ru_stime =
	    (struct timeval){(time_t)(us / 1000000), (suseconds_t)(us % 1000000)};
	return result;
}

/* Calls of libc. dlsym may allocate, so the allocator is reached by its other names. */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t number, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define COUNTED(type, name, parameters, size, call)                                      \
	type name parameters                                                             \
	{                                                                                \
		count(#name, size);                                                      \
		return call;                                                             \
	}

/* clang-format off */
COUNTED(void *, malloc, (size_t n), n, __libc_malloc(n))
COUNTED(void *, calloc, (size_t n, size_t each), n * each, __libc_calloc(n, each))
COUNTED(void *, realloc, (void *p, size_t n), n, __libc_realloc(p, n))
COUNTED(int, posix_memalign, (void **p, size_t to, size_t n), n, REAL(posix_memalign)(p, to, n))
COUNTED(size_t, strlen, (const char *s), REAL(strlen)(s), REAL(strlen)(s))
COUNTED(char *, strchr, (const char *s, int c), REAL(strlen)(s), REAL(strchr)(s, c))
COUNTED(int, strcmp, (const char *s, const char *t), REAL(strlen)(s), REAL(strcmp)(s, t))
COUNTED(int, memcmp, (const void *p, const void *q, size_t n), n, REAL(memcmp)(p, q, n))
COUNTED(void *, memcpy, (void *p, const void *q, size_t n), n, REAL(memcpy)(p, q, n))
COUNTED(void *, memmove, (void *p, const void *q, size_t n), n, REAL(memmove)(p, q, n))
COUNTED(void *, memset, (void *p, int c, size_t n), n, REAL(memset)(p, c, n))
COUNTED(int, pthread_mutex_lock, (pthread_mutex_t *m), 0, REAL(pthread_mutex_lock)(m))
COUNTED(int, pthread_cond_signal, (pthread_cond_t *c), 0, REAL(pthread_cond_signal)(c))
/* clang-format on */

void free(void *block)
{
	count("free", 0);
	__libc_free(block);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void forget_parent(void)
{
	self = (struct self){.readings = self.readings};
}

__attribute__((constructor)) static void join_witness(void)
{
	struct record *shared = REAL(mmap64)(NULL, sizeof *shared, PROT_READ | PROT_WRITE,
	                                     MAP_SHARED, RECORD_FD, 0);

	if (shared == MAP_FAILED)
		return;
	page = (size_t)sysconf(_SC_PAGESIZE);
	pages = term_for(shared, "page");
	faults = term_for(shared, "fault");
	switches = term_for(shared, "switch");
	steps = term_for(shared, "step");
	bytes = term_for(shared, "bytes");
	counts_clocks = term_for(shared, "monotonic") || term_for(shared, "realtime") ||
	                term_for(shared, "cputime");
	pthread_atfork(NULL, NULL, forget_parent);
	record = shared;
}
