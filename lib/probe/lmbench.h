/* --lmbench: the defaults and the lines that scripts written for lmbench expect. */
#ifndef PROBE_LMBENCH_H
#define PROBE_LMBENCH_H

#include "probe/figures.h"

void lmbench_set_defaults(void); /* before the probe's prepare hook */
void lmbench_choose_cases(void); /* after it */

/* False if lmbench has no line for the case. */
bool lmbench_print(const struct point *measured, const struct result *outcome);

#endif
