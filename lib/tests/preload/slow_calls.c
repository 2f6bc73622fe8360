/*
 * Slower calls, to be preloaded. PLANTED="getppid=5 poll=3" makes that percentage of
 * the calls twice, so the loss holds however fast the machine is running at the time.
 * With PLANTED_EVERY, the extra calls are saved up for one call in that many.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

struct debt {
	long percent, every, owed, calls;
};

static void *find_call(const char *symbol, const char *key, struct debt *debt)
{
	const char *planted = getenv("PLANTED"), *every = getenv("PLANTED_EVERY");
	const char *found = planted ? strstr(planted, key) : NULL;

	/* "stat=" is also the end of "fstat=". */
	while (found && found > planted && found[-1] != ' ')
		found = strstr(found + 1, key);
	debt->percent = found ? strtol(found + strlen(key), NULL, 10) : 0;
	debt->every = every ? strtol(every, NULL, 10) : 1;
	return dlsym(RTLD_NEXT, symbol);
}

#define SLOW(symbol, key, parameters, arguments)                                         \
	int symbol parameters                                                            \
	{                                                                                \
		static __typeof__(symbol) *real;                                         \
		static struct debt debt;                                                 \
                                                                                         \
		if (!real)                                                               \
			real = (__typeof__(real))find_call(#symbol, key "=", &debt);     \
		debt.owed += debt.percent;                                               \
		if (++debt.calls >= debt.every)                                          \
			for (debt.calls = 0; debt.owed >= 100; debt.owed -= 100)         \
				real arguments;                                          \
		return real arguments;                                                   \
	}

/* The parameters have glibc's names, as lint wants those of the declaration. */
SLOW(getppid, "getppid", (void), ())
SLOW(stat64, "stat", (const char *file, struct stat64 *buf), (file, buf))
SLOW(fstat64, "fstat", (int fd, struct stat64 *buf), (fd, buf))
SLOW(poll, "poll", (struct pollfd * fds, nfds_t nfds, int timeout), (fds, nfds, timeout))
SLOW(select, "select",
     (int nfds, fd_set *readfds, fd_set *writefds, fd_set *exceptfds,
      struct timeval *timeout),
     (nfds, readfds, writefds, exceptfds, timeout))
SLOW(sigaction, "sigaction",
     (int sig, const struct sigaction *act, struct sigaction *oact), (sig, act, oact))
