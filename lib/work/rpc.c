#include "work/rpc.h"

#include "work/xdr.h"

enum { PROTOCOL_VERSION = 2, MAX_AUTH_BYTES = 400 };
enum { CALL, REPLY };
enum { MSG_ACCEPTED, MSG_DENIED };
enum { SUCCESS, PROG_UNAVAIL, PROG_MISMATCH, PROC_UNAVAIL, GARBAGE_ARGS };
enum { RPC_MISMATCH, AUTH_ERROR };
enum { AUTH_NONE, AUTH_SYS };
enum { AUTH_OK, AUTH_BADCRED, AUTH_REJECTEDCRED, AUTH_BADVERF };

struct call {
	uint32_t xid, protocol, program, version, procedure;
	uint32_t auth_status;
	uint32_t argument;
	bool has_argument;
};

static struct xdr xdr_over(uint8_t *message, size_t size)
{
	return (struct xdr){.data = message, .size = size};
}

static void put_pair(struct xdr *out, uint32_t first, uint32_t second)
{
	xdr_put_word(out, first);
	xdr_put_word(out, second);
}

size_t rpc_make_call(uint8_t message[MAX_RECORD], uint32_t xid, uint32_t argument)
{
	struct xdr out = xdr_over(message, MAX_RECORD);

	put_pair(&out, xid, CALL);
	xdr_put_word(&out, PROTOCOL_VERSION);
	put_pair(&out, RPC_PROGRAM, RPC_PROGRAM_VERSION);
	xdr_put_word(&out, RPC_ECHO);
	put_pair(&out, AUTH_NONE, 0); /* credential */
	put_pair(&out, AUTH_NONE, 0); /* verifier */
	xdr_put_word(&out, argument);
	return out.at;
}

const char *rpc_check_reply(uint8_t *message, size_t size, uint32_t xid,
                            uint32_t argument)
{
	struct xdr in = xdr_over(message, size);

	if (xdr_get_word(&in) != xid || xdr_get_word(&in) != REPLY)
		return "is not for the call that was made";
	if (xdr_get_word(&in) != MSG_ACCEPTED)
		return "denies the call";
	xdr_get_word(&in); /* the verifier's flavour, and its body */
	xdr_skip_opaque(&in);
	if (xdr_get_word(&in) != SUCCESS)
		return "says that the procedure did not run";
	const uint32_t result = xdr_get_word(&in);

	if (in.overrun)
		return "is cut short";
	return result == argument ? NULL : "is not the echo of its call";
}

static uint32_t get_auth_status(struct xdr *in)
{
	const uint32_t flavour = xdr_get_word(in);

	if (xdr_skip_opaque(in) > MAX_AUTH_BYTES)
		return AUTH_BADCRED;
	xdr_get_word(in);
	if (xdr_skip_opaque(in) > MAX_AUTH_BYTES)
		return AUTH_BADVERF;
	return flavour == AUTH_NONE || flavour == AUTH_SYS ? AUTH_OK : AUTH_REJECTEDCRED;
}

/* False for what is not a call, and so deserves no reply. */
static bool get_call(struct xdr *in, struct call *call)
{
	call->xid = xdr_get_word(in);
	if (xdr_get_word(in) != CALL)
		return false;
	call->protocol = xdr_get_word(in);
	if (call->protocol != PROTOCOL_VERSION)
		return !in->overrun; /* the rest has a layout that we do not know */
	call->program = xdr_get_word(in);
	call->version = xdr_get_word(in);
	call->procedure = xdr_get_word(in);
	call->auth_status = get_auth_status(in);
	if (in->overrun)
		return false;
	call->argument = xdr_get_word(in);
	call->has_argument = !in->overrun;
	return true;
}

static void put_outcome(struct xdr *out, const struct call *call)
{
	if (call->program != RPC_PROGRAM) {
		xdr_put_word(out, PROG_UNAVAIL);
	} else if (call->version != RPC_PROGRAM_VERSION) {
		xdr_put_word(out, PROG_MISMATCH);
		put_pair(out, RPC_PROGRAM_VERSION,
		         RPC_PROGRAM_VERSION); /* lowest, highest */
	} else if (call->procedure == RPC_NULL) {
		xdr_put_word(out, SUCCESS);
	} else if (call->procedure != RPC_ECHO) {
		xdr_put_word(out, PROC_UNAVAIL);
	} else if (!call->has_argument) {
		xdr_put_word(out, GARBAGE_ARGS);
	} else {
		put_pair(out, SUCCESS, call->argument);
	}
}

size_t rpc_answer(uint8_t *message, size_t size)
{
	struct xdr in = xdr_over(message, size), out = in;
	struct call call = {0};

	if (!get_call(&in, &call))
		return 0;
	put_pair(&out, call.xid, REPLY);
	if (call.protocol != PROTOCOL_VERSION) {
		put_pair(&out, MSG_DENIED, RPC_MISMATCH);
		put_pair(&out, PROTOCOL_VERSION, PROTOCOL_VERSION);
	} else if (call.auth_status != AUTH_OK) {
		put_pair(&out, MSG_DENIED, AUTH_ERROR);
		xdr_put_word(&out, call.auth_status);
	} else {
		xdr_put_word(&out, MSG_ACCEPTED);
		put_pair(&out, AUTH_NONE, 0);
		put_outcome(&out, &call);
	}
	return out.overrun ? 0 : out.at;
}

void rpc_serve(struct channel client)
{
	struct record_stream stream = {.channel = client};
	uint8_t message[MAX_RECORD];
	size_t size;

	while (record_read(&stream, message, &size)) {
		size = rpc_answer(message, size);
		if (!size || !record_write(&stream, message, size))
			return;
	}
}
