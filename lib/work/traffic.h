/* The cases of bw_mem: buffers, the loop that goes over them, and the proof. */
#ifndef WORK_TRAFFIC_H
#define WORK_TRAFFIC_H

#include "probe.h"

/* A case's variant: one kind, and perhaps a method. */
enum traffic_variant {
	READ,
	WRITE,
	UPDATE,
	COPY,
	TRAFFIC_KIND = 3,
	BY_LIBC = 4,
	NON_TEMPORAL = 8,
	SCALAR = 16,
};

enum traffic_layout { ALIGNED, UNALIGNED, CONFLICT };
#define LAYOUT_WORDS "aligned|unaligned|conflict"
#define LOOP_WORDS "widest|portable|sse2|avx2|avx512|neon"

extern uint64_t traffic_size, traffic_layout, traffic_loop;

void traffic_setup(void);
void traffic_run(uint64_t passes);
void traffic_check(void);

#endif
