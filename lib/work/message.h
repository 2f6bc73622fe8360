/* Numbered messages of known content, and the requests that ask a service for them. */
#ifndef WORK_MESSAGE_H
#define WORK_MESSAGE_H

#include "work/channel.h"

#define MAX_MESSAGE (16 * MIB)

extern uint64_t message_size;

#define MESSAGE_PARAM(usual, ...)                                                        \
	{                                                                                \
		"size", "bytes in a message", PARAM_SIZE, &message_size, usual,          \
		    .flag = 'm', .min = 1, .bare_unit = 1, .phrase = "%s msg",           \
		    .max = __VA_ARGS__                                                   \
	}

/* The same content in every process. NULL if this one holds too many already. */
uint8_t *message_new(size_t size);
void message_free(uint8_t *message, size_t size);

/* Fails unless all that follows the number is what message_new gives. */
void message_verify(const uint8_t *message, size_t size);

/* A message starts with as much of its number as fits. */
static inline void message_set_number(uint8_t *message, size_t size, uint32_t number)
{
	for (size_t i = 0; i < size && i < sizeof number; i++)
		message[i] = (uint8_t)(number >> (8 * i));
}

static inline bool message_has_number(const uint8_t *message, size_t size,
                                      uint32_t number)
{
	for (size_t i = 0; i < size && i < sizeof number; i++)
		if (message[i] != (uint8_t)(number >> (8 * i)))
			return false;
	return true;
}

/* On the wire, three big-endian words. The kinds read "ECHO" and "SEND". */
enum order_kind { ORDER_ECHO = 0x4543484f, ORDER_SEND = 0x53454e44 };
enum { MAX_ORDER_COUNT = 1 << 20 };

struct order {
	uint32_t kind;
	uint32_t size;  /* of a message */
	uint32_t count; /* of messages to send */
};

void order_place(struct channel server, struct order order);

/* False at the channel's end, and for an order of another kind or past the limits. */
bool order_take(struct channel client, enum order_kind kind, struct order *order);

#endif
