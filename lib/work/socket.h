/* TCP and UDP sockets over IPv4 and IPv6, and AF_UNIX ones. */
#ifndef WORK_SOCKET_H
#define WORK_SOCKET_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "probe/probe.h"

#define LOOPBACK "127.0.0.1"
enum { MAX_DATAGRAM = 65507, MAX_ADDRESSES = 8 };

struct address {
	union {
		struct sockaddr any;
		struct sockaddr_in v4;
		struct sockaddr_in6 v6;
		struct sockaddr_un local;
	};
	socklen_t size;
};

/* Returns how many addresses the host has: at least one, or it fails. */
size_t address_lookup(const char *host, uint16_t port,
                      struct address found[MAX_ADDRESSES]);
in_port_t *address_port(struct address *address); /* in network order */

/*
 * The type is SOCK_STREAM or SOCK_DGRAM. Both return -1 and set errno on failure.
 * Listening on port 0 takes a free port, and writes it into the address.
 */
int socket_listen(struct address *address, int type);
int socket_connect(const struct address *address, int type);

/* Its close is a reset, which leaves neither end in TIME_WAIT, so ports never run out. */
int connect_briefly(const struct address *address);

/* Listens on a free port of this host, which is ours. Skips if it cannot be reached. */
int need_loopback_listener(const char *host, int type, struct address *address);

/* Skips if the system has capped this socket's buffers below the size. */
void need_room_for_datagram(int fd, uint64_t size);

/* These return -1 on failure. The time-out is for each read and each write. */
int socket_set_timeout(int fd, uint64_t milliseconds);
int socket_set_no_delay(int fd);

/*
 * Sends a datagram on a connected socket that has a time-out, and returns the
 * size of the reply. A loss fails the case: a wait for nothing is no latency.
 */
size_t socket_exchange(int fd, const void *request, size_t size, void *reply,
                       size_t room);

#endif
