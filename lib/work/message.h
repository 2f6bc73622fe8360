/* Numbered messages of known content: echoed for a latency, streamed for a bandwidth. */
#ifndef WORK_MESSAGE_H
#define WORK_MESSAGE_H

#include "work/channel.h"

#define MAX_MESSAGE (16 * MIB)

extern uint64_t message_size, stream_total;

#define MESSAGE_PARAM(usual, ...)                                                        \
	{                                                                                \
		"size", "bytes in a message", PARAM_SIZE, &message_size, usual,          \
		    .flag = 'm', .min = 1, .bare_unit = 1, .phrase = "%s msg",           \
		    .max = __VA_ARGS__                                                   \
	}
#define TOTAL_PARAM                                                                      \
	{                                                                                \
		"total", "least bytes in a batch; by default 128 messages, up to 8m",    \
		    PARAM_SIZE, &stream_total, .flag = 'M', .max = 64 * GIB,             \
		                               .bare_unit = 1, .phrase = "%s total"      \
	}

/* The same content in every process, or NULL if there is no memory for it. */
uint8_t *message_new(size_t size);

/* The far end takes orders of three words: a kind, a message's size, and a count. */
enum { ORDER_ECHO = 0x4543484f, ORDER_SEND = 0x53454e44 }; /* "ECHO" and "SEND" */
enum { MAX_ORDER_COUNT = 1 << 20 };
void message_serve(struct channel client);

/* Round trips: a message goes out, and the same comes back. */
void echo_start(struct channel server);
void echo_run(uint64_t n);

/* The same by another means, which returns the size of the reply. */
typedef size_t round_trip(int fd, const void *message, size_t size, void *reply,
                          size_t room);
void echo_start_by(round_trip *means, int fd);

/*
 * The far end writes, and we read. Each batch orders its own bytes and reads them all, so
 * the channel is empty whenever the clock is stopped, and no buffer can flatter the rate.
 */
void stream_start(struct channel server);
void stream_run(uint64_t n);

/* Every message's number is checked as it comes; this checks all of the last one. */
void message_check(void);

#endif
