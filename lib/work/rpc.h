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

#include "work/record.h"

enum { RPC_PROGRAM = 0x2f5a0001, RPC_PROGRAM_VERSION = 1 };
enum { RPC_NULL, RPC_ECHO };

/* Writes a call of ECHO, and returns its size. */
size_t rpc_make_call(uint8_t message[MAX_RECORD], uint32_t xid, uint32_t argument);

/* NULL if this is the right reply to that call; else what is wrong with it. */
const char *rpc_check_reply(uint8_t *message, size_t size, uint32_t xid,
                            uint32_t argument);

/* Turns a call into its reply, and returns the size: 0 for none, never more than it got.
 */
size_t rpc_answer(uint8_t *message, size_t size);

void rpc_serve(struct channel client);

#endif
