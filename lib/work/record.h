/* RPC's record marking (RFC 5531, section 11): messages over a byte stream. */
#ifndef WORK_RECORD_H
#define WORK_RECORD_H

#include "work/channel.h"

enum { MAX_RECORD = 4096 };

/* Buffered, so that a short record costs one read. Set the channel, zero the rest. */
struct record_stream {
	struct channel channel;
	size_t start, end;
	uint8_t buffer[MAX_RECORD];
};

/* Joins a record's fragments. False at the stream's end, or past MAX_RECORD. */
bool record_read(struct record_stream *stream, uint8_t record[MAX_RECORD], size_t *size);

/* As one fragment, in one write. */
bool record_write(const struct record_stream *stream, const uint8_t *record, size_t size);

#endif
