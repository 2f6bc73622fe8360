/*
 * What a point leaves behind: processes, a scratch directory and semaphores. The
 * supervisor removes them. Should it be killed, the probe's first process does.
 */
#ifndef PROBE_CLEANUP_H
#define PROBE_CLEANUP_H

#include "probe/probe.h"

void cleanup_prepare(void);          /* before the supervisor is forked */
void cleanup_join_group(pid_t copy); /* the copy and the supervisor both call it */
pid_t cleanup_group(void);           /* of the copies, or 0 */
bool cleanup_make_scratch(const char *root); /* false with errno */
void cleanup_processes(unsigned grace_ms);
void cleanup_files(void);

#endif
