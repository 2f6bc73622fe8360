#include "work/paced.h"

#include <poll.h>

#include "work/files.h"

enum {
	SECOND = 1000000000,
	MILLION = 1000000,
	PIECE = 128 * KIB,
	SPIN_NS = 200000, /* a sleep can overrun by about this much */
	QUIET_MS = 10,    /* without a packet, before asking whether that was all */
	LOOK_EVERY = 256  /* packets, for a client that has left */
};

/* An order's kind reads "strm" or "dgrm". A stream's rate is in Mbit/s. */
enum { ORDER_STREAM = 0x7374726d, ORDER_PACKETS = 0x6467726d };
enum { KIND, PER_SECOND, HOW_LONG, SIZE, PORT, ORDER_WORDS };
enum { MILLIONS_SENT, REST_SENT, SEND_US, RECEIPT_WORDS };

static bool is_readable(int fd)
{
	return poll(&(struct pollfd){fd, POLLIN, 0}, 1, 0) > 0;
}

/* Sleeps, and spins for the last of the time. */
static uint64_t wait_until(uint64_t due, uint64_t spin_ns)
{
	uint64_t now;

	while ((now = now_ns()) < due)
		if (due - now > spin_ns)
			usleep((useconds_t)((due - now - spin_ns + 999) / 1000));
	return now;
}

/* A late sender does not catch up: packets in a burst are cheaper to receive. */
static bool send_evenly(struct channel client, int fd, const uint8_t *message,
                        const uint32_t *order)
{
	const uint64_t start = now_ns(), end = start + (uint64_t)order[HOW_LONG] * MS;
	uint64_t sent = 0, send_ns = 0;

	for (uint64_t due = start, turn = 1; due < end; turn++) {
		const uint64_t now = wait_until(due, SPIN_NS);

		if (send(fd, message, order[SIZE], 0) != -1)
			sent++;
		else if (errno != ENOBUFS && errno != EINTR)
			return false;
		send_ns += now_ns() - now;
		due = max_u64(due + SECOND / order[PER_SECOND], now);
		if (turn % LOOK_EVERY == 0 && is_readable(client.in))
			return false;
	}
	return channel_write_words(
	    client, WORD_LIST(sent / MILLION, sent % MILLION, send_ns / 1000));
}

static bool send_packets(struct channel client, const uint32_t *order)
{
	struct address to = {.size = sizeof to.v6};

	if (getpeername(client.in, &to.any, &to.size) || !order[SIZE] ||
	    order[SIZE] > MAX_DATAGRAM || !order[PER_SECOND] ||
	    order[PER_SECOND] > MAX_PACKET_RATE)
		return false;
	*address_port(&to) = htons((uint16_t)order[PORT]);

	const int fd = socket_connect(&to, SOCK_DGRAM);
	uint8_t *message = message_new(order[SIZE]);
	const bool done = fd != -1 && message && send_evenly(client, fd, message, order);

	free(message);
	close(fd);
	return done;
}

/* A millisecond's worth at a time. */
static bool send_stream(struct channel client, uint64_t mbit, uint64_t ms)
{
	static struct pattern pattern;
	const uint64_t start = now_ns();

	if (!pattern.noise)
		pattern = pattern_new(PIECE);
	for (uint64_t tick = 1, sent = 0; tick <= ms; tick++) {
		wait_until(start + (tick - 1) * MS, 0);
		for (size_t part; (part = min_u64(paced_bytes(mbit, tick) - sent, PIECE));
		     sent += part)
			if (!channel_write(client, pattern_at(&pattern, 0, sent, part),
			                   part))
				return false;
	}
	return true;
}

void paced_serve(struct channel client)
{
	uint32_t order[ORDER_WORDS];

	for (bool good = true; good && channel_read_words(client, order, ORDER_WORDS) &&
	                       order[HOW_LONG] <= MAX_PACED_MS;)
		if (order[KIND] == ORDER_STREAM && order[PER_SECOND] <= MAX_MBIT)
			good = send_stream(client, order[PER_SECOND], order[HOW_LONG]);
		else
			good =
			    order[KIND] == ORDER_PACKETS && send_packets(client, order);
}

void paced_receive(struct channel sender, uint64_t mbit, uint64_t ms, int fd)
{
	static char buffer[PIECE];
	const uint64_t start = now_ns(), total = paced_bytes(mbit, ms);

	PROVE(channel_write_words(sender, WORD_LIST(ORDER_STREAM, mbit, ms, 0, 0)),
	      "the sender is gone");
	for (uint64_t done = 0, got; done < total; done += got, probe_alive()) {
		if (!(got = (uint64_t)MUST(read(sender.in, buffer, sizeof buffer))))
			fail("the sender is gone");
		xwrite_at(fd, buffer, got, done);
		if (now_ns() - start > ms * MS / 10 * 11 + 20 * MS)
			skip("the stream could not be kept at %" PRIu64 " Mbit/s", mbit);
	}
}

/* Returns the socket at which the packets will arrive. */
static int place_order(struct channel sender, const struct packets *packets)
{
	struct address own = {.size = sizeof own.v6};

	MUST(getsockname(sender.in, &own.any, &own.size));
	*address_port(&own) = 0;

	const int fd = MUST(socket_listen(&own, SOCK_DGRAM));

	need_room_for_datagram(fd, packets->size);
	MUST(socket_set_timeout(fd, QUIET_MS + 2000 / packets->rate));
	PROVE(channel_write_words(sender,
	                          WORD_LIST(ORDER_PACKETS, packets->rate, packets->ms,
	                                    packets->size, ntohs(*address_port(&own)))),
	      "the sender is gone");
	return fd;
}

void packets_receive(struct channel sender, struct packets *packets)
{
	static uint8_t message[MAX_DATAGRAM + 1];
	uint32_t receipt[RECEIPT_WORDS];
	const int fd = place_order(sender, packets);

	for (int flags = 0;;) {
		const ssize_t got = recv(fd, message, sizeof message, flags);

		if (got == (ssize_t)packets->size) {
			packets->received++;
			probe_alive();
		} else if (got != -1) {
			fail("a packet of another size arrived");
		} else if (errno != EAGAIN && errno != EINTR) {
			fail_errno("recv");
		} else if (flags) {
			break;
		} else if (is_readable(sender.in)) {
			flags =
			    MSG_DONTWAIT; /* the last may have come since the timeout */
		}
	}
	xclose(fd);
	if (!channel_read_words(sender, receipt, COUNT(receipt)))
		fail("the sender gave up: it cannot send such packets");
	packets->sent = (uint64_t)receipt[MILLIONS_SENT] * MILLION + receipt[REST_SENT];
	packets->send_ns = 1e3 * receipt[SEND_US];
	PROVE(packets->received && packets->received <= packets->sent,
	      "%" PRIu64 " UDP packets were sent, and %" PRIu64 " arrived", packets->sent,
	      packets->received);
	PROVE(!memcmp(message, need_block(message_new(packets->size)), packets->size),
	      "a packet arrived changed");
}
