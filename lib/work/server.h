/*
 * A probe's server. It holds one port number for both TCP and UDP, and takes
 * two commands as datagrams: "osgauge NAME here?" and "osgauge NAME stop?".
 * It confirms them with '!' in place of '?'.
 */
#ifndef WORK_SERVER_H
#define WORK_SERVER_H

#include "work/channel.h"
#include "work/socket.h"

struct service {
	const char *name;
	uint16_t port; /* the usual one, below any system's ephemeral range */
	/* Serves one connection. If NULL, connections are closed as they come. */
	channel_service *serve;
	/*
	 * Turns a datagram into its reply, in a buffer of MAX_DATAGRAM bytes,
	 * and returns the size, or 0 for none. If NULL, datagrams are dropped.
	 */
	size_t (*answer)(uint8_t *datagram, size_t size);
};

/* Serves one client at a time on a listening socket of this type, for ever. */
_Noreturn void server_run_alone(const struct service *service, int fd, int type);

/* Leaves a server for many clients listening in the background, and says where. */
void server_start(const struct service *service, const char *host, uint16_t port,
                  uint64_t idle_seconds);

/* The same on sockets that are open. With tidy, a connection to control stops it. */
struct server {
	int listener, control;
	uint64_t idle_seconds;
	void (*tidy)(void); /* removes its socket files */
};
void server_leave(const struct service *service, struct server server, const char *where);

/* Finds the one of a host's addresses at which this service answers. */
bool server_find(const struct service *service, const char *host, uint16_t port,
                 struct address *address);

/* Returns once the server has gone; false if it would not. */
bool server_stop(const struct service *service, const struct address *address);

#endif
