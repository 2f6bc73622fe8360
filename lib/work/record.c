#include "work/record.h"

#include <arpa/inet.h>

#define LAST_FRAGMENT UINT32_C(0x80000000)

static bool refill(struct record_stream *stream)
{
	ssize_t got;

	do
		got = read(stream->channel.in, stream->buffer, sizeof stream->buffer);
	while (got == -1 && errno == EINTR);
	stream->start = 0;
	stream->end = got > 0 ? (size_t)got : 0;
	return got > 0;
}

static bool take(struct record_stream *stream, void *bytes, size_t size)
{
	for (size_t done = 0; done < size;) {
		if (stream->start == stream->end && !refill(stream))
			return false;
		const size_t part = min_u64(size - done, stream->end - stream->start);

		memcpy((uint8_t *)bytes + done, stream->buffer + stream->start, part);
		stream->start += part;
		done += part;
	}
	return true;
}

bool record_read(struct record_stream *stream, uint8_t record[MAX_RECORD], size_t *size)
{
	uint32_t mark;

	*size = 0;
	do {
		if (!take(stream, &mark, sizeof mark))
			return false;
		mark = ntohl(mark);
		const size_t length = mark & ~LAST_FRAGMENT;

		if (length > MAX_RECORD - *size || !take(stream, record + *size, length))
			return false;
		*size += length;
	} while (!(mark & LAST_FRAGMENT));
	return true;
}

bool record_write(const struct record_stream *stream, const uint8_t *record, size_t size)
{
	const uint32_t mark = htonl(LAST_FRAGMENT | (uint32_t)size);
	uint8_t fragment[sizeof mark + MAX_RECORD];

	if (size > MAX_RECORD)
		return false;
	memcpy(fragment, &mark, sizeof mark);
	memcpy(fragment + sizeof mark, record, size);
	return channel_write(stream->channel, fragment, sizeof mark + size);
}
