/* A round trip through two named pipes. */
#include <sys/stat.h>

#include "work/net.h"

static void serve(void)
{
	const int in = xopen("there", O_RDONLY);

	message_serve((struct channel){in, xopen("back", O_WRONLY)});
}

static void set_up(void)
{
	MUST(chdir(probe_scratch()));
	if (mkfifo("there", 0600) || mkfifo("back", 0600))
		skip_or_fail("named pipes");
	probe_peer(serve);

	const int out = xopen("there", O_WRONLY);

	echo_start((struct channel){xopen("back", O_RDONLY), out});
}

static const struct probe_param params[] = {MESSAGE_PARAM("4", MAX_MESSAGE)};

static const struct probe_case cases[] = {
    {"rtt", "named pipe", "As lat_pipe, through FIFOs in the scratch directory.", set_up,
     echo_run, .check = message_check, .detail = "cpus=same", .full = "cpus=core,any"},
};

PROBE("lat_fifo", "Round trips through named pipes.", LOCAL_LATENCY, LATENCY,
      PAIR | FILES, CASES(cases), PARAMS(params))
