/* A two-way link to a second process, and the messages that cross it. */
#ifndef WORK_CHANNEL_H
#define WORK_CHANNEL_H

#include "probe/probe.h"

struct channel {
	int in, out; /* the same for a socket */
};

/* The far end of a channel. It returns when its client leaves or talks nonsense. */
typedef void channel_service(struct channel client);

/* Each starts a peer that runs serve, and returns the near end. */
struct channel channel_over_pipes(channel_service *serve);
struct channel channel_over_unix_socket(channel_service *serve);

/* For services, which must outlive their clients: all the bytes, or false. */
bool channel_read(struct channel channel, void *buffer, size_t size);
bool channel_write(struct channel channel, const void *buffer, size_t size);

/* Every protocol here, RPC's too, is made of big-endian 32-bit words. */
enum { MOST_WORDS = 16 };
#define WORD_LIST(...)                                                                   \
	(const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))
size_t put_words(uint32_t *to, const uint32_t *words, size_t count); /* gives the size */
bool channel_write_words(struct channel channel, const uint32_t *words, size_t count);
bool channel_read_words(struct channel channel, uint32_t *words, size_t count);

#endif
