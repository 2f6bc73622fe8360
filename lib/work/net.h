/* What the probes of pipes and sockets share. */
#ifndef WORK_NET_H
#define WORK_NET_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "probe.h"

/* channel.c: a two-way link to a second process, and the messages that cross it. */

struct channel {
	int in, out; /* the same for a socket */
};

/* The far end of a channel. It returns when its client leaves or talks nonsense. */
typedef void channel_service(struct channel client);

/* Starts a peer that runs serve, and returns the near end. */
enum link { OVER_PIPES, OVER_UNIX, OVER_TCP, OVER_UDP };
struct channel channel_open(enum link link, channel_service *serve); /* the first two */

/* For services, which must outlive their clients: all the bytes, or false. */
bool channel_read(struct channel channel, void *buffer, size_t size);
bool channel_write(struct channel channel, const void *buffer, size_t size);

/* Every protocol here, RPC's too, is made of big-endian 32-bit words. */
enum { MOST_WORDS = 16 };
#define WORD_LIST(...)                                                                   \
	(const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))
size_t put_words(uint32_t *to, const uint32_t *words, size_t count); /* gives the size */
bool channel_write_words(struct channel channel, const uint32_t *words, size_t count);
bool channel_read_words(struct channel channel, uint32_t *words, size_t count);

/* socket.c: TCP and UDP sockets over IPv4 and IPv6, and AF_UNIX ones. */

#define LOOPBACK "127.0.0.1"
enum { MAX_DATAGRAM = 65507 };

struct address {
	socklen_t size;
	union {
		struct sockaddr any;
		struct sockaddr_in v4;
		struct sockaddr_in6 v6;
		struct sockaddr_un local;
	};
};

/* A host's addresses, up to one of size 0. They last until the next call. */
struct address *addresses_of(const char *host, uint16_t port);
in_port_t *address_port(struct address *address); /* in network order */

/*
 * The type is SOCK_STREAM or SOCK_DGRAM. These return -1 and set errno on failure.
 * Listening on port 0 takes a free port, and writes it into the address.
 */
int socket_listen(struct address *address, int type);
int socket_connect(const struct address *address, int type);
int socket_set_timeout(int fd, uint64_t milliseconds); /* for each read and each write */
int socket_set_no_delay(int fd);

/* Listens on a free port of this host, which is ours. Skips if it cannot be reached. */
struct address *listen_on_loopback(const char *host, int type, int *fd);

/* Skips if the system has capped this socket's buffers below the size. */
void need_room_for_datagram(int fd, uint64_t size);

/*
 * Sends a datagram on a connected socket that has a time-out, and returns the
 * size of the reply. A loss fails the case: a wait for nothing is no latency.
 */
size_t socket_exchange(int fd, const void *request, size_t size, void *reply,
                       size_t room);

/* message.c: numbered messages of known content: echoed for a latency, streamed for a
 * bandwidth. */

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
void echo_set_up(void); /* over the link that is the case's variant */
void echo_start(struct channel server);
void echo_run(uint64_t n);

/*
 * The far end writes, and we read. Each batch orders its own bytes and reads them all, so
 * the channel is empty whenever the clock is stopped, and no buffer can flatter the rate.
 */
void stream_set_up(void);
void stream_run(uint64_t n);

/* Every message's number is checked as it comes; this checks all of the last one. */
void message_check(void);

/*
 * server.c: a probe's server. It listens on a stream socket and a datagram socket, and
 * takes two commands as datagrams: "osgauge NAME here?", which it confirms with '!' in
 * place of
 * '?', and "osgauge NAME stop?".
 */

struct service {
	const char *name;
	uint16_t port; /* the usual one, below any system's ephemeral range */
	/* Serves one connection. If NULL, connections are closed as they come. */
	channel_service *serve;
	/* Turns a datagram into its reply, and returns the size, or 0 for none. */
	size_t (*answer)(uint32_t *datagram, size_t size);
	void (*tidy)(void); /* as a background server ends */
};

/* Starts a peer that serves one client at a time on a listening socket of this type. */
void server_start_peer(const struct service *service, int fd, int type);

/* Leaves a server for many clients in the background, and says where it is. */
void server_leave(const struct service *service, int stream, int datagrams,
                  const char *where, uint64_t idle_seconds);

/* The same on one port for both TCP and UDP. Port 0 takes a free one. */
void server_start(const struct service *service, const char *host, uint16_t port,
                  uint64_t idle_seconds);

/* Whether the command, "here" or "stop", was confirmed. */
bool server_command(const struct service *service, const struct address *address,
                    const char *verb);

/* network.c: what the network probes share: their options, and the choice of a server. */

enum { USUAL_IDLE_SECONDS = 600 };

extern struct network_options {
	uint64_t serve, port, idle_seconds;
	const char *stop, *listen;
} network_options;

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
