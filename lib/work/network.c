#include "work/net.h"

enum { LOSS_TIMEOUT_MS = 2000 };

struct network_options network_options;

static const struct service *service;
static uint16_t port;
static const struct address *server;

static bool find_server(const char *host)
{
	for (server = addresses_of(host, port); server->size; server++)
		if (server_command(service, server, "here"))
			return true;
	return false;
}

static void need_server(const char *host)
{
	if (!find_server(host))
		fail("no %s server answers at %s port %u (start one with -s --listen "
		     "ADDRESS; it needs both TCP and UDP)",
		     service->name, host, port);
}

void network_prepare(const struct service *probe_service)
{
	const struct network_options given = network_options;

	service = probe_service;
	port = probe_typed("port") ? (uint16_t)given.port : service->port;
	if (given.serve + !!given.stop + !!probe_operand() > 1)
		bad_usage("give only one of -s, -S HOST and HOST; -s takes its address "
		          "from --listen");
	if (given.serve) {
		server_start(service, given.listen ? given.listen : LOOPBACK, port,
		             given.idle_seconds);
		exit(0);
	}
	if (given.listen || probe_typed("idle") || !port)
		bad_usage("--listen, --idle and --port 0 need -s");
	if (given.stop) {
		need_server(given.stop);
		server_command(service, server, "stop");
		PROVE(!server_command(service, server, "here"),
		      "the server at %s did not stop", given.stop);
		exit(0);
	}
	if (probe_typed("port") && !probe_operand())
		bad_usage("--port needs a HOST, -s or -S");
}

void network_start(int type)
{
	const char *const host = probe_operand();
	int fd;

	if (probe_is_remote()) {
		need_server(host);
	} else if (!host || !find_server(host)) {
		server = listen_on_loopback(host ? host : LOOPBACK, type, &fd);
		server_start_peer(service, fd, type);
	}
}

struct channel network_connect(int type)
{
	network_start(type);

	const int fd = MUST(socket_connect(server, type));

	MUST(type == SOCK_STREAM ? socket_set_no_delay(fd)
	                         : socket_set_timeout(fd, LOSS_TIMEOUT_MS));
	return (struct channel){fd, fd};
}

int connect_briefly(void)
{
	const struct linger reset = {.l_onoff = 1, .l_linger = 0};
	const int fd = MUST(socket_connect(server, SOCK_STREAM));

	MUST(setsockopt(fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset));
	return fd;
}
