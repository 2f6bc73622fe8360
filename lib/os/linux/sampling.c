/* An event that children inherit can only be mapped for one CPU, so each has a ring. */
#include "os/sampling.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "os/linux/perf.h"
#include "os/sysfile.h"

enum {
	RING_BYTES = 512 << 10, /* what any user may lock for each CPU */
	ADDRESS_PID_TIME = 7,
	CYCLES_A_NS = 3, /* only a guess: the true rate is read at the end */
	RECORD_MAPPING = 1,
	RECORD_LOST = 2,
	RECORD_SAMPLE = 9,
	MODE_MASK = 7,
	MODE_USER = 2,
};

struct ring_page {
	char unused[1024];
	_Atomic uint64_t head, tail;
};

struct record {
	uint32_t type;
	uint16_t mode, size;
	union {
		struct {
			uint64_t address;
			uint32_t pid, thread;
			uint64_t ns;
		} sample;
		struct {
			uint32_t pid, thread;
			uint64_t start, length, offset;
			char path[4096];
		} mapping;
	};
};

static struct {
	int fd;
	struct ring_page *page;
} rings[OS_MAX_CPUS];
static int ring_count;
static uint64_t samples; /* those that are not kept too */
static bool user_only;

static void close_rings(void)
{
	const int cause = errno;

	while (ring_count) {
		if (rings[--ring_count].page != MAP_FAILED)
			munmap(rings[ring_count].page, getpagesize() + RING_BYTES);
		close(rings[ring_count].fd);
	}
	errno = cause;
}

static bool open_rings(uint32_t type, uint64_t period, const struct os_cpu *cpus,
                       int count)
{
	const struct perf_attributes wanted = {type,
	                                       .period = period,
	                                       .sample_type = ADDRESS_PID_TIME,
	                                       .exclude_kernel = user_only,
	                                       .mmap = 1,
	                                       .use_clock = 1,
	                                       .clock = CLOCK_MONOTONIC};

	for (int fd;
	     ring_count < count && (fd = perf_open(wanted, cpus[ring_count].id)) >= 0;) {
		rings[ring_count].fd = fd;
		rings[ring_count].page = mmap(NULL, getpagesize() + RING_BYTES,
		                              PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
		if (rings[ring_count++].page == MAP_FAILED) {
			errno = ENOMEM;
			break;
		}
		if (ring_count == count)
			return true;
	}
	close_rings();
	return false;
}

static const char *why_refused(void)
{
	if (errno == EACCES)
		return "no profile: it needs root, or kernel.perf_event_paranoid=1";
	if (errno == EPERM)
		return "no profile: perf_event_open is blocked; a container needs "
		       "CAP_PERFMON";
	if (errno == ENOMEM || errno == EMFILE)
		return "no profile: it needs a higher ulimit -l or -n";
	return "no profile: it needs Linux 4.1 or later, with CONFIG_PERF_EVENTS";
}

static void add_mapping(struct os_sampling *sampling, struct os_mapping mapping,
                        const char *path)
{
	const char *slash = strrchr(path, '/');

	append(mapping.name, sizeof mapping.name, "%s", slash ? slash + 1 : path);
	if (sampling->mapping_count < COUNT(sampling->mappings))
		sampling->mappings[sampling->mapping_count++] = mapping;
}

/* The kernel tells only of those that are made later. */
static void add_own_mappings(struct os_sampling *sampling)
{
	FILE *maps = sysfile_open("proc/self/maps");
	struct long_text line;

	while (sysfile_next_line(maps, &line)) {
		char *rest, *path = strpbrk(line.s, "/[");
		struct os_mapping mapping = {strtoull(line.s, &rest, 16),
		                             .pid = getpid()};

		mapping.end = strtoull(rest + 1, NULL, 16);
		if (path)
			add_mapping(sampling, mapping, path);
	}
}

bool os_sampling_start(struct os_sampling *sampling, uint64_t period_ns,
                       const struct os_cpu *cpus, int count)
{
	add_own_mappings(sampling);
	samples = 0;
	user_only = false;
	sampling->sample_ns = (double)period_ns;
	sampling->event = "cycles";
	if (open_rings(PERF_HARDWARE, CYCLES_A_NS * period_ns, cpus, count))
		return true;
	sampling->event = "clock";
	if (open_rings(PERF_SOFTWARE, period_ns, cpus, count))
		return true;
	user_only = true;
	sampling->limit = "no kernel functions: they need root, or "
	                  "kernel.perf_event_paranoid=1";
	if (open_rings(PERF_SOFTWARE, period_ns, cpus, count))
		return true;
	sampling->limit = why_refused();
	return false;
}

static void take_record(struct os_sampling *sampling, const struct record *record,
                        pid_t self)
{
	const pid_t pid = (pid_t)record->sample.pid;

	samples += record->type == RECORD_SAMPLE;
	if (record->type == RECORD_LOST)
		sampling->limit = "some samples were lost, so a profile may be off";
	else if (sampling->count == COUNT(sampling->samples))
		sampling->limit = "it runs so long that only its start is profiled";
	else if (record->type == RECORD_SAMPLE && pid != self)
		sampling->samples[sampling->count++] =
		    (struct os_sample){record->sample.ns, record->sample.address, pid,
		                       (record->mode & MODE_MASK) != MODE_USER};
	else if (record->type == RECORD_MAPPING)
		add_mapping(
		    sampling,
		    (struct os_mapping){record->mapping.start,
		                        record->mapping.start + record->mapping.length,
		                        .pid = (pid_t)record->mapping.pid},
		    record->mapping.path);
}

static void copy_out(void *to, const struct ring_page *page, uint64_t from, size_t size)
{
	const char *data = (const char *)page + getpagesize();
	const size_t first = min_u64(size, RING_BYTES - from % RING_BYTES);

	memcpy(to, data + from % RING_BYTES, first);
	memcpy((char *)to + first, data, size - first);
}

void os_sampling_drain(struct os_sampling *sampling)
{
	static struct record record;
	const pid_t self = getpid();

	for (int i = 0; i < ring_count; i++) {
		struct ring_page *page = rings[i].page;
		const uint64_t head = page->head;

		for (uint64_t at = page->tail; at < head; at += record.size) {
			copy_out(&record, page, at, offsetof(struct record, sample));
			copy_out(&record, page, at, min_u64(record.size, sizeof record));
			take_record(sampling, &record, self);
		}
		page->tail = head;
	}
}

void os_sampling_stop(struct os_sampling *sampling)
{
	double running_ns = 0;

	os_sampling_drain(sampling);
	for (int i = 0; i < ring_count; i++)
		running_ns += (double)perf_read(rings[i].fd).running_ns;
	/* The time that ran includes the kernel's, even if its samples are withheld. */
	if (samples && !user_only)
		sampling->sample_ns = running_ns / (double)samples;
	close_rings();
}
