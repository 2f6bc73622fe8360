#include "work/net.h"

#include <netdb.h>
#include <netinet/tcp.h>

struct address *addresses_of(const char *host, uint16_t port)
{
	static struct address found[9];
	struct addrinfo *list;
	const int error = getaddrinfo(
	    host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &list);
	size_t count = 0;

	if (error)
		fail("cannot find host '%s': %s", host, gai_strerror(error));
	for (struct addrinfo *at = list; at && count + 1 < COUNT(found);
	     at = at->ai_next) {
		memcpy(&found[count].v6, at->ai_addr, found[count].size = at->ai_addrlen);
		*address_port(&found[count++]) = htons(port);
	}
	found[count].size = 0;
	freeaddrinfo(list);
	return found;
}

in_port_t *address_port(struct address *address)
{
	return address->any.sa_family == AF_INET ? &address->v4.sin_port
	                                         : &address->v6.sin6_port;
}

static int set_option(int fd, int level, int option, int value)
{
	return setsockopt(fd, level, option, &value, sizeof value);
}

/* The BSDs' usual buffers are too small, and they refuse a size over their cap. */
static int enlarge_buffers(int fd)
{
	int size = 4 * MAX_DATAGRAM;

	while (size && (set_option(fd, SOL_SOCKET, SO_SNDBUF, size) ||
	                set_option(fd, SOL_SOCKET, SO_RCVBUF, size)))
		size /= 2;
	return size;
}

void need_room_for_datagram(int fd, uint64_t size)
{
	if ((uint64_t)enlarge_buffers(fd) < size)
		skip("this system's socket buffers hold only %d bytes",
		     enlarge_buffers(fd));
}

int socket_listen(struct address *address, int type)
{
	const bool stream = type == SOCK_STREAM;
	const int fd = socket(address->any.sa_family, type, 0);

	if (fd == -1)
		return -1;
	/* Where the system allows it, "::" takes IPv4 clients too. */
	if (address->any.sa_family == AF_INET6)
		(void)set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
	if (!stream)
		enlarge_buffers(fd);
	if ((!stream || !set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1)) &&
	    !bind(fd, &address->any, address->size) &&
	    (!stream || !listen(fd, SOMAXCONN)) &&
	    !getsockname(fd, &address->any, &address->size))
		return fd;
	close(fd);
	return -1;
}

int socket_connect(const struct address *address, int type)
{
	const int fd = socket(address->any.sa_family, type, 0);

	if (fd != -1 && type == SOCK_DGRAM)
		enlarge_buffers(fd);
	if (fd == -1 || !connect(fd, &address->any, address->size))
		return fd;
	close(fd);
	return -1;
}

struct address *listen_on_loopback(const char *host, int type, int *fd)
{
	for (struct address *at = addresses_of(host, 0); at->size; at++) {
		*fd = socket_listen(at, type);

		/* An address can be bound even while its interface is down. */
		const int route = *fd == -1 ? -1 : socket_connect(at, SOCK_DGRAM);

		if (route != -1 && !close(route))
			return at;
	}
	if (errno == EADDRNOTAVAIL || errno == ENETUNREACH || errno == EAFNOSUPPORT)
		skip("no loopback network at %s: %s", host, strerror(errno));
	skip_or_fail("loopback sockets");
}

int socket_set_timeout(int fd, uint64_t milliseconds)
{
	const struct timeval limit = {.tv_sec = (time_t)(milliseconds / 1000),
	                              .tv_usec =
	                                  (suseconds_t)(milliseconds % 1000 * 1000)};

	if (setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) == -1)
		return -1;
	return setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

int socket_set_no_delay(int fd)
{
	return set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
}

size_t socket_exchange(int fd, const void *request, size_t size, void *reply, size_t room)
{
	ssize_t got;

	CHECKED(send(fd, request, size, 0),
	        errno == EMSGSIZE
	            ? skip("this system sends no datagram of %zu bytes", size)
	            : fail_errno("send"));
	while ((got = recv(fd, reply, room, 0)) == -1) {
		if (errno == EAGAIN)
			fail("a UDP datagram was lost, or the server stopped answering");
		if (errno != EINTR)
			fail_errno("no reply from the server");
	}
	return (size_t)got;
}
