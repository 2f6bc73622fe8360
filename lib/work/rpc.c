#include "work/rpc.h"

#include <arpa/inet.h>

enum { WORD = sizeof(uint32_t), PROTOCOL_VERSION = 2 };
enum { RPC_NULL, RPC_ECHO };
enum { CALL, REPLY };
enum { MSG_ACCEPTED, MSG_DENIED };
enum { SUCCESS, PROG_UNAVAIL, PROG_MISMATCH, PROC_UNAVAIL, GARBAGE_ARGS };
enum { RPC_MISMATCH = 0, AUTH_NONE = 0 };

/* The words of a call. A credential and a verifier follow, and then the arguments. */
enum { XID, DIRECTION, PROTOCOL, PROGRAM, VERSION, PROCEDURE, CREDENTIAL };

#define LAST_FRAGMENT UINT32_C(0x80000000)
#define ACCEPTED(...) WORD_LIST(xid, REPLY, MSG_ACCEPTED, AUTH_NONE, 0, __VA_ARGS__)

size_t rpc_make_call(uint32_t *message, uint32_t xid, uint32_t argument)
{
	return put_words(message, WORD_LIST(xid, CALL, PROTOCOL_VERSION, RPC_PROGRAM,
	                                    RPC_PROGRAM_VERSION, RPC_ECHO, AUTH_NONE, 0,
	                                    AUTH_NONE, 0, argument));
}

bool rpc_is_reply(const uint32_t *message, size_t size, uint32_t xid, uint32_t argument)
{
	uint32_t wanted[MOST_WORDS];

	return size == put_words(wanted, ACCEPTED(SUCCESS, argument)) &&
	       !memcmp(message, wanted, size);
}

size_t rpc_answer(uint32_t *message, size_t size)
{
	const size_t words = size / WORD;
	uint64_t at = CREDENTIAL;

	/* Each of the two is a flavour, a length, and that many bytes in whole words. */
	for (int i = 0; i < 2; i++)
		at += 2 + (at + 1 < words
		               ? (ntohl(message[at + 1]) + (WORD - UINT64_C(1))) / WORD
		               : 0);
	if (at > words || ntohl(message[DIRECTION]) != CALL)
		return 0;

	const uint32_t xid = ntohl(message[XID]), procedure = ntohl(message[PROCEDURE]);

	if (ntohl(message[PROTOCOL]) != PROTOCOL_VERSION)
		return put_words(message, WORD_LIST(xid, REPLY, MSG_DENIED, RPC_MISMATCH,
		                                    PROTOCOL_VERSION, PROTOCOL_VERSION));
	if (ntohl(message[PROGRAM]) != RPC_PROGRAM)
		return put_words(message, ACCEPTED(PROG_UNAVAIL));
	if (ntohl(message[VERSION]) != RPC_PROGRAM_VERSION)
		return put_words(message, ACCEPTED(PROG_MISMATCH, RPC_PROGRAM_VERSION,
		                                   RPC_PROGRAM_VERSION));
	if (procedure != RPC_ECHO)
		return put_words(
		    message, ACCEPTED(procedure == RPC_NULL ? SUCCESS : PROC_UNAVAIL));
	if (at == words)
		return put_words(message, ACCEPTED(GARBAGE_ARGS));

	const uint32_t argument = ntohl(message[at]);

	return put_words(message, ACCEPTED(SUCCESS, argument));
}

/* Record marking: each fragment follows a word with its length. */
size_t record_read(FILE *from, uint32_t record[RECORD_WORDS])
{
	uint32_t mark = 0;
	size_t size = 0;

	for (size_t length; !(ntohl(mark) & LAST_FRAGMENT); size += length) {
		if (!fread(&mark, WORD, 1, from))
			return 0;
		length = ntohl(mark) & ~LAST_FRAGMENT;
		if (length > RECORD_WORDS * WORD - size ||
		    fread((char *)record + size, 1, length, from) < length)
			return 0;
	}
	return size;
}

bool record_write(struct channel to, const uint32_t *record, size_t size)
{
	uint32_t fragment[1 + MOST_WORDS] = {htonl(LAST_FRAGMENT | (uint32_t)size)};

	memcpy(fragment + 1, record, size);
	return channel_write(to, fragment, WORD + size);
}

void rpc_serve(struct channel client)
{
	FILE *calls = fdopen(dup(client.in), "r");
	uint32_t message[RECORD_WORDS];
	size_t size;

	if (!calls)
		return;
	while ((size = rpc_answer(message, record_read(calls, message))) &&
	       record_write(client, message, size))
		;
	fclose(calls);
}
