/* The cost of a request through io_uring. */
#include "work/files.h"

static uint64_t batch;
static struct cached_file file = {.fd = -1};
static _Alignas(4096) char buffer[4 * KIB];
static unsigned size;

static void set_up(void)
{
	size = probe_variant() ? sizeof buffer : 0;
	if (size)
		file = cached_file(size);
	const int error = os_uring_open() ? errno : 0;

	if (error == ENOMEM)
		skip("no memory for an io_uring: some kernels charge it to ulimit -l");
	if (error || os_uring_run(1, file.fd, size ? buffer : NULL, size))
		skip_or_fail("io_uring");
	memset(buffer, 0, sizeof buffer);
	probe_per_op((double)batch);
}

REPEAT(run, MUST(os_uring_run((unsigned)batch, file.fd, size ? buffer : NULL, size)))

static void check(void)
{
	check_sum(sum_words(buffer, size), file.sum);
}

static const struct probe_param params[] = {
    {"batch", "requests in one system call", PARAM_COUNT, &batch, "1", .min = 1,
     .max = OS_URING_DEPTH, .phrase = "%s at a time"},
};

static const struct probe_case cases[] = {
    {"nop", "io_uring no-op", "Submitting and reaping, per request.", set_up, run,
     .headline = "batch=1", .detail = "batch=32", .full = "batch=1..256",
     .axes = "batch"},
    {"read", "io_uring 4k read", "The same for a read of one cached block.", set_up, run,
     .check = check, .variant = true, .headline = "batch=32", .detail = "batch=1",
     .full = "batch=1..256", .axes = "batch", .flags = FILES,
     .guards = "requests that lose their non-blocking path"},
};

PROBE("lat_uring", "The cost of io_uring requests.", EVENTS, LATENCY, CASES(cases),
      PARAMS(params))
