/* The clock that everything is timed by, and the time when a file was written. */
#ifndef OS_CLOCK_H
#define OS_CLOCK_H

#include <time.h>

#ifdef __APPLE__
#define OS_CLOCK CLOCK_UPTIME_RAW /* the monotonic one moves in whole microseconds */
#define OS_MODIFIED st_mtimespec
#else
#define OS_CLOCK CLOCK_MONOTONIC
#define OS_MODIFIED st_mtim
#endif

#endif
