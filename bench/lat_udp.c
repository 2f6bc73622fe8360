/* A round trip of one UDP datagram each way. */
#include "work/net.h"

static const struct probe_param params[] = {
    MESSAGE_PARAM("4", MAX_DATAGRAM),
    NETWORK_PARAMS,
};

/* NOLINTNEXTLINE(readability-non-const-parameter): other services write a reply */
static size_t echo_answer(uint32_t *datagram, size_t size)
{
	(void)datagram;
	return size;
}

static const struct probe_case cases[] = {
    {"rtt", "UDP",
     "4 bytes go to a server and back, from a connected socket with a receive time-out. "
     "A lost datagram fails the case.",
     echo_set_up, echo_run, .variant = OVER_UDP, .check = message_check,
     .headline = "cpus=same", .detail = "cpus=core,any"},
};

NETWORK_PROBE("lat_udp", 27302, NULL, echo_answer, "Round trips over UDP.", LOCAL_LATENCY,
              LATENCY, .flags = PAIR, CASES(cases), PARAMS(params))
