/*
 * ONC RPC (RFC 5531) for one program, which needs no portmapper:
 *
 *	program OSGAUGE {
 *		version ONE {
 *			void NULL(void) = 0;
 *			unsigned ECHO(unsigned) = 1;
 *		} = 1;
 *	} = 0x2f5a0001;
 */
#ifndef WORK_RPC_H
#define WORK_RPC_H

#include "work/channel.h"

enum { RPC_PROGRAM = 0x2f5a0001, RPC_PROGRAM_VERSION = 1 };
enum { RPC_NULL, RPC_ECHO };
enum { MAX_RECORD = 4096 };

/* Messages over a byte stream. Buffered, so that a short one costs one read. */
struct record_stream {
	struct channel channel;
	size_t start, end;
	uint8_t buffer[MAX_RECORD];
};

/* Both give false at the stream's end, or past MAX_RECORD. */
bool record_read(struct record_stream *stream, uint8_t record[MAX_RECORD], size_t *size);
bool record_write(const struct record_stream *stream, const uint8_t *record, size_t size);

/* Writes a call of ECHO, and returns its size. */
size_t rpc_make_call(uint8_t message[MAX_RECORD], uint32_t xid, uint32_t argument);

/* NULL if this is the right reply to that call; else what is wrong with it. */
const char *rpc_check_reply(const uint8_t *message, size_t size, uint32_t xid,
                            uint32_t argument);

/* Turns a call into its reply, and returns the size: 0 for none, never more than it got.
 */
size_t rpc_answer(uint8_t *message, size_t size);

void rpc_serve(struct channel client);

#endif
