#include "work/echo.h"

#include "work/socket.h"

static struct channel peer;
static uint8_t *request, *reply;
static uint32_t number;
static bool over_stream;

void echo_serve(struct channel client)
{
	struct order order;

	if (!order_take(client, ORDER_ECHO, &order))
		return;
	uint8_t *const message = message_new(order.size);

	/* Whole messages, so that a large one cannot block both ends in write. */
	while (message && channel_read(client, message, order.size) &&
	       channel_write(client, message, order.size))
		;
	message_free(message, order.size);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): other services write a reply */
size_t echo_answer(uint8_t *datagram, size_t size)
{
	(void)datagram;
	return size;
}

void echo_start_datagrams(struct channel server)
{
	peer = server;
	request = need_block(message_new(message_size));
	reply = xcalloc(message_size + 1, 1); /* the spare byte shows a reply too long */
}

void echo_start(struct channel server)
{
	echo_start_datagrams(server);
	over_stream = true;
	order_place(server, (struct order){ORDER_ECHO, (uint32_t)message_size, 0});
}

void echo_run(uint64_t n)
{
	for (size_t size = message_size, got = size; n; n--) {
		message_set_number(request, size, ++number);
		if (over_stream) {
			xwrite(peer.out, request, size);
			xread(peer.in, reply, size);
		} else {
			got = socket_exchange(peer.out, request, size, reply, size + 1);
		}
		PROVE(got == size && message_has_number(reply, size, number),
		      "a reply is not the echo of its request");
	}
}

void echo_check(void)
{
	message_verify(reply, message_size);
}
