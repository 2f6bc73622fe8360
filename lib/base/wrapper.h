/* Runs a probe behind the command prefix of one side of "osgauge ab". */
#ifndef BASE_WRAPPER_H
#define BASE_WRAPPER_H

#include "base/supervise.h"

/* As supervise, but behind the shell text in OSGAUGE_WRAPPER, if that is set. */
struct outcome supervise_wrapped(char *const argv[]);

#endif
