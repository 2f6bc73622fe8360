/* TCP and UDP sockets over IPv4 and IPv6, and AF_UNIX ones. */
#ifndef WORK_SOCKET_H
#define WORK_SOCKET_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "probe.h"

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

#endif
