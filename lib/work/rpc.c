#include "work/rpc.h"

#include <arpa/inet.h>

enum { PROTOCOL_VERSION = 2, MAX_AUTH_BYTES = 400, SHORTEST_REPLY = 24 };
enum { CALL, REPLY };
enum { MSG_ACCEPTED, MSG_DENIED };
enum { SUCCESS, PROG_UNAVAIL, PROG_MISMATCH, PROC_UNAVAIL, GARBAGE_ARGS };
enum { RPC_MISMATCH, AUTH_ERROR };
enum { AUTH_NONE, AUTH_SYS };
enum { AUTH_OK, AUTH_BADCRED, AUTH_REJECTEDCRED, AUTH_BADVERF };

#define LAST_FRAGMENT UINT32_C(0x80000000)

/* XDR (RFC 4506). A read past the end gives 0, and leaves "left" below 0. */
struct xdr {
	const uint8_t *at;
	int64_t left;
};

static uint32_t get_word(struct xdr *in)
{
	uint32_t word = 0;

	if ((in->left -= (int64_t)sizeof word) >= 0) {
		memcpy(&word, in->at, sizeof word);
		in->at += sizeof word;
	}
	return ntohl(word);
}

/* Steps over a credential's or a verifier's body, and returns its length. */
static uint32_t skip_body(struct xdr *in)
{
	const uint32_t length = get_word(in);

	for (uint32_t done = 0; done < length && in->left >= 0; done += sizeof done)
		get_word(in);
	return length;
}

size_t rpc_make_call(uint8_t message[MAX_RECORD], uint32_t xid, uint32_t argument)
{
	return put_words(message, WORD_LIST(xid, CALL, PROTOCOL_VERSION, RPC_PROGRAM,
	                                    RPC_PROGRAM_VERSION, RPC_ECHO, AUTH_NONE, 0,
	                                    AUTH_NONE, 0, argument));
}

const char *rpc_check_reply(const uint8_t *message, size_t size, uint32_t xid,
                            uint32_t argument)
{
	struct xdr in = {message, (int64_t)size};

	if (get_word(&in) != xid || get_word(&in) != REPLY)
		return "is not for the call that was made";
	if (get_word(&in) != MSG_ACCEPTED)
		return "denies the call";
	get_word(&in); /* the verifier's flavour */
	skip_body(&in);
	if (get_word(&in) != SUCCESS)
		return "says that the procedure did not run";
	return get_word(&in) == argument && in.left >= 0 ? NULL
	                                                 : "is not the echo of its call";
}

static uint32_t get_auth_status(struct xdr *in)
{
	const uint32_t flavour = get_word(in);

	if (skip_body(in) > MAX_AUTH_BYTES)
		return AUTH_BADCRED;
	get_word(in);
	if (skip_body(in) > MAX_AUTH_BYTES)
		return AUTH_BADVERF;
	return flavour == AUTH_NONE || flavour == AUTH_SYS ? AUTH_OK : AUTH_REJECTEDCRED;
}

#define DENY(...) put_words(message, WORD_LIST(xid, REPLY, MSG_DENIED, __VA_ARGS__))
#define ACCEPT(...)                                                                      \
	put_words(message, WORD_LIST(xid, REPLY, MSG_ACCEPTED, AUTH_NONE, 0, __VA_ARGS__))

size_t rpc_answer(uint8_t *message, size_t size)
{
	struct xdr in = {message, (int64_t)size};
	const uint32_t xid = get_word(&in);

	if (size < SHORTEST_REPLY || get_word(&in) != CALL)
		return 0;
	if (get_word(&in) != PROTOCOL_VERSION)
		return DENY(RPC_MISMATCH, PROTOCOL_VERSION, PROTOCOL_VERSION);

	const uint32_t program = get_word(&in), version = get_word(&in);
	const uint32_t procedure = get_word(&in), auth_status = get_auth_status(&in);

	if (in.left < 0)
		return 0;
	if (auth_status != AUTH_OK)
		return DENY(AUTH_ERROR, auth_status);
	if (program != RPC_PROGRAM)
		return ACCEPT(PROG_UNAVAIL);
	if (version != RPC_PROGRAM_VERSION)
		return ACCEPT(PROG_MISMATCH, RPC_PROGRAM_VERSION, RPC_PROGRAM_VERSION);
	if (procedure != RPC_ECHO)
		return ACCEPT(procedure == RPC_NULL ? SUCCESS : PROC_UNAVAIL);

	const uint32_t argument = get_word(&in);

	return in.left < 0 ? ACCEPT(GARBAGE_ARGS) : ACCEPT(SUCCESS, argument);
}

/* Record marking: each fragment follows a word with its length. */

static bool take(struct record_stream *stream, void *bytes, size_t size)
{
	for (size_t done = 0, part; done < size; done += part, stream->start += part) {
		if (stream->start == stream->end) {
			const ssize_t got =
			    read(stream->channel.in, stream->buffer, MAX_RECORD);

			if (!got || (got < 0 && errno != EINTR))
				return false;
			stream->start = 0;
			stream->end = got < 0 ? 0 : (size_t)got;
		}
		part = min_u64(size - done, stream->end - stream->start);
		memcpy((uint8_t *)bytes + done, stream->buffer + stream->start, part);
	}
	return true;
}

bool record_read(struct record_stream *stream, uint8_t record[MAX_RECORD], size_t *size)
{
	uint32_t mark = 0;

	for (*size = 0; take(stream, &mark, sizeof mark);) {
		const size_t length = ntohl(mark) & ~LAST_FRAGMENT;

		if (length > MAX_RECORD - *size || !take(stream, record + *size, length))
			return false;
		*size += length;
		if (ntohl(mark) & LAST_FRAGMENT)
			return true;
	}
	return false;
}

bool record_write(const struct record_stream *stream, const uint8_t *record, size_t size)
{
	uint8_t fragment[sizeof(uint32_t) + MAX_RECORD];
	const size_t head =
	    put_words(fragment, WORD_LIST(LAST_FRAGMENT | (uint32_t)size));

	memcpy(fragment + head, record, min_u64(size, MAX_RECORD));
	return size <= MAX_RECORD &&
	       channel_write(stream->channel, fragment, head + size);
}

void rpc_serve(struct channel client)
{
	struct record_stream stream = {.channel = client};
	uint8_t message[MAX_RECORD];
	size_t size = 0;

	while (record_read(&stream, message, &size) &&
	       (size = rpc_answer(message, size)) && record_write(&stream, message, size))
		;
}
