/*
 * A getppid that is PLANTED_PERCENT slower, to be preloaded by planted.sh. That
 * share of the calls enters the kernel twice, so the share holds however fast
 * the machine is running at the time.
 */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static long percent, owed;

__attribute__((constructor)) static void read_percent(void)
{
	const char *text = getenv("PLANTED_PERCENT");

	percent = text ? strtol(text, NULL, 10) : 0;
}

pid_t getppid(void)
{
	for (owed += percent; owed >= 100; owed -= 100)
		syscall(SYS_getppid);
	return (pid_t)syscall(SYS_getppid);
}
