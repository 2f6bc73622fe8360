/*
 * A probe's server. It listens on a stream socket and a datagram socket, and takes two
 * commands as datagrams: "osgauge NAME here?", which it confirms with '!' in place of
 * '?', and "osgauge NAME stop?".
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

/* Whether the command, "here?" or "stop?", was confirmed. */
bool server_command(const struct service *service, const struct address *address,
                    const char *verb);

#endif
