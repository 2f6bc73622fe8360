/* Finding ready descriptors: one among idle ones, or many. */
#include <poll.h>

#include "work/files.h"

enum { BY_POLL, BY_QUEUE, ALL_READY };

static uint64_t idle, ready;
static struct pollfd *pipes;
static int queue, found;

/* The pipes with data come last. */
static void set_up(void)
{
	const uint64_t empty = probe_variant() == ALL_READY ? 0 : idle;
	const uint64_t all = probe_variant() == ALL_READY ? ready : idle + 1;
	fd_pair *ends = open_pairs(all, PIPES);

	pipes = xcalloc(all, sizeof *pipes);
	if (probe_variant() != BY_POLL)
		queue = MUST_OR_SKIP(os_queue_new(), "epoll or kqueue");
	for (uint64_t i = 0; i < all; i++) {
		pipes[i] = (struct pollfd){ends[i][0], .events = POLLIN};
		if (probe_variant() != BY_POLL)
			MUST(os_queue_watch(queue, ends[i][0]));
		if (i >= empty)
			xwrite(ends[i][1], "", 1);
	}
}

#define MISSED "a ready descriptor was not found"
REPEAT(by_poll, PROVE(MUST(poll(pipes, idle + 1, 0)) == 1 && pipes[idle].revents, MISSED))
REPEAT(by_queue,
       PROVE(MUST(os_queue_ready(queue, &found)) == 1 && found == pipes[idle].fd, MISSED))
REPEAT(fetch_all, PROVE(MUST(os_queue_ready(queue, &found)) == (int)ready, MISSED))

static const struct probe_param params[] = {
    {"idle", "empty pipes", PARAM_COUNT, &idle, "100", 'n', .max = 500000,
     .phrase = "%s idle", .cases = "poll|queue"},
    {"ready", "pipes with data", PARAM_COUNT, &ready, "100", .min = 1,
     .max = OS_QUEUE_EVENTS, .phrase = "%s ready", .cases = "busy"},
};

#define SWEEP                                                                            \
	.headline = "idle=100", .detail = "idle=1,400", .full = "idle=1..4096*4",        \
	.axes = "idle"

static const struct probe_case cases[] = {
    {"poll", "poll", "One call, which does not wait.", set_up, by_poll, SWEEP,
     .guards = "a higher cost for each descriptor and each copy to user memory"},
    {"queue", OS_QUEUE,
     "The same by epoll or kqueue, level-triggered; adding descriptors is left out.",
     set_up, by_queue, .variant = BY_QUEUE, .aliases = "epoll|kqueue", SWEEP},
    {"busy", OS_QUEUE ", all", "One call that returns an event for every pipe.", set_up,
     fetch_all, .variant = ALL_READY, .headline = "ready=100", .full = "ready=10,400",
     .guards = "a higher cost for each event delivered"},
};

PROBE("lat_poll", "The cost of polling, by the number of descriptors.", EVENTS, LATENCY,
      CASES(cases), PARAMS(params))
