/* A round trip through two pipes: the same work as `perf bench sched pipe`. */
#include "work/net.h"

static const struct probe_param params[] = {MESSAGE_PARAM("4", MAX_MESSAGE)};

static const struct probe_case cases[] = {
    {"rtt", "pipe",
     "Two processes pass 4 bytes there and back through two pipes: two writes, two reads "
     "and two wake-ups.",
     echo_set_up, echo_run, .variant = OVER_PIPES, .check = message_check,
     .headline = "cpus=same,core,any", .scaling = "cpus=same",
     .guards = "changes to pipe locks and wake-ups"},
};

PROBE("lat_pipe", "Round trips through pipes.", LOCAL_LATENCY, LATENCY, .flags = PAIR,
      CASES(cases), PARAMS(params))
