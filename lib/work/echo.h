/* Round trips: a message of message_size bytes goes out, and the same comes back. */
#ifndef WORK_ECHO_H
#define WORK_ECHO_H

#include "work/message.h"

/* The two ends over a byte stream */
void echo_serve(struct channel client);
void echo_start(struct channel server);
void echo_run(uint64_t n);

/* The two ends over UDP */
size_t echo_answer(uint8_t *datagram, size_t size);
void echo_start_datagrams(struct channel server);
void echo_run_datagrams(uint64_t n);

/* Every reply's number is checked as it comes; this checks all of the last one. */
void echo_finish(struct tally *tally);

#endif
