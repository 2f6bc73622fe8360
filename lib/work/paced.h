/* Traffic at a fixed rate, ordered over a TCP connection: a stream, or UDP packets. */
#ifndef WORK_PACED_H
#define WORK_PACED_H

#include "work/net.h"

enum { MAX_MBIT = 100000, MAX_PACKET_RATE = 10000000, MAX_PACED_MS = 600000 };

/* The sender. Packets go only to the address at the other end of the connection. */
void paced_serve(struct channel client);

static inline uint64_t paced_bytes(uint64_t mbit, uint64_t ms)
{
	return mbit * 125 * ms;
}

/* Orders a stream and writes it to a file as it comes. Skips if the rate was not held. */
void paced_receive(struct channel sender, uint64_t mbit, uint64_t ms, int fd);

struct packets {
	uint64_t size, rate, ms; /* as ordered; the rate is per second */
	uint64_t sent, received;
	double send_ns; /* the sender's time in its send calls */
};

/* Orders the packets, takes each with one blocking recv, and fills in the counts. */
void packets_receive(struct channel sender, struct packets *packets);

#endif
