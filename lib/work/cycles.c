#include "work/cycles.h"

/* Adding each to the other leaves no constant for a core to fold in. */
#define TWO_ADDS                                                                         \
	a += b;                                                                          \
	KEEP(a);                                                                         \
	b += a;                                                                          \
	KEEP(b);
#define FOUR(code) code code code code

enum { ADDS = 32 };

static __attribute__((noinline, aligned(64))) void add_chain(uint64_t n)
{
	unsigned long a = 1, b = 1;

	while (n--) {
		FOUR(FOUR(TWO_ADDS))
	}
}

double cycle_ns(void)
{
	return best_ns(add_chain, 4096, 60) / ADDS;
}

void report_cycles(double ns)
{
	probe_report((struct figure){"cycles", .value = ns / cycle_ns(), .unit = CYCLES,
	                             .role = BESIDE});
}

void finish_in_cycles(struct tally *tally)
{
	report_cycles(tally->ns / (double)tally->ops);
}
