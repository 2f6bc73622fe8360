#include "base/build.h"

#include "identity.inc" /* written by scripts/build.sh */

const char build_compiler[] = BUILD_COMPILER;
const char build_flags[] = BUILD_FLAGS;
const char build_backend[] = BUILD_BACKEND;
const char build_probes[] = BUILD_PROBES;
