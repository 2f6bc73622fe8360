/* A round trip over an open TCP connection. */
#include "work/net.h"

static const struct probe_param params[] = {
    MESSAGE_PARAM("4", MAX_MESSAGE),
    NETWORK_PARAMS,
};

static const struct probe_case cases[] = {
    {"rtt", "TCP",
     "4 bytes go to a server and back, with TCP_NODELAY at both ends. Connecting is left "
     "out.",
     echo_set_up, echo_run, .variant = OVER_TCP, .check = message_check,
     .headline = "cpus=same,core", .detail = "cpus=any"},
};

NETWORK_PROBE("lat_tcp", 27301, message_serve, NULL, "Round trips over TCP.",
              LOCAL_LATENCY, LATENCY, .flags = PAIR, CASES(cases), PARAMS(params))
