/*
 * Bandwidth: the peer writes messages, and the timed process reads them.
 * Each batch orders its own bytes and reads them all, so the channel is empty
 * whenever the clock is stopped, and no buffer can flatter the rate.
 */
#ifndef WORK_STREAM_H
#define WORK_STREAM_H

#include "work/message.h"

extern uint64_t stream_total;

/* clang-format off */
#define STREAM_PARAMS \
	MESSAGE_PARAM("64k", MAX_MESSAGE), \
	{"total", "least bytes in a batch; by default 128 messages, up to 8m", PARAM_SIZE, \
	 &stream_total, .flag = 'M', .max = 64 * GIB, .bare_unit = 1, .phrase = "%s total"}
/* clang-format on */

void stream_serve(struct channel client);
void stream_start(struct channel server);
void stream_run(uint64_t n);

/* Every message's number is checked as it comes; this checks all of the last one. */
void stream_finish(struct tally *tally);

#endif
