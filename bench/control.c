/* Measures of the machine itself: if these move, it was not the kernel. */
#include "probe.h"
#include "probe/yardsticks.h"

static const struct probe_case cases[] = {
    {"chain", "dependent multiply-adds",
     "256 multiply-adds, each waiting for the last. Follows the clock speed.",
     .run = yardstick_chain, .cost_ms = 8},
    {"ports", "independent adds",
     "256 steps of eight independent chains, which fill the execution ports. Slows "
     "when a sibling thread runs. The pulse beside every value is this loop.",
     .run = yardstick_ports, .cost_ms = 8},
    {"copy", "copy of 128k in cache",
     "A word-by-word copy that stays in cache. Slows when the cache is shared.",
     .run = yardstick_copy, .cost_ms = 8},
};

PROBE("control", "User-space loops that show how steady the machine is.", "999 Controls",
      LATENCY, CONTROL, CASES(cases))
