/* The life of a TCP connection that carries no data. */
#include "work/net.h"

static const struct probe_param params[] = {NETWORK_PARAMS};

static void setup(void)
{
	network_start(SOCK_STREAM);
}

/* Waiting for the server's close proves its accept, and keeps its backlog empty. */
OPERATION(connect_and_close)
{
	const int fd = connect_briefly();

	PROVE(!MUST(read(fd, &(char){0}, 1)), "the server sent data instead of closing");
	xclose(fd);
}

static const struct probe_case cases[] = {
    {"connect", "TCP connect + close",
     "socket and connect, the server's accept and close, then a close by reset. The wait "
     "for the server is included: over a network, two round trips.",
     .setup = setup, .run = connect_and_close, .headline = "cpus=same",
     .detail = "cpus=core,any"},
};

NETWORK_PROBE("lat_connect", 27303, NULL, NULL, "Making TCP connections.", LOCAL_LATENCY,
              LATENCY, .flags = PAIR, CASES(cases), PARAMS(params))
