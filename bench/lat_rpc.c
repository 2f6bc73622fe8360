/* A remote procedure call (ONC RPC) that returns its argument. */
#include "work/network.h"
#include "work/rpc.h"

static struct record_stream server;
static uint32_t xid;
static uint64_t protocol;

static const struct probe_param params[] = {
    {"case", "the protocol", PARAM_WORD, &protocol, .flag = 'p', .words = "udp|tcp",
     .unnamed = true},
    NETWORK_PARAMS,
};

static void prepare(void)
{
	static const struct service service = {"lat_rpc", .port = 27304,
	                                       .serve = rpc_serve, .answer = rpc_answer};

	network_prepare(&service);
}

static void setup(void)
{
	server.channel = network_connect(probe_variant());
}

static void call_echo(uint64_t n)
{
	const bool udp = probe_variant() == SOCK_DGRAM;
	uint8_t message[MAX_RECORD];

	while (n--) {
		xid++;
		size_t size = rpc_make_call(message, xid, ~xid);

		if (udp)
			size = socket_exchange(server.channel.out, message, size, message,
			                       sizeof message);
		else if (!record_write(&server, message, size) ||
		         !record_read(&server, message, &size))
			fail("the server closed the connection, or sent a broken record");
		const char *const fault = rpc_check_reply(message, size, xid, ~xid);

		if (fault)
			fail("an RPC reply %s", fault);
	}
}

static const struct probe_case cases[] = {
    {"udp", "RPC over UDP",
     "A call with one integer and its reply, with XDR at both ends and no "
     "authentication. A lost datagram fails the case.",
     .setup = setup, .run = call_echo, .variant = SOCK_DGRAM, .headline = "cpus=same",
     .detail = "cpus=core,any"},
    {"tcp", "RPC over TCP", "The same call with record marking, on an open connection.",
     .setup = setup, .run = call_echo, .variant = SOCK_STREAM, .headline = "cpus=same",
     .detail = "cpus=core,any"},
};

PROBE("lat_rpc", "Remote procedure calls.", LOCAL_LATENCY, LATENCY, .flags = PAIR,
      CASES(cases), PARAMS(params), .operand = HOST_OPERAND, .prepare = prepare)
