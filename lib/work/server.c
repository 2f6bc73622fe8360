/* Clients get threads rather than processes, so that a server can leave nothing behind.
 */
#include "work/server.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>

enum {
	MAX_CLIENTS = 512,
	SILENCE_SECONDS = 30, /* after which a client is dropped */
	THREAD_STACK = 256 * 1024,
	TICK_MS = 100,
	COMMAND_TRIES = 7,
	COMMAND_WAIT_MS = 20, /* doubles with each try */
	BIND_TRIES = 20,
	INHERITED_FDS = 1024,
};

static const struct service *served;
static int tcp_fd, udp_fd;

static uint64_t silence_seconds;
static atomic_int client_count;
static atomic_bool was_used;

/* Commands */

/* It ends in '?', and its confirmation in '!'. */
static struct short_text command_for(const struct service *service, const char *verb)
{
	struct short_text command = {""};

	append(command.s, sizeof command.s, "osgauge %s %s", service->name, verb);
	return command;
}

static bool is_command(const struct short_text *command, const void *datagram,
                       ssize_t size)
{
	return size == (ssize_t)strlen(command->s) &&
	       !memcmp(datagram, command->s, (size_t)size);
}

static bool send_command(struct short_text command, const struct address *address)
{
	const int fd = socket_connect(address, SOCK_DGRAM);
	char reply[sizeof command.s];
	ssize_t got = -1;

	if (fd == -1)
		return false;
	for (int tries = 0; tries < COMMAND_TRIES; tries++) {
		MUST(socket_set_timeout(fd, (uint64_t)COMMAND_WAIT_MS << tries));
		if (send(fd, command.s, strlen(command.s), 0) == -1)
			break;
		got = recv(fd, reply, sizeof reply, 0);
		if (got != -1 || (errno != EAGAIN && errno != EINTR))
			break;
	}
	xclose(fd);
	*strrchr(command.s, '?') = '!';
	return is_command(&command, reply, got);
}

bool server_find(const struct service *service, const char *host, uint16_t port,
                 struct address *address)
{
	struct address found[MAX_ADDRESSES];
	const size_t count = address_lookup(host, port, found);

	for (size_t i = 0; i < count; i++) {
		*address = found[i];
		if (send_command(command_for(service, "here?"), address))
			return true;
	}
	return false;
}

bool server_stop(const struct service *service, const struct address *address)
{
	/* Its silence is the proof, since a confirmation can be lost. */
	(void)send_command(command_for(service, "stop?"), address);
	return !send_command(command_for(service, "here?"), address);
}

/* Serving */

static _Noreturn void serve_datagrams(int fd, bool takes_commands)
{
	static uint8_t datagram[MAX_DATAGRAM];
	const struct short_text here = command_for(served, "here?");
	const struct short_text stop = command_for(served, "stop?");

	for (;;) {
		struct address from = {.size = sizeof from.v6};
		const ssize_t got =
		    recvfrom(fd, datagram, sizeof datagram, 0, &from.any, &from.size);

		if (got <= 0)
			continue;
		size_t size = (size_t)got;
		const bool stopping = takes_commands && is_command(&stop, datagram, got);

		if (stopping || is_command(&here, datagram, got))
			datagram[size - 1] = '!';
		else
			size = served->answer ? served->answer(datagram, size) : 0;
		/* A larger reply would amplify traffic that has a forged source. */
		if (size && size <= (size_t)got) {
			(void)sendto(fd, datagram, size, 0, &from.any, from.size);
			atomic_store_explicit(&was_used, true, memory_order_relaxed);
		}
		if (stopping)
			_exit(0);
	}
}

static void serve_connection(int fd)
{
	if (served->serve && socket_set_no_delay(fd) != -1)
		served->serve((struct channel){fd, fd});
	close(fd);
}

void server_run_alone(const struct service *service, int fd, int type)
{
	served = service;
	if (type == SOCK_DGRAM)
		serve_datagrams(fd, false);
	for (;;) {
		const int client = accept(fd, NULL, NULL);

		if (client != -1)
			serve_connection(client);
		else if (errno != EINTR && errno != ECONNABORTED)
			fail_errno("accept");
	}
}

