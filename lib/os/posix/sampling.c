#include "os/sampling.h"

#include "os/common.h"

bool os_sampling_start(struct os_sampling *sampling, uint64_t period_ns,
                       const struct os_cpu *cpus, int count)
{
	sampling->limit = "no profile: sampling needs Linux";
	return !absent(count, cpus, period_ns);
}

void os_sampling_drain(struct os_sampling *sampling)
{
	absent(0, sampling);
}

void os_sampling_stop(struct os_sampling *sampling)
{
	absent(0, sampling);
}
