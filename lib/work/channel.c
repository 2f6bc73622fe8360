#include "work/net.h"

#include <arpa/inet.h>

struct channel channel_open(enum link link, channel_service *serve)
{
	int there[2], back[2];

	if (link == OVER_PIPES) {
		MUST(pipe(there));
		MUST(pipe(back));
	} else {
		MUST_OR_SKIP(socketpair(AF_UNIX, SOCK_STREAM, 0, back),
		             "AF_UNIX sockets");
		there[0] = back[1];
		there[1] = back[0];
	}
	if (probe_fork())
		return (struct channel){back[0], there[1]};
	serve((struct channel){there[0], back[1]});
	_exit(0);
}

/* Whether a transfer can go on after a call with this result, which it counts. */
static bool advance(size_t *done, ssize_t moved)
{
	*done += moved > 0 ? (size_t)moved : 0;
	return moved > 0 || (moved < 0 && errno == EINTR);
}

bool channel_read(struct channel channel, void *buffer, size_t size)
{
	for (size_t done = 0; done < size;)
		if (!advance(&done, read(channel.in, (char *)buffer + done, size - done)))
			return false;
	return true;
}

bool channel_write(struct channel channel, const void *buffer, size_t size)
{
	for (size_t done = 0; done < size;)
		if (!advance(&done, write(channel.out, (const char *)buffer + done,
		                          size - done)))
			return false;
	return true;
}

size_t put_words(uint32_t *to, const uint32_t *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		to[i] = htonl(words[i]);
	return count * sizeof *words;
}

bool channel_write_words(struct channel channel, const uint32_t *words, size_t count)
{
	uint32_t swapped[MOST_WORDS];

	return channel_write(channel, swapped, put_words(swapped, words, count));
}

bool channel_read_words(struct channel channel, uint32_t *words, size_t count)
{
	if (!channel_read(channel, words, count * sizeof *words))
		return false;
	put_words(words, words, count); /* the swap is its own inverse */
	return true;
}
