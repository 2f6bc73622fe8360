#include "work/message.h"

/* What all of a server's clients together can make it hold. */
#define MEMORY_LIMIT (16 * MAX_MESSAGE)

uint64_t message_size;

static atomic_size_t memory_held;

uint8_t *message_new(size_t size)
{
	uint8_t *message = NULL;
	uint64_t seed = 1;

	if (atomic_fetch_add(&memory_held, size) + size <= MEMORY_LIMIT)
		message = malloc(size);
	if (!message) {
		atomic_fetch_sub(&memory_held, size);
		return NULL;
	}
	/* A byte at a time, so that machines of either byte order agree. */
	for (size_t i = 0; i < size; i++)
		message[i] = (uint8_t)random_next(&seed);
	return message;
}

void message_free(uint8_t *message, size_t size)
{
	if (message)
		atomic_fetch_sub(&memory_held, size);
	free(message);
}

void message_verify(const uint8_t *message, size_t size)
{
	uint64_t seed = 1;

	for (size_t i = 0; i < size; i++) {
		const uint8_t wanted = (uint8_t)random_next(&seed);

		if (i >= sizeof(uint32_t) && message[i] != wanted)
			fail("byte %zu of a message arrived changed", i);
	}
}

void order_place(struct channel server, struct order order)
{
	if (!channel_write_words(server, WORD_LIST(order.kind, order.size, order.count)))
		fail_errno("write");
}

bool order_take(struct channel client, enum order_kind kind, struct order *order)
{
	uint32_t words[3];

	if (!channel_read_words(client, words, COUNT(words)))
		return false;
	*order = (struct order){words[0], words[1], words[2]};
	return order->kind == kind && order->size >= 1 && order->size <= MAX_MESSAGE &&
	       order->count <= MAX_ORDER_COUNT;
}
