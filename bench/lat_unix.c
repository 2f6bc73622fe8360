/* A round trip through a Unix-domain stream socket. */
#include "probe.h"
#include "work/echo.h"

static const struct probe_param params[] = {MESSAGE_PARAM("4", MAX_MESSAGE)};

static void setup(void)
{
	echo_start(channel_over_unix_socket(echo_serve));
}

static const struct probe_case cases[] = {
    {"rtt", "AF_UNIX socket",
     "Two processes pass 4 bytes there and back through a stream socket pair. Making the "
     "pair is left out.",
     .setup = setup, .run = echo_run, .finish = echo_finish, .headline = "cpus=same",
     .detail = "cpus=core,any"},
};

static const struct probe probe = {
    .name = "lat_unix",
    .about = "round trips through an AF_UNIX socket",
    .section = LOCAL_LATENCY,
    .unit = LATENCY,
    .flags = PAIR,
    CASES(cases),
    PARAMS(params),
};

int main(int argc, char **argv)
{
	return probe_main(&probe, argc, argv);
}
