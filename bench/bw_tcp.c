/* Bytes a second over one TCP connection, from the server to the client. */
#include "work/net.h"

static const struct probe_param params[] = {MESSAGE_PARAM("64k", MAX_MESSAGE),
                                            TOTAL_PARAM, NETWORK_PARAMS};

static const struct probe_case cases[] = {
    {"stream", "TCP stream",
     "A server writes 64k at a time, with TCP_NODELAY and default buffers, and the "
     "client reads. Each batch starts with nothing buffered and so costs a round trip: "
     "on a long path, raise -M.",
     stream_set_up, stream_run, .variant = OVER_TCP, .check = message_check,
     .headline = "cpus=same,core", .detail = "cpus=any",
     .guards = "changes to the size of segments, and to the scheduler"},
};

NETWORK_PROBE("bw_tcp", 27305, message_serve, NULL, "Bandwidth of a TCP connection.",
              LOCAL_BANDWIDTH, BANDWIDTH, .flags = PAIR, CASES(cases), PARAMS(params))
