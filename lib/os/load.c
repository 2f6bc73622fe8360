/* How busy the machine and its disk are, and have been. */
#include "os/common.h"
#include "os/sysctl.h"
#include "os/sysfile.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double os_load_average(void)
{
	double load;

	return getloadavg(&load, 1) == 1 ? load : -1;
}

/* The least of several looks, so that a passing task does not count. */
int os_running_tasks(void)
{
	const struct timespec pause = {.tv_nsec = 4000000};
	uint64_t least = INT_MAX, running;

	for (int look = 0; look < 5 && least > 1; look++) {
		if (look)
			nanosleep(&pause, NULL);
		if (!sysfile_amount("/proc", "stat", "procs_running", &running) ||
		    !running)
			return -1;
		least = min_u64(least, running);
	}
	return (int)least - 1;
}

/* False if the text is empty. Those that it lacks are 0. */
static bool read_numbers(char *text, uint64_t *numbers, size_t count)
{
	const bool any = *text;

	for (size_t i = 0; i < count; i++)
		numbers[i] = strtoull(text, &text, 10);
	return any;
}

static int bsd_cpu_times(struct os_cpu_times *times)
{
	enum { USER, NICE, SYSTEM, INTERRUPT, IDLE, FIELDS };
	unsigned long ticks[FIELDS];
	int clock[CLOCK_FIELDS];

	if (sysctl_read("kern.cp_time", ticks, sizeof ticks) != sizeof ticks ||
	    !sysctl_read("kern.clockrate", clock, sizeof clock))
		return absent(0);
	/* The statistics clock does the counting, where there is one. */
	const int hz = clock[clock[CLOCK_STATISTICS_HZ] ? CLOCK_STATISTICS_HZ : CLOCK_HZ];

	*times =
	    (struct os_cpu_times){(uint64_t)ticks[USER] + ticks[NICE], ticks[SYSTEM],
	                          ticks[INTERRUPT], ticks[IDLE], .tick_ns = 1e9 / hz};
	return 0;
}

int os_cpu_times(struct os_cpu_times *times)
{
	enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, IRQ, SOFT_IRQ, STOLEN, FIELDS };
	struct long_text line = sysfile_field("/proc", "stat", "cpu");
	uint64_t ticks[FIELDS];

	if (!read_numbers(line.s, ticks, FIELDS))
		return bsd_cpu_times(times);
	*times = (struct os_cpu_times){ticks[USER] + ticks[NICE],
	                               ticks[SYSTEM],
	                               ticks[IRQ] + ticks[SOFT_IRQ],
	                               ticks[IDLE] + ticks[IO_WAIT],
	                               ticks[STOLEN],
	                               1e9 / (double)sysconf(_SC_CLK_TCK)};
	return 0;
}

bool os_disk_counts(struct os_disk_counts *counts)
{
	/* The fields that Linux's Documentation/block/stat.rst lists. */
	enum { READS, READ = 2, WRITES = 4, WRITTEN = 6, DISCARDS = 11, FLUSHES = 15 };
	const uint64_t sector = 512;
	struct long_text line = sysfile_line("/sys/block/vda", "stat");
	uint64_t field[FLUSHES + 1];

	if (!read_numbers(line.s, field, COUNT(field)))
		return false;
	*counts = (struct os_disk_counts){field[READS] + field[WRITES] + field[DISCARDS],
	                                  (field[READ] + field[WRITTEN]) * sector,
	                                  field[FLUSHES]};
	return true;
}
