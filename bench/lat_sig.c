/* The cost of signals. */
#include <setjmp.h>
#include <signal.h>

#include "work/files.h"

static volatile uint64_t remaining;
static volatile char *read_only;
static sigjmp_buf all_caught;

static void count_signal(int number)
{
	remaining--;
	/* Otherwise the store is tried again, and faults again. */
	if (number != SIGUSR1 && !remaining)
		siglongjmp(all_caught, 1);
}

static void handle(int number)
{
	MUST(sigaction(number, &(struct sigaction){.sa_handler = count_signal}, NULL));
}

static void set_up(void)
{
	handle(SIGUSR1);
	if (!probe_variant())
		return;
	handle(SIGSEGV);
	handle(SIGBUS);
	read_only = xmmap(1, PROT_READ, MAP_SHARED, cached_file(1).fd);
}

REPEAT(install, handle(SIGUSR1))

static void send_and_catch(uint64_t n)
{
	const pid_t self = getpid();

	for (remaining = n; n; n--)
		MUST(kill(self, SIGUSR1));
	PROVE(!remaining, "a signal was not delivered");
}

static void fault(uint64_t n)
{
	remaining = n;
	if (sigsetjmp(all_caught, 1))
		return;
	*read_only = 1;
	fail("a store to a read-only page did not fault");
}

static const struct probe_case cases[] = {
    {"install", "install a signal handler", "One sigaction.", .run = install},
    {"catch", "send + catch a signal",
     "kill to itself, the handler, and the return from it. Nothing is subtracted.",
     set_up, .run = send_and_catch, .guards = "slower allocation of queued signals"},
    {"prot", "protection fault + catch",
     "A store to a read-only mapping of FILE, the handler, and the return from it.",
     set_up, fault, .variant = 1, .flags = FILES,
     .guards = "slower accounting of pending signals"},
};

PROBE("lat_sig", "The cost of installing and taking signals.", PROCESSES, LATENCY,
      CASES(cases), .operand = FILE_OPERAND)
