/* What this build is, for --version and for the environment of a run. */
#ifndef BASE_BUILD_H
#define BASE_BUILD_H

#define OSGAUGE_VERSION "0.2"

extern const char build_compiler[];
extern const char build_flags[];
extern const char build_backend[];
extern const char build_probes[]; /* a checksum of all code that is timed */

#endif
