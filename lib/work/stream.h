/*
 * Bandwidth: the peer writes messages, and the timed process reads them.
 * Each batch orders its own bytes and reads them all, so the channel is empty
 * whenever the clock is stopped, and no buffer can flatter the rate.
 */
#ifndef WORK_STREAM_H
#define WORK_STREAM_H

#include "work/message.h"

extern uint64_t stream_total;

#define TOTAL_PARAM                                                                      \
	{                                                                                \
		"total", "least bytes in a batch; by default 128 messages, up to 8m",    \
		    PARAM_SIZE, &stream_total, .flag = 'M', .max = 64 * GIB,             \
		                               .bare_unit = 1, .phrase = "%s total"      \
	}

void stream_serve(struct channel client);
void stream_start(struct channel server);
void stream_run(uint64_t n);

/* Every message's number is checked as it comes; this checks all of the last one. */
void stream_check(void);

#endif
