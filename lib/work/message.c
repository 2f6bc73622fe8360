#include "work/net.h"

/* What all of a server's clients together can make it hold. */
#define MEMORY_LIMIT (16 * MAX_MESSAGE)

/* Enough that the round trip of a batch's order is a small part of its time. */
enum { USUAL_MESSAGES = 128, USUAL_TOTAL = 8 * MIB };
enum { KIND, SIZE, HOW_MANY, ORDER_WORDS };

uint64_t message_size, stream_total;

uint8_t *message_new(size_t size)
{
	uint8_t *message = malloc(size);
	uint64_t seed = 1;

	/* A byte at a time, so that machines of either byte order agree. */
	for (size_t i = 0; message && i < size; i++)
		message[i] = (uint8_t)random_next(&seed);
	return message;
}

/* A message starts with as much of its number as fits. Returns how many bytes that is. */
static size_t set_number(uint8_t *message, size_t size, uint32_t number)
{
	const size_t length = min_u64(size, sizeof number);

	for (size_t i = 0; i < length; i++)
		message[i] = (uint8_t)(number >> (8 * i));
	return length;
}

/* The far end */

static void fill_orders(struct channel client, uint32_t *order, uint8_t *message)
{
	const uint32_t size = order[SIZE];

	/* Whole messages, so that a large one cannot block both ends in write. */
	while (order[KIND] == ORDER_ECHO)
		if (!channel_read(client, message, size) ||
		    !channel_write(client, message, size))
			return;
	for (uint32_t number = 0; order[KIND] == ORDER_SEND && order[SIZE] == size &&
	                          order[HOW_MANY] <= MAX_ORDER_COUNT;) {
		while (order[HOW_MANY]--) {
			set_number(message, size, number++);
			if (!channel_write(client, message, size))
				return;
		}
		if (!channel_read_words(client, order, ORDER_WORDS))
			return;
	}
}

void message_serve(struct channel client)
{
	static atomic_size_t held;
	uint32_t order[ORDER_WORDS];

	if (!channel_read_words(client, order, ORDER_WORDS) || !order[SIZE] ||
	    order[SIZE] > MAX_MESSAGE)
		return;

	const uint32_t size = order[SIZE];
	const bool fits = atomic_fetch_add(&held, size) + size <= MEMORY_LIMIT;
	uint8_t *message = fits ? message_new(size) : NULL;

	if (message)
		fill_orders(client, order, message);
	free(message);
	held -= size;
}

/* The near end */

static struct channel peer;
static bool by_datagram;
static uint8_t *wanted, *received;
static uint32_t next_number;
static uint64_t messages_per_op;

static void start(struct channel server)
{
	peer = server;
	wanted = need_block(message_new(message_size));
	received =
	    xcalloc(message_size + 1, 1); /* the spare byte shows a reply too long */
}

static void place_order(uint32_t kind, uint32_t count)
{
	if (!channel_write_words(peer, WORD_LIST(kind, message_size, count)))
		fail_errno("write");
}

void echo_start(struct channel server)
{
	start(server);
	if (by_datagram)
		need_room_for_datagram(server.in, message_size);
	else
		place_order(ORDER_ECHO, 0);
}

static struct channel open_link(enum link link)
{
	if (link == OVER_TCP || link == OVER_UDP)
		return network_connect(link == OVER_TCP ? SOCK_STREAM : SOCK_DGRAM);
	return channel_open(link, message_serve);
}

void echo_set_up(void)
{
	by_datagram = probe_variant() == OVER_UDP;
	echo_start(open_link(probe_variant()));
}

void echo_run(uint64_t n)
{
	for (size_t size = message_size, got = size; n; n--) {
		const size_t length = set_number(wanted, size, ++next_number);

		if (by_datagram) {
			got = socket_exchange(peer.out, wanted, size, received, size + 1);
		} else {
			xwrite(peer.out, wanted, size);
			xread(peer.in, received, size);
		}
		PROVE(got == size && !memcmp(received, wanted, length),
		      "a reply is not the echo of its request");
	}
}

static void fetch(uint64_t count)
{
	for (uint64_t i = 0; i < count; i++) {
		if (i % MAX_ORDER_COUNT == 0)
			place_order(ORDER_SEND, min_u64(count - i, MAX_ORDER_COUNT));
		xread(peer.in, received, message_size);
		PROVE(!memcmp(received, wanted,
		              set_number(wanted, message_size, next_number++)),
		      "the stream lost or gained bytes");
		if (i % USUAL_MESSAGES == 0)
			probe_alive();
	}
}

void stream_set_up(void)
{
	const uint64_t usual = min_u64(USUAL_MESSAGES * message_size, USUAL_TOTAL);

	start(open_link(probe_variant()));
	messages_per_op = ((stream_total ? stream_total : usual) - 1) / message_size + 1;
	probe_per_op((double)(messages_per_op * message_size));
	fetch(1); /* the peer makes its message now, and not during calibration */
	memset(received, 0, message_size);
}

void stream_run(uint64_t n)
{
	fetch(n * messages_per_op);
}

void message_check(void)
{
	PROVE(!memcmp(received, wanted, message_size), "a message arrived changed");
}
