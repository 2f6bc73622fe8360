/* A round trip through a Unix-domain stream socket. */
#include "work/net.h"

static const struct probe_param params[] = {MESSAGE_PARAM("4", MAX_MESSAGE)};

static const struct probe_case cases[] = {
    {"rtt", "AF_UNIX socket",
     "Two processes pass 4 bytes there and back through a stream socket pair. Making the "
     "pair is left out.",
     echo_set_up, echo_run, .variant = OVER_UNIX, .check = message_check,
     .headline = "cpus=same", .detail = "cpus=core,any"},
};

PROBE("lat_unix", "Round trips through an AF_UNIX socket.", LOCAL_LATENCY, LATENCY,
      .flags = PAIR, CASES(cases), PARAMS(params))