static bool start_thread(void *(*body)(void *), int fd)
{
	pthread_attr_t attributes;
	pthread_t thread;

	if (pthread_attr_init(&attributes))
		return false;
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): the pointer only carries the number
	 */
	void *const argument = (void *)(intptr_t)fd;
	const bool started =
	    !pthread_attr_setstacksize(&attributes, THREAD_STACK) &&
	    !pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED) &&
	    !pthread_create(&thread, &attributes, body, argument);

	pthread_attr_destroy(&attributes);
	return started;
}

static void *client_thread(void *fd)
{
	serve_connection((int)(intptr_t)fd);
	client_count--;
	return NULL;
}

static bool admit(int client)
{
	if (++client_count <= MAX_CLIENTS &&
	    socket_set_timeout(client, silence_seconds * 1000) != -1 &&
	    start_thread(client_thread, client))
		return true;
	client_count--;
	return false;
}

static void *accept_thread(void *fd)
{
	for (;;) {
		const int client = accept((int)(intptr_t)fd, NULL, NULL);

		if (client == -1) {
			poll(NULL, 0, TICK_MS); /* out of descriptors, most likely */
			continue;
		}
		atomic_store_explicit(&was_used, true, memory_order_relaxed);
		if (!served->serve || !admit(client))
			close(client);
	}
	return NULL;
}

static void *datagram_thread(void *fd)
{
	serve_datagrams((int)(intptr_t)fd, true);
}

/* Starting */

static bool listen_on_both(struct address *address)
{
	tcp_fd = socket_listen(address, SOCK_STREAM);
	if (tcp_fd == -1)
		return false;
	udp_fd = socket_listen(address, SOCK_DGRAM);
	if (udp_fd != -1)
		return true;
	const int error = errno;

	close(tcp_fd);
	errno = error;
	return false;
}

/* Returns the port. */
static uint16_t listen_on_host(const char *host, uint16_t port)
{
	struct address found[MAX_ADDRESSES];
	const size_t count = address_lookup(host, port, found);

	/* A port that is free for TCP may be taken for UDP. */
	for (size_t i = 0; i < count * (port ? 1 : BIND_TRIES); i++) {
		struct address address = found[i % count];

		if (listen_on_both(&address))
			return ntohs(*address_port(&address));
		if (port && errno == EADDRINUSE)
			break;
	}
	fail_errno("cannot listen on %s port %u", host, port);
}

/* Lets go of the caller's terminal, directory, pipes and locks, but not of these two. */
static void detach(int kept, int also_kept)
{
	const int null_fd = xopen("/dev/null", O_RDWR);

	MUST(setsid());
	MUST(chdir("/"));
	for (int fd = 0; fd <= STDERR_FILENO; fd++)
		MUST(dup2(null_fd, fd));
	for (int fd = STDERR_FILENO + 1; fd < INHERITED_FDS; fd++)
		if (fd != kept && fd != also_kept)
			close(fd);
}

static _Noreturn void serve_in_background(struct server server)
{
	struct pollfd stopping = {server.tidy ? server.control : -1, .events = POLLIN};

	detach(server.listener, server.control);
	signal(SIGPIPE, SIG_IGN); /* clients may leave at any moment */
	if (start_thread(accept_thread, server.listener) &&
	    (server.tidy || start_thread(datagram_thread, server.control)))
		for (uint64_t quiet = 0;
		     quiet < server.idle_seconds && poll(&stopping, 1, 1000) <= 0;)
			quiet = atomic_exchange(&was_used, false) || client_count
			            ? 0
			            : quiet + 1;
	if (server.tidy)
		server.tidy();
	_exit(0);
}

void server_leave(const struct service *service, struct server server, const char *where)
{
	served = service;
	silence_seconds = min_u64(server.idle_seconds, SILENCE_SECONDS);

	const pid_t process = xfork();

	if (!process)
		serve_in_background(server);
	xclose(server.control);
	/* A start that fails must leave no server. */
	if (dprintf(STDOUT_FILENO, "%s: process %ld serves %s\n", service->name,
	            (long)process, where) < 0) {
		const int cause = errno;

		kill(process, SIGKILL);
		waitpid(process, NULL, 0);
		if (server.tidy)
			server.tidy();
		fail("cannot write the output: %s", strerror(cause));
	}
}

void server_start(const struct service *service, const char *host, uint16_t port,
                  uint64_t idle_seconds)
{
	char where[300] = "";

	append(where, sizeof where, "%s port %u", host, listen_on_host(host, port));
	server_leave(service,
	             (struct server){tcp_fd, udp_fd, .idle_seconds = idle_seconds},
	             where);
}
