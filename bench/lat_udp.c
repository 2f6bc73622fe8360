/* A round trip of one UDP datagram each way. */
#include "work/echo.h"
#include "work/network.h"

static const struct probe_param params[] = {
    MESSAGE_PARAM("4", MAX_DATAGRAM),
    NETWORK_PARAMS,
};

static void setup(void)
{
	const struct channel server = network_connect(SOCK_DGRAM);

	need_room_for_datagram(server.in, message_size);
	echo_start_datagrams(server);
}

static const struct probe_case cases[] = {
    {"rtt", "UDP",
     "4 bytes go to a server and back, from a connected socket with a receive time-out. "
     "A lost datagram fails the case.",
     setup, echo_run, .check = echo_check, .headline = "cpus=same",
     .detail = "cpus=core,any"},
};

NETWORK_PROBE("lat_udp", 27302, NULL, echo_answer, "Round trips over UDP.", LOCAL_LATENCY,
              LATENCY, .flags = PAIR, CASES(cases), PARAMS(params))
