#include "probe/checked.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/os.h"

struct on_failure on_failure = {.program = "osgauge"};

void end_with(int status, const char *format, ...)
{
	char reason[300];
	va_list args;

	va_start(args, format);
	vsnprintf(reason, sizeof reason, format, args);
	va_end(args);
	flatten(reason);
	if (on_failure.handler)
		on_failure.handler(status, reason);
	fprintf(stderr, "%s: %s\n", on_failure.program, reason);
	exit(status);
}

static bool is_unsupported(int error)
{
	static const int lacking[] = {ENOSYS, ENOTSUP, EOPNOTSUPP, EAFNOSUPPORT,
	                              EPROTONOSUPPORT};

	for (size_t i = 0; i < COUNT(lacking); i++)
		if (error == lacking[i])
			return true;
	return false;
}

void fail_errno(const char *format, ...)
{
	const int error = errno;
	char call[200];
	va_list args;

	va_start(args, format);
	vsnprintf(call, sizeof call, format, args);
	va_end(args);
	if (on_failure.skip_at_limit)
		on_failure.skip_at_limit(error);
	if (error == EINVAL && on_failure.if_invalid)
		skip("%s", on_failure.if_invalid);
	end_with(is_unsupported(error) ? EXIT_SKIPPED : EXIT_FAILED, "%s: %s", call,
	         strerror(error));
}

void skip_or_fail(const char *facility)
{
	/* ENODEV is mmap's answer on a file system that cannot map. */
	if (is_unsupported(errno) || errno == EPERM || errno == EACCES ||
	    errno == ENODEV || errno == ENOLCK)
		skip("no %s here: %s", facility, strerror(errno));
	fail_errno("%s", facility);
}

void fail_call(const char *call)
{
	fail_errno("%.*s", (int)strcspn(call, "("), call);
}

int xopen(const char *path, int flags)
{
	/* A results file is for posting, and a path can hold a name. */
	return CHECKED(
	    open(path, flags, 0600),
	    fail_errno("cannot open %s", on_failure.hide_directories && strrchr(path, '/')
	                                     ? strrchr(path, '/') + 1
	                                     : path));
}

void xclose(int fd)
{
	if (close(fd) && errno != EINTR)
		fail_errno("close");
}

#define TRANSFER_ALL(call, at_end)                                                       \
	for (size_t done = 0, moved; done < size; done += moved)                         \
		if (!(moved = (size_t)MUST(call)))                                       \
	fail(at_end)

void xread(int fd, void *buffer, size_t size)
{
	TRANSFER_ALL(read(fd, (char *)buffer + done, size - done),
	             "read: the data ended early, or the other side is gone");
}

void xwrite(int fd, const void *buffer, size_t size)
{
	TRANSFER_ALL(write(fd, (const char *)buffer + done, size - done),
	             "write: nothing was written");
}

void xread_at(int fd, void *buffer, size_t size, uint64_t offset)
{
	TRANSFER_ALL(
	    pread(fd, (char *)buffer + done, size - done, (off_t)(offset + done)),
	    "read: the file ended early");
}

void xwrite_at(int fd, const void *buffer, size_t size, uint64_t offset)
{
	TRANSFER_ALL(
	    pwrite(fd, (const char *)buffer + done, size - done, (off_t)(offset + done)),
	    "write: nothing was written");
}

void xsync(int fd)
{
	CHECKED(os_sync(fd, false), fail_errno("fsync"));
}

void *xcalloc(uint64_t count, size_t size)
{
	void *memory = count == (size_t)count ? calloc(count ? count : 1, size) : NULL;

	if (!memory)
		fail("out of memory");
	return memory;
}

void *xmmap(uint64_t size, int protection, int flags, int fd)
{
	if (size != (size_t)size)
		skip("%s is more than this build can address", size_text(size).s);

	void *address = mmap(NULL, size, protection, flags, fd, 0);

	if (address == MAP_FAILED && errno == ENODEV)
		skip("this file system cannot map files");
	if (address == MAP_FAILED)
		fail_errno("cannot map %s", size_text(size).s);
	return address;
}

void *xprivate(uint64_t size)
{
	return xmmap(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

void *xshared(uint64_t size)
{
	return xmmap(size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1);
}

void xmunmap(void *address, uint64_t size)
{
	MUST(munmap(address, size));
}

pid_t xfork(void)
{
	return MUST(fork());
}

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

static void *give_back(void *argument)
{
	return argument;
}

void thread_create_and_join(void)
{
	void *result = NULL;

	MUST_ZERO(pthread_join(thread_start(give_back, &result), &result));
	PROVE(result == &result, "the thread did not run");
}

void xwait(pid_t child, int expected_status)
{
	int status = 0;

	MUST(waitpid(child, &status, 0));
	if (WIFSIGNALED(status))
		fail("a child process was killed: %s", strsignal(WTERMSIG(status)));
	if (WEXITSTATUS(status) != expected_status)
		fail("a child process ended with status %d", WEXITSTATUS(status));
}

void need_descriptors(uint64_t count)
{
	struct rlimit limit;

	MUST(getrlimit(RLIMIT_NOFILE, &limit));
	if ((uint64_t)limit.rlim_cur >= count)
		return;
	limit.rlim_cur = (rlim_t)count;
	if (setrlimit(RLIMIT_NOFILE, &limit))
		skip("needs %" PRIu64 " descriptors, over the limit of %" PRIu64, count,
		     (uint64_t)limit.rlim_max);
}

size_t page_size(void)
{
	static size_t size;

	if (!size)
		size = (size_t)MUST(sysconf(_SC_PAGESIZE));
	return size;
}

void hold_standard_streams(void)
{
	survive_failed_writes();
	for (int fd = 0; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && errno == EBADF)
			xopen("/dev/null", O_RDONLY);
}
