/* The cost of entering and leaving the kernel. */
#include "work/files.h"

static _Thread_local const char *path;
static _Thread_local int fd;
static _Thread_local struct stat status;

static void open_zero(void)
{
	fd = xopen("/dev/zero", O_RDONLY);
}

static void open_null(void)
{
	fd = xopen("/dev/null", O_WRONLY);
}

/*
 * Our own file is one name deep, so that the scratch path does not count. Threads
 * share a current directory, so every copy's file is in the one above their own.
 */
static void open_file(void)
{
	static _Thread_local char name[16];

	path = probe_operand();
	if (!path) {
		append(name, sizeof name, "file%d", probe_copy());
		MUST(chdir(scratch_path("..")));
		xclose(xopen(name, O_WRONLY | O_CREAT | O_EXCL));
		path = name;
	}
	fd = xopen(path, O_RDONLY | O_NONBLOCK);
}

REPEAT(call_getppid, MUST(getppid()))
REPEAT(call_getpid, MUST(os_getpid()))
REPEAT(read_byte, xread(fd, &status, 1))
REPEAT(write_byte, xwrite(fd, "", 1))
REPEAT(stat_path, MUST(stat(path, &status)))
REPEAT(stat_fd, MUST(fstat(fd, &status)))
REPEAT(open_close, xclose(xopen(path, O_RDONLY | O_NONBLOCK)))

static const struct probe_case cases[] = {
    {"null", "null call (getppid)", "getppid, which does almost nothing in the kernel.",
     .run = call_getppid, .scaling = "",
     .guards = "slower kernel entry, as from a new mitigation"},
    {"getpid", "getpid", "getpid as a real kernel entry, whatever libc caches.",
     .run = call_getpid},
    {"read", "read from /dev/zero", "One byte from /dev/zero.", open_zero,
     .run = read_byte, .scaling = "", .guards = "new hooks on every read and write"},
    {"write", "write to /dev/null", "One byte to /dev/null.", open_null,
     .run = write_byte},
    {"stat", "stat", "stat of FILE, or of a cached name in the current directory.",
     open_file, stat_path, .scaling = "", .flags = FILES},
    {"fstat", "fstat", "fstat of the same file, opened before.", open_file, stat_fd,
     .flags = FILES, .guards = "slower access to an open file"},
    {"open", "open + close", "Opening that file for reading, and closing it.", open_file,
     open_close, .scaling = "", .flags = FILES},
};

PROBE("lat_syscall", "The cost of simple system calls.", SYSTEM_CALLS, LATENCY,
      THREAD_SAFE, CASES(cases), .operand = FILE_OPERAND)
