/* Bytes a second through a Unix-domain stream socket. */
#include "work/net.h"

static const struct probe_param params[] = {
    MESSAGE_PARAM("64k", MAX_MESSAGE, .positional = true, .alias = "message"),
    TOTAL_PARAM};

static const struct probe_case cases[] = {
    {"stream", "AF_UNIX stream",
     "One process writes 64k at a time to a stream socket with default buffers, and "
     "another reads. Each batch starts with nothing buffered. The reader does not use "
     "the data.",
     stream_set_up, stream_run, .variant = OVER_UNIX, .check = message_check,
     .headline = "cpus=same", .detail = "cpus=core,any"},
};

PROBE("bw_unix", "Bandwidth of an AF_UNIX socket.", LOCAL_BANDWIDTH, BANDWIDTH,
      .flags = PAIR, CASES(cases), PARAMS(params))
