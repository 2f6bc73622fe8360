/* A remote procedure call (ONC RPC) that returns its argument. */
#include "work/rpc.h"

static struct channel server;
static FILE *replies;
static uint32_t calls;

static const struct probe_param params[] = {
    CASE_PARAM('p', "the protocol", "udp|tcp"),
    NETWORK_PARAMS,
};

static void setup(void)
{
	server = network_connect(probe_variant());
	replies = MUST(fdopen(server.in, "r"));
}

OPERATION(call_echo)
{
	uint32_t message[RECORD_WORDS];
	const uint32_t xid = ++calls;
	size_t size = rpc_make_call(message, xid, ~xid);

	if (probe_variant() == SOCK_DGRAM)
		size =
		    socket_exchange(server.out, message, size, message, sizeof message);
	else if (!record_write(server, message, size) ||
	         !(size = record_read(replies, message)))
		fail("the server closed the connection, or sent a broken record");
	PROVE(rpc_is_reply(message, size, xid, ~xid), "an RPC reply is not for the call");
}

static const struct probe_case cases[] = {
    {"udp", "RPC over UDP",
     "A call with one integer and its reply, with XDR at both ends and no "
     "authentication. A lost datagram fails the case.",
     setup, call_echo, .variant = SOCK_DGRAM, .headline = "cpus=same",
     .detail = "cpus=core,any"},
    {"tcp", "RPC over TCP", "The same call with record marking, on an open connection.",
     setup, call_echo, .variant = SOCK_STREAM, .headline = "cpus=same",
     .detail = "cpus=core,any"},
};

NETWORK_PROBE("lat_rpc", 27304, rpc_serve, rpc_answer, "Remote procedure calls.",
              LOCAL_LATENCY, LATENCY, .flags = PAIR, CASES(cases), PARAMS(params))
