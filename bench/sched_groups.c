/* hackbench's job: groups of processes in which every sender writes to every receiver. */
#include "work/crew.h"

enum { SIDE = 20, MESSAGE = 100 };

static uint64_t groups, loops;
static fd_pair *sockets;

/* A worker's turn is one message to, or from, each of the other side. */
static void take_turn(struct worker *worker)
{
	const uint64_t member = worker->index / 2, group = member - member % SIDE;
	char message[MESSAGE] = {1, [MESSAGE - 1] = 2};

	for (uint64_t i = 0; i < SIDE; i++) {
		if (worker->index % 2)
			xwrite(sockets[group + i][1], message, MESSAGE);
		else
			xread(sockets[member][0], message, MESSAGE);
		PROVE(message[0] == 1 && message[MESSAGE - 1] == 2,
		      "a message was damaged");
	}
}

static void measure(void)
{
	sockets = open_pairs(groups * SIDE, SOCKETS);
	crew_run((struct crew){2 * groups * SIDE, take_turn, true, .each = loops});
	probe_report_work(crew_result.done * SIDE / 2, crew_result.used.wall_ns, LATENCY);
}

static const struct probe_param params[] = {
    {"groups", "groups of 20 senders and 20 receivers", PARAM_COUNT, &groups, "2", 'g',
     .min = 1, .max = 100, .phrase = "%s groups"},
    {"loops", "messages from each sender to each receiver", PARAM_COUNT, &loops, "50",
     'l', .min = 1, .phrase = "%s loops"},
};

static const struct probe_case cases[] = {
    {"message", "crowd messaging",
     "The time until all have exited, over the messages: 100 bytes each, through AF_UNIX "
     "sockets, on all CPUs. Forking is left out.",
     .measure = measure, .headline = "groups=2", .full = "groups=10/loops=100",
     .full_ms = 1200, .cost_ms = 150},
};

PROBE("sched_groups", "The scheduler under many senders and receivers.",
      "34 Context switches and wake-ups", LATENCY, UNPINNED | SLOW, CASES(cases),
      PARAMS(params))
