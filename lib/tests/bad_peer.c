/*
 * The other party's faults, on loopback, for test_network.sh.
 *
 *	bad_peer server PROBE FAULT	starts a faulty server on a free port
 *	bad_peer client PORT CMD...	talks nonsense, then is silent while CMD runs
 */
#include "work/net.h"

enum { IDLE_SECONDS = 20, PATIENCE_MS = 20000, GOOD_REPLIES = 3 };

struct order {
	uint32_t kind, size, count;
};

static const char *fault;

static void order_place(struct channel server, struct order order)
{
	if (!channel_write_words(server, WORD_LIST(order.kind, order.size, order.count)))
		fail_errno("write");
}

static bool has_fault(const char *name)
{
	return !strcmp(fault, name);
}

static size_t answer_badly(uint32_t *datagram, size_t size)
{
	static int replies;

	if (++replies <= GOOD_REPLIES)
		return size;
	if (has_fault("number"))
		datagram[0] ^= 1;
	return has_fault("loss") ? 0 : size;
}

static void send_badly(struct channel client)
{
	uint32_t words[3];

	for (uint32_t number = 0; channel_read_words(client, words, COUNT(words));) {
		struct order order = {words[0], words[1], words[2]};
		uint8_t *const message = message_new(order.size);

		if (!message)
			return;
		if (has_fault("content") && number)
			message[order.size - 1] ^= 1;
		while (order.count--) {
			for (size_t i = 0; i < sizeof number; i++)
				message[i] = (uint8_t)(number >> (8 * i));
			number++;
			channel_write(client, message, order.size);
		}
		if (has_fault("surplus"))
			channel_write(client, "\xff", 1);
		free(message);
	}
}

static int connect_to(const struct address *server, int type)
{
	const int fd = MUST(socket_connect(server, type));

	MUST(socket_set_timeout(fd, PATIENCE_MS));
	return fd;
}

static void expect_refusal(const struct address *server, struct order order)
{
	const int fd = connect_to(server, SOCK_STREAM);
	char byte;

	order_place((struct channel){fd, fd}, order);
	const ssize_t got = read(fd, &byte, 1);

	if (got > 0 || (got == -1 && errno != ECONNRESET))
		fail("the server kept a client that talked nonsense");
	xclose(fd);
}

static void talk_nonsense(uint16_t port)
{
	const struct address *server = addresses_of(LOOPBACK, port);

	expect_refusal(server, (struct order){UINT32_MAX, 4, 1});
	expect_refusal(server, (struct order){ORDER_ECHO, 0, 0});
	expect_refusal(server, (struct order){ORDER_ECHO, MAX_MESSAGE + 1, 0});
	expect_refusal(server, (struct order){ORDER_SEND, UINT32_MAX, 1});
	expect_refusal(server, (struct order){ORDER_SEND, 4, MAX_ORDER_COUNT + 1});

	const int udp = connect_to(server, SOCK_DGRAM);

	MUST(send(udp, "", 0, 0));
	MUST(send(udp, "osgauge nonsense", 16, 0));

	/* One client leaves in the middle of its order, and one never speaks. */
	const int leaver = connect_to(server, SOCK_STREAM);

	order_place((struct channel){leaver, leaver},
	            (struct order){ORDER_SEND, 65536, 1000});
	xclose(leaver);
	connect_to(server, SOCK_STREAM);
}

int main(int argc, char **argv)
{
	uint64_t port;

	if (argc == 4 && !strcmp(argv[1], "server")) {
		const struct service service = {argv[2], .serve = send_badly,
		                                .answer = answer_badly};

		fault = argv[3];
		server_start(&service, LOOPBACK, 0, IDLE_SECONDS);
		return 0;
	}
	if (argc < 4 || !parse_count(argv[2], &port))
		bad_usage("usage: bad_peer server PROBE FAULT | client PORT CMD...");
	talk_nonsense((uint16_t)port);
	return MUST(execv(argv[3], argv + 3));
}
