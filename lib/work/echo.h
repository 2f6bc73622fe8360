/* Round trips: a message of message_size bytes goes out, and the same comes back. */
#ifndef WORK_ECHO_H
#define WORK_ECHO_H

#include "work/message.h"

/* The two ends over a byte stream */
void echo_serve(struct channel client);
void echo_start(struct channel server);

/* The two ends over UDP */
size_t echo_answer(uint8_t *datagram, size_t size);
void echo_start_datagrams(struct channel server);

/* Every reply's number is checked as it comes; echo_check checks all of the last one. */
void echo_run(uint64_t n);
void echo_check(void);

#endif
