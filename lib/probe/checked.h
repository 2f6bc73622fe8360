/* Ways to give up, and system calls that give up by themselves. All retry on EINTR. */
#ifndef PROBE_CHECKED_H
#define PROBE_CHECKED_H

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/types.h>

#include "base/base.h"

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

/* Set by the library, not by probes. Without a handler, the reason is printed. */
extern struct on_failure {
	const char *program;
	bool hide_directories;
	void (*handler)(int status, const char *reason); /* does not return */
	void (*skip_at_limit)(int error); /* may turn a failed call into a skip */
	const char *if_invalid;           /* if set, EINVAL is a skip for this reason */
} on_failure;

/* Each ends the measurement, from any of its processes; outside one, the program. */
_Noreturn void end_with(int status, const char *format, ...) PRINTF_LIKE(2);
#define fail(...) end_with(EXIT_FAILED, __VA_ARGS__)
#define skip(...) end_with(EXIT_SKIPPED, __VA_ARGS__)
#define bad_usage(...) end_with(EXIT_USAGE, __VA_ARGS__)
/* Adds ": reason". A call that is not supported here is a skip. */
_Noreturn void fail_errno(const char *format, ...) PRINTF_LIKE(1);

/* A case's proof that it did its work: the reason is what fail is given if not. */
#define PROVE(holds, ...) ((holds) ? (void)0 : fail(__VA_ARGS__))

/* Skips if errno says that the system lacks or forbids the facility; else fails. */
_Noreturn void skip_or_fail(const char *facility);

/*
 * Makes a call and gives its result, or fails if that is -1, MAP_FAILED or NULL:
 * MUST(dup(fd)), MUST(mmap(...)), MUST(opendir(".")).
 */
#define MUST(call) CHECKED(call, fail_call(#call))
/* The same for a facility that a system may lack: see skip_or_fail. */
#define MUST_OR_SKIP(call, facility) CHECKED(call, skip_or_fail(facility))
/* The same for calls that return an error number, as the pthread ones do. */
#define MUST_ZERO(call) ((errno = (call)) ? fail_call(#call) : (void)0)
_Noreturn void fail_call(const char *call);

#define IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type(""))
#define CHECKED(call, give_up)                                                           \
	__extension__({                                                                  \
		__typeof__(call) must_result, must_error = (__typeof__(call))-1;         \
		while ((must_result = (call)) == must_error && errno == EINTR)           \
			;                                                                \
		if (must_result == must_error ||                                         \
		    (IS_POINTER(must_result) && !must_result))                           \
			(give_up);                                                       \
		must_result;                                                             \
	})

int xopen(const char *path, int flags); /* new files get mode 0600 */
void xclose(int fd);
void xread(int fd, void *buffer, size_t size); /* all of it: an early end fails */
void xwrite(int fd, const void *buffer, size_t size);
void xread_at(int fd, void *buffer, size_t size, uint64_t offset);
void xwrite_at(int fd, const void *buffer, size_t size, uint64_t offset);
void xsync(int fd); /* fsync, as far as the medium */
void *xcalloc(uint64_t count, size_t size);
void *xmmap(uint64_t size, int protection, int flags, int fd);
void *xprivate(uint64_t size); /* zeros, untouched */
void *xshared(uint64_t size);  /* zeros, shared with children */
void xmunmap(void *address, uint64_t size);
pid_t xfork(void);
pthread_t thread_start(void *(*run)(void *), void *argument); /* with a small stack */
void thread_create_and_join(void);                            /* one that just returns */
void xwait(pid_t child, int expected_status);

/* Raises the soft limit on descriptors to this many, or skips. */
void need_descriptors(uint64_t count);

/* For what a peer is about to do. The case's deadline bounds the wait. */
#define WAIT_UNTIL(condition)                                                            \
	while (!(condition))                                                             \
	usleep(100)

/* For main: a write that is lost then fails, and no file becomes a closed stream. */
void hold_standard_streams(void);

size_t page_size(void);

#endif
