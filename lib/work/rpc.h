/*
 * ONC RPC (RFC 5531) for one program, which needs no portmapper and ignores credentials:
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

#include "work/net.h"

enum { RPC_PROGRAM = 0x2f5a0001, RPC_PROGRAM_VERSION = 1 };
enum { RECORD_WORDS = 1024 }; /* the most in a message; sizes are in bytes */

/*
 * Messages over a byte stream. Reading is buffered, so that a short one costs one read.
 * It returns the size: 0 at the stream's end, or for a record that is broken or too long.
 */
size_t record_read(FILE *from, uint32_t record[RECORD_WORDS]);
bool record_write(struct channel to, const uint32_t *record, size_t size); /* of ours */

/* Writes a call of ECHO, and returns its size; and whether a message is its reply. */
size_t rpc_make_call(uint32_t *message, uint32_t xid, uint32_t argument);
bool rpc_is_reply(const uint32_t *message, size_t size, uint32_t xid, uint32_t argument);

/* Turns a call into its reply, and returns the size: 0 for none, and never larger. */
size_t rpc_answer(uint32_t *message, size_t size);
void rpc_serve(struct channel client);

#endif
