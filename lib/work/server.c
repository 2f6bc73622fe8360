/* Clients get threads, not processes, so that a server can leave nothing behind. */
#include "work/net.h"

#include <signal.h>
#include <sys/wait.h>

#include "base/words.h"

enum {
	MAX_CLIENTS = 512,
	SILENCE_SECONDS = 30, /* after which a client is dropped */
	BIND_TRIES = 20,
	INHERITED_FDS = 1024,
};

static const struct service *served;
static int stream_fd, datagram_fd;
static uint64_t silence_seconds;
static atomic_int client_count;
static atomic_bool was_used;

static const char *command_for(const struct service *service, const char *verb, char end)
{
	return kept("osgauge %s %s%c", service->name, verb, end);
}

static bool is_command(const char *command, const void *data, ssize_t size)
{
	return size == (ssize_t)strlen(command) && !memcmp(data, command, (size_t)size);
}

bool server_command(const struct service *service, const struct address *address,
                    const char *verb)
{
	const int fd = socket_connect(address, SOCK_DGRAM);
	const char *command = command_for(service, verb, '?');
	char reply[64];
	ssize_t got = -1;

	if (fd == -1)
		return false;
	/* Either datagram may be lost. */
	for (uint64_t wait_ms = 20; wait_ms < 2000; wait_ms *= 2) {
		MUST(socket_set_timeout(fd, wait_ms));
		if (send(fd, command, strlen(command), 0) == -1 ||
		    (got = recv(fd, reply, sizeof reply, 0)) != -1 ||
		    (errno != EAGAIN && errno != EINTR))
			break;
	}
	xclose(fd);
	return is_command(command_for(service, verb, '!'), reply, got);
}

static _Noreturn void end_server(void)
{
	if (served->tidy)
		served->tidy();
	_exit(0);
}

static _Noreturn void *serve_datagrams(void *unused)
{
	static uint32_t datagram[MAX_DATAGRAM / sizeof(uint32_t) + 1];
	const char *here = command_for(served, "here", '?'),
	           *stop = command_for(served, "stop", '?');

	for ((void)unused;;) {
		struct address from = {.size = sizeof from.v6};
		const ssize_t got = recvfrom(datagram_fd, datagram, MAX_DATAGRAM, 0,
		                             &from.any, &from.size);
		size_t size = got < 0 ? 0 : (size_t)got;

		if (is_command(stop, datagram, got))
			end_server();
		if (is_command(here, datagram, got))
			((char *)datagram)[size - 1] = '!';
		else
			size =
			    size && served->answer ? served->answer(datagram, size) : 0;
		/* A larger reply would amplify traffic that has a forged source. */
		if (size && size <= (size_t)got) {
			(void)sendto(datagram_fd, datagram, size, 0, &from.any,
			             from.size);
			atomic_store_explicit(&was_used, true, memory_order_relaxed);
		}
	}
}

static void serve_connection(int fd)
{
	if (served->serve && socket_set_no_delay(fd) != -1)
		served->serve((struct channel){fd, fd});
	close(fd);
}

void server_start_peer(const struct service *service, int fd, int type)
{
	served = service;
	datagram_fd = fd;
	if (probe_fork())
		return;
	if (type == SOCK_DGRAM)
		serve_datagrams(NULL);
	for (;;)
		serve_connection(MUST(accept(fd, NULL, NULL)));
}

static void *client_thread(void *fd)
{
	serve_connection((int)(intptr_t)fd);
	client_count--;
	return NULL;
}

static _Noreturn void *accept_clients(void *unused)
{
	pthread_attr_t detached;
	pthread_t thread;

	MUST_ZERO(pthread_attr_init(&detached));
	MUST_ZERO(pthread_attr_setstacksize(&detached, 256 * KIB));
	MUST_ZERO(pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED));
	for ((void)unused;;) {
		const intptr_t fd = accept(stream_fd, NULL, NULL);

		if (fd == -1) {
			usleep(100000); /* out of descriptors, most likely */
			continue;
		}
		atomic_store_explicit(&was_used, true, memory_order_relaxed);
		if (++client_count > MAX_CLIENTS || !served->serve ||
		    socket_set_timeout((int)fd, silence_seconds * 1000) ||
		    pthread_create(&thread, &detached, client_thread, (void *)fd)) {
			close((int)fd);
			client_count--;
		}
	}
}

static _Noreturn void serve_in_background(uint64_t idle_seconds)
{
	const int null_fd = xopen("/dev/null", O_RDWR);

	/* Lets go of the caller's terminal, directory, pipes and locks. */
	MUST(setsid());
	MUST(chdir("/"));
	for (int fd = 0; fd < INHERITED_FDS; fd++)
		if (fd <= STDERR_FILENO)
			MUST(dup2(null_fd, fd));
		else if (fd != stream_fd && fd != datagram_fd)
			close(fd);
	signal(SIGPIPE, SIG_IGN); /* clients may leave at any moment */
	silence_seconds = min_u64(idle_seconds, SILENCE_SECONDS);
	thread_start(accept_clients, NULL);
	thread_start(serve_datagrams, NULL);
	for (uint64_t quiet = 0; quiet < idle_seconds;) {
		sleep(1);
		quiet = atomic_exchange(&was_used, false) || client_count ? 0 : quiet + 1;
	}
	end_server();
}

void server_leave(const struct service *service, int stream, int datagrams,
                  const char *where, uint64_t idle_seconds)
{
	served = service;
	stream_fd = stream;
	datagram_fd = datagrams;

	const pid_t process = xfork();

	if (!process)
		serve_in_background(idle_seconds);
	if (dprintf(STDOUT_FILENO, "%s: process %ld serves %s\n", service->name,
	            (long)process, where) >= 0)
		return;

	const int cause = errno;

	/* A start that fails must leave no server. */
	kill(process, SIGKILL);
	waitpid(process, NULL, 0);
	if (service->tidy)
		service->tidy();
	fail("cannot write the output: %s", strerror(cause));
}

void server_start(const struct service *service, const char *host, uint16_t port,
                  uint64_t idle_seconds)
{
	/* A port that is free for TCP may be taken for UDP. */
	for (int tries = port ? 1 : BIND_TRIES; tries--;)
		for (struct address *at = addresses_of(host, port); at->size; at++) {
			const int tcp = socket_listen(at, SOCK_STREAM);
			const int udp = tcp == -1 ? -1 : socket_listen(at, SOCK_DGRAM);

			if (udp != -1) {
				server_leave(
				    service, tcp, udp,
				    kept("%s port %u", host, ntohs(*address_port(at))),
				    idle_seconds);
				return;
			}
			if (errno == EADDRINUSE)
				break;
		}
	fail_errno("cannot listen on %s port %u", host, port);
}
