/* Bytes a second through a pipe. */
#include "work/net.h"

static const struct probe_param params[] = {MESSAGE_PARAM("64k", MAX_MESSAGE),
                                            TOTAL_PARAM};

static const struct probe_case cases[] = {
    {"stream", "pipe stream",
     "One process writes 64k at a time to a pipe of the default capacity, and another "
     "reads. Each batch starts with nothing buffered. The reader does not use the data.",
     stream_set_up, stream_run, .variant = OVER_PIPES, .check = message_check,
     .headline = "cpus=same,core", .detail = "cpus=any",
     .guards = "changes to a pipe's wake-ups and pages"},
};

PROBE("bw_pipe", "Bandwidth of a pipe.", LOCAL_BANDWIDTH, BANDWIDTH, .flags = PAIR,
      CASES(cases), PARAMS(params))
