#include "work/channel.h"

#include <arpa/inet.h>
#include <sys/socket.h>

static struct channel near_end, far_end;
static channel_service *far_service;

static void close_channel(struct channel channel)
{
	xclose(channel.in);
	if (channel.out != channel.in)
		xclose(channel.out);
}

static void serve_far_end(void)
{
	close_channel(near_end);
	far_service(far_end);
	close_channel(far_end);
	for (;;)
		pause(); /* the library ends its peers */
}

static struct channel start_far_end(channel_service *serve)
{
	far_service = serve;
	probe_peer(serve_far_end);
	close_channel(far_end);
	return near_end;
}

struct channel channel_over_pipes(channel_service *serve)
{
	int there[2], back[2];

	MUST(pipe(there));
	MUST(pipe(back));
	near_end = (struct channel){.in = back[0], .out = there[1]};
	far_end = (struct channel){.in = there[0], .out = back[1]};
	return start_far_end(serve);
}

struct channel channel_over_unix_socket(channel_service *serve)
{
	int ends[2];

	MUST_OR_SKIP(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), "AF_UNIX sockets");
	near_end = (struct channel){ends[0], ends[0]};
	far_end = (struct channel){ends[1], ends[1]};
	return start_far_end(serve);
}

#define MOVE_ALL(call)                                                                   \
	for (size_t done = 0; done < size;) {                                            \
		const ssize_t moved = (call);                                            \
		if (moved > 0)                                                           \
			done += (size_t)moved;                                           \
		else if (!moved || errno != EINTR)                                       \
			return false;                                                    \
	}

bool channel_read(struct channel channel, void *buffer, size_t size)
{
	MOVE_ALL(read(channel.in, (char *)buffer + done, size - done))
	return true;
}

bool channel_write(struct channel channel, const void *buffer, size_t size)
{
	MOVE_ALL(write(channel.out, (const char *)buffer + done, size - done))
	return true;
}

size_t put_words(uint8_t *to, const uint32_t *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		memcpy(to + i * sizeof *words, &(uint32_t){htonl(words[i])},
		       sizeof *words);
	return count * sizeof *words;
}

bool channel_write_words(struct channel channel, const uint32_t *words, size_t count)
{
	uint8_t bytes[MOST_WORDS * sizeof *words];

	return channel_write(channel, bytes, put_words(bytes, words, count));
}

bool channel_read_words(struct channel channel, uint32_t *words, size_t count)
{
	if (!channel_read(channel, words, count * sizeof *words))
		return false;
	for (size_t i = 0; i < count; i++)
		words[i] = ntohl(words[i]);
	return true;
}
