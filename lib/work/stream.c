#include "work/stream.h"

/* Enough that the round trip of a batch's order is a small part of its time. */
#define USUAL_MESSAGES 128
#define USUAL_TOTAL (8 * MIB)

uint64_t stream_total;

static struct channel peer;
static uint8_t *received;
static uint64_t messages_per_op;
static uint32_t next_number;

static bool send_messages(struct channel client, uint8_t *message, struct order order,
                          uint32_t *number)
{
	while (order.count--) {
		message_set_number(message, order.size, (*number)++);
		if (!channel_write(client, message, order.size))
			return false;
	}
	return true;
}

void stream_serve(struct channel client)
{
	struct order order;
	uint32_t number = 0;

	if (!order_take(client, ORDER_SEND, &order))
		return;
	const uint32_t size = order.size;
	uint8_t *const message = message_new(size);

	while (message && send_messages(client, message, order, &number) &&
	       order_take(client, ORDER_SEND, &order) && order.size == size)
		;
	message_free(message, size);
}

static void fetch_messages(uint32_t count)
{
	const size_t size = message_size;

	order_place(peer, (struct order){ORDER_SEND, (uint32_t)size, count});
	while (count--) {
		xread(peer.in, received, size);
		PROVE(message_has_number(received, size, next_number++),
		      "the stream lost or gained bytes");
		if (count % USUAL_MESSAGES == 0)
			probe_alive();
	}
}

void stream_start(struct channel server)
{
	const uint64_t total = stream_total
	                           ? stream_total
	                           : min_u64(USUAL_MESSAGES * message_size, USUAL_TOTAL);

	peer = server;
	received = xcalloc(message_size, 1);
	messages_per_op = (total + message_size - 1) / message_size;
	probe_per_op((double)(messages_per_op * message_size));
	/* The peer makes its message now, and not during calibration. */
	fetch_messages(1);
	message_verify(received, message_size);
	memset(received, 0, message_size);
}

void stream_run(uint64_t n)
{
	for (uint64_t left = n * messages_per_op; left;) {
		const uint32_t count = (uint32_t)min_u64(left, MAX_ORDER_COUNT);

		fetch_messages(count);
		left -= count;
	}
}

void stream_check(void)
{
	message_verify(received, message_size);
}
