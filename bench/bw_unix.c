/* Bytes a second through a Unix-domain stream socket. */
#include "work/net.h"

static const struct probe_param params[] = {
    MESSAGE_PARAM("64k", MAX_MESSAGE, .positional = true, .alias = "message"),
    TOTAL_PARAM};

static void setup(void)
{
	stream_start(channel_over_unix_socket(message_serve));
}

static const struct probe_case cases[] = {
    {"stream", "AF_UNIX stream",
     "One process writes 64k at a time to a stream socket with default buffers, and "
     "another reads. Each batch starts with nothing buffered. The reader does not use "
     "the data.",
     setup, stream_run, .check = message_check, .headline = "cpus=same",
     .detail = "cpus=core,any"},
};

PROBE("bw_unix", "Bandwidth of an AF_UNIX socket.", LOCAL_BANDWIDTH, BANDWIDTH,
      .flags = PAIR, CASES(cases), PARAMS(params))
