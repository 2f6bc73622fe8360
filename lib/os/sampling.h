/* Sampling where the processes that this one starts spend their CPU time. */
#ifndef OS_SAMPLING_H
#define OS_SAMPLING_H

#include "os/os.h"

struct os_sample {
	uint64_t ns; /* on the monotonic clock */
	uint64_t address;
	pid_t pid;
	bool kernel;
};

/* A program or library, as a process has mapped it. */
struct os_mapping {
	uint64_t start, end;
	pid_t pid;
	char name[64]; /* without its directory */
};

/* Starts as all zeros. */
struct os_sampling {
	const char *event; /* "cycles" or "clock" */
	const char *limit; /* what cannot be sampled, why, and what would allow it */
	double sample_ns;  /* the CPU time that a sample stands for, once stopped */
	size_t count, mapping_count;
	struct os_sample samples[1 << 20];
	struct os_mapping mappings[1 << 15];
};

/* On these CPUs. False leaves a limit. */
bool os_sampling_start(struct os_sampling *sampling, uint64_t period_ns,
                       const struct os_cpu *cpus, int count);

/* Takes what has gathered. There is room for some thousands of samples a CPU. */
void os_sampling_drain(struct os_sampling *sampling);

void os_sampling_stop(struct os_sampling *sampling);

#endif
