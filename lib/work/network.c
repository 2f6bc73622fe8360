#include "work/network.h"

enum { LOSS_TIMEOUT_MS = 2000 };

struct network_options network_options;

static const struct service *service;
static uint16_t port;
static int peer_fd, peer_type;

static struct address need_server(const char *host)
{
	struct address address;

	if (!server_find(service, host, port, &address))
		fail("no %s server answers at %s port %u (start one with -s --listen "
		     "ADDRESS; it needs both TCP and UDP)",
		     service->name, host, port);
	return address;
}

static void check_options(const struct network_options *options)
{
	if (options->serve && options->stop)
		bad_usage("-s and -S cannot be used together");
	if (options->serve && probe_operand())
		bad_usage("-s takes no HOST: give its address with --listen");
	if (options->stop && probe_operand())
		bad_usage("-S takes one HOST");
	if (options->serve)
		return;
	if (options->listen || probe_typed("idle"))
		bad_usage("--listen and --idle need -s");
	if (!port)
		bad_usage("--port 0 needs -s");
	if (probe_typed("port") && !options->stop && !probe_operand())
		bad_usage("--port needs a HOST, -s or -S");
}

void network_prepare(const struct service *probe_service)
{
	const struct network_options *const options = &network_options;

	service = probe_service;
	port = probe_typed("port") ? (uint16_t)options->port : service->port;
	check_options(options);
	if (options->serve) {
		server_start(service, options->listen ? options->listen : LOOPBACK, port,
		             options->idle_seconds);
		exit(0);
	}
	if (options->stop) {
		const struct address address = need_server(options->stop);

		if (!server_stop(service, &address))
			fail("the server at %s did not stop", options->stop);
		exit(0);
	}
}

static void run_peer(void)
{
	server_run_alone(service, peer_fd, peer_type);
}

static struct address start_peer(const char *host, int type)
{
	struct address address;

	peer_fd = need_loopback_listener(host, type, &address);
	peer_type = type;
	probe_peer(run_peer);
	xclose(peer_fd);
	return address;
}

struct address network_server(int type)
{
	const char *const host = probe_operand();
	struct address address;

	if (!host)
		return start_peer(LOOPBACK, type);
	if (probe_is_remote())
		return need_server(host);
	if (server_find(service, host, port, &address))
		return address;
	return start_peer(host, type);
}

struct channel network_connect(int type)
{
	struct address address = network_server(type);
	const int fd = socket_connect(&address, type);

	if (fd == -1)
		fail_errno("cannot connect to the server's port %u",
		           ntohs(*address_port(&address)));
	if (type == SOCK_STREAM)
		MUST(socket_set_no_delay(fd));
	else
		MUST(socket_set_timeout(fd, LOSS_TIMEOUT_MS));
	return (struct channel){fd, fd};
}
