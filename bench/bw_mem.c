/* Memory bandwidth, from the first cache out to main memory. */
#include "work/traffic.h"

static const struct probe_param params[] = {
    SIZE_PARAM(traffic_size, "bytes in each buffer", "MEM", .memory = 1, .tiered = true),
    {"layout", "where buffers start; conflict is at one offset in their pages",
     PARAM_WORD, &traffic_layout, "aligned", .positional = true, .words = LAYOUT_WORDS},
    {"loop", "which instructions", PARAM_WORD, &traffic_loop, "widest",
     .words = LOOP_WORDS, .cases = "rd|wr|rdwr|cp|wr_nt|cp_nt"},
};

#define TRAFFIC(how)                                                                     \
	traffic_setup, traffic_run,                                                      \
	    .check = traffic_check, .variant = (how), .axes = "size",                    \
	    .buffers = ((how)&TRAFFIC_KIND) == COPY ? 2 : 1,                             \
	    .full = "size=512..MEM size=512..MEM*4/layout=unaligned "                    \
	            "size=L1,L2,MEM_EACH/copies=ALL"

static const struct probe_case cases[] = {
    {"rd", "read", "Adds up every word, with the widest vectors that the CPU has.",
     TRAFFIC(READ), .aliases = "frd", .headline = "size=L1,MEM size=MEM_EACH/copies=ALL",
     .detail = "size=L2,L3 size=L1/layout=unaligned"},
    {"wr", "write", "Stores to every byte.", TRAFFIC(WRITE), .aliases = "fwr",
     .headline = "size=MEM", .detail = "size=L1,L2,L3 size=MEM_EACH/copies=ALL"},
    {"rdwr", "read + write", "Adds 1 to every word. A byte counts once.", TRAFFIC(UPDATE),
     .detail = "size=L1,L2,MEM", .flags = OPTIONAL},
    {"cp", "copy",
     "Copies one buffer to another. A byte counts once, not as a read and a write.",
     TRAFFIC(COPY), .aliases = "fcp", .headline = "size=MEM",
     .detail = "size=L1,L2,L3 size=L1/layout=unaligned size=MEM_EACH/copies=ALL"},
    {"wr_nt", "non-temporal write", "wr with stores that bypass the caches.",
     TRAFFIC(WRITE | NON_TEMPORAL), .detail = "size=MEM", .flags = OPTIONAL},
    {"cp_nt", "non-temporal copy", "cp with such stores.", TRAFFIC(COPY | NON_TEMPORAL),
     .detail = "size=MEM", .flags = OPTIONAL},
    {"cp_scalar", "scalar copy", "cp by a plain unrolled loop of 64-bit words.",
     TRAFFIC(COPY | SCALAR), .detail = "size=L1,MEM"},
    {"bcopy", "libc copy", "libc's memcpy.", TRAFFIC(COPY | BY_LIBC),
     .headline = "size=MEM", .detail = "size=L1,L2 size=L1/layout=unaligned"},
    {"bzero", "libc zero", "libc's memset to 0.", TRAFFIC(WRITE | BY_LIBC),
     .detail = "size=L1,MEM", .flags = OPTIONAL},
};

PROBE("bw_mem", "Memory bandwidth, in huge pages where they can be had.",
      MEMORY_BANDWIDTH, BANDWIDTH, CASES(cases), PARAMS(params))
