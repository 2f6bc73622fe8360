/* What the network probes share: their options, and the choice of a server. */
#ifndef WORK_NETWORK_H
#define WORK_NETWORK_H

#include "work/server.h"

enum { USUAL_IDLE_SECONDS = 600 };

struct network_options {
	uint64_t serve, port, idle_seconds;
	const char *stop, *listen;
};
extern struct network_options network_options;

/* clang-format off */
#define NETWORK_PARAMS NETWORK_PARAMS_WITH(false)
/* lmbench's HTTP programs take the port as a bare word. */
#define NETWORK_PARAMS_WITH(bare_port) \
	{"serve", "start a server in the background", PARAM_SWITCH, \
	 &network_options.serve, .flag = 's', .unnamed = true}, \
	{"stop", "stop the server on this host", PARAM_TEXT, \
	 .text = &network_options.stop, .flag = 'S', .unnamed = true}, \
	{"listen", "with -s: the address, by default " LOOPBACK, PARAM_TEXT, \
	 .text = &network_options.listen, .unnamed = true}, \
	{"port", "the server's TCP and UDP port; with -s, 0 takes a free one", \
	 PARAM_COUNT, &network_options.port, .max = UINT16_MAX, .unnamed = true, \
	 .positional = (bare_port), .alias = (bare_port) ? "at" : NULL}, \
	{"idle", "with -s: end after this many seconds without a client", PARAM_COUNT, \
	 &network_options.idle_seconds, "600", .min = 1, .max = UINT32_MAX, .unnamed = true}
/* clang-format on */

/* For the probe's prepare hook. After -s or -S it exits. */
void network_prepare(const struct service *service);

/* PROBE for one that takes a HOST. The first four are its struct service. */
#define NETWORK_PROBE(name, port, serve, answer, ...)                                    \
	static void prepare_network(void)                                                \
	{                                                                                \
		static const struct service service = {name, port, serve, answer, NULL}; \
		network_prepare(&service);                                               \
	}                                                                                \
	PROBE(name, __VA_ARGS__, .operand = HOST_OPERAND, .prepare = prepare_network)

/* Within setup: finds the HOST's server, or else starts a peer. */
void network_start(int type);

/* The same, and connects. TCP sends without delay, and UDP has a time-out. */
struct channel network_connect(int type);

/* Its close is a reset, which leaves neither end in TIME_WAIT, so ports never run out. */
int connect_briefly(void);

#endif
