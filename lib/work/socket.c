#include "work/socket.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/time.h>

size_t address_lookup(const char *host, uint16_t port,
                      struct address found[MAX_ADDRESSES])
{
	const struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
	                               .ai_flags = AI_NUMERICSERV};
	struct addrinfo *list;
	char service[8] = "";
	size_t count = 0;

	append(service, sizeof service, "%u", port);
	const int error = getaddrinfo(host, service, &hints, &list);

	if (error)
		fail("cannot find host '%s': %s", host, gai_strerror(error));
	for (const struct addrinfo *at = list; at && count < MAX_ADDRESSES;
	     at = at->ai_next) {
		if (at->ai_addrlen > sizeof found->v6)
			continue;
		found[count] = (struct address){.size = at->ai_addrlen};
		memcpy(&found[count++].v6, at->ai_addr, at->ai_addrlen);
	}
	freeaddrinfo(list);
	if (!count)
		fail("host '%s' has no IP address", host);
	return count;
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

static int close_on_error(int fd)
{
	const int error = errno;

	close(fd);
	errno = error;
	return -1;
}

/* The BSDs' usual buffers are too small, and they refuse a size that is over their cap.
 */
static void make_room_for_datagrams(int fd, int buffer)
{
	int size = 4 * MAX_DATAGRAM;

	while (set_option(fd, SOL_SOCKET, buffer, size) == -1 && size > MAX_DATAGRAM)
		size /= 2;
}

static int open_socket(const struct address *address, int type)
{
	const int fd = socket(address->any.sa_family, type, 0);

	if (fd != -1 && type == SOCK_DGRAM) {
		make_room_for_datagrams(fd, SO_SNDBUF);
		make_room_for_datagrams(fd, SO_RCVBUF);
	}
	return fd;
}

void need_room_for_datagram(int fd, uint64_t size)
{
	static const int buffers[] = {SO_SNDBUF, SO_RCVBUF};

	for (size_t i = 0; i < COUNT(buffers); i++) {
		int room = 0;
		socklen_t length = sizeof room;

		MUST(getsockopt(fd, SOL_SOCKET, buffers[i], &room, &length));
		if ((uint64_t)room < size)
			skip("this system's socket buffers hold only %d bytes", room);
	}
}

int socket_listen(struct address *address, int type)
{
	const bool stream = type == SOCK_STREAM;
	const int fd = open_socket(address, type);

	if (fd == -1)
		return -1;
	/* Where the system allows it, "::" takes IPv4 clients too. */
	if (address->any.sa_family == AF_INET6)
		(void)set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
	if ((stream && set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1) == -1) ||
	    bind(fd, &address->any, address->size) == -1 ||
	    (stream && listen(fd, SOMAXCONN) == -1) ||
	    getsockname(fd, &address->any, &address->size) == -1)
		return close_on_error(fd);
	return fd;
}

int socket_connect(const struct address *address, int type)
{
	const int fd = open_socket(address, type);

	if (fd != -1 && connect(fd, &address->any, address->size) == -1)
		return close_on_error(fd);
	return fd;
}

int connect_briefly(const struct address *address)
{
	const struct linger reset = {.l_onoff = 1, .l_linger = 0};
	const int fd = MUST(socket_connect(address, SOCK_STREAM));

	MUST(setsockopt(fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset));
	return fd;
}

int need_loopback_listener(const char *host, int type, struct address *address)
{
	struct address found[MAX_ADDRESSES];
	const size_t count = address_lookup(host, 0, found);

	for (size_t i = 0; i < count; i++) {
		const int fd = socket_listen(&found[i], type);
		/* An address can be bound even while its interface is down. */
		const int route = fd == -1 ? -1 : socket_connect(&found[i], SOCK_DGRAM);

		*address = found[i];
		if (route != -1 && !close(route))
			return fd;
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
