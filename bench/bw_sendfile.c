/* Moving a cached file without bringing it into the sender. */
#include "work/files.h"
#include "work/net.h"

static uint64_t size;
static struct cached_file file;
static struct channel peer;
static _Alignas(4096) char buffer[64 * KIB];

static void send_file(int to)
{
	for (uint64_t done = 0, moved; done < size; done += moved) {
		moved = (uint64_t)CHECKED(
		    os_transfer(probe_variant(), to, file.fd, done,
		                min_u64(size - done, GIB)),
		    errno == EINVAL ? skip("this call does not work on these descriptors")
		                    : skip_or_fail("such call"));
		PROVE(moved, "the file ended early");
	}
}

static void serve(struct channel client)
{
	while (channel_read(client, buffer, 1))
		send_file(client.out);
}

static void set_up(void)
{
	file = cached_file(size);
	probe_per_op((double)size);
	if (probe_variant() == OS_COPY_RANGE)
		peer.in = peer.out = xopen(scratch_path("copy"), O_RDWR | O_CREAT);
	else
		peer = channel_open(probe_variant() == OS_SPLICE ? OVER_PIPES : OVER_UNIX,
		                    serve);
}

static void receive(void)
{
	uint64_t sum = 0;

	for (uint64_t done = 0, part; done < size; done += part) {
		xread(peer.in, buffer, part = min_u64(sizeof buffer, size - done));
		sum += sum_words(buffer, part);
	}
	check_sum(sum, file.sum);
}

REPEAT(fetch, (xwrite(peer.out, "", 1), receive()))
REPEAT(copy, send_file(peer.out))

static const struct probe_param params[] = {
    SIZE_PARAM(size, "the file", "4m", .memory = 2, .disk = 2),
};

static const struct probe_case cases[] = {
    {"sendfile", "sendfile",
     "To an AF_UNIX socket, which another process reads and sums.", set_up, fetch,
     .variant = OS_SENDFILE, .headline = "cpus=same", .flags = PAIR},
    {"splice", "splice", "The same to a pipe.", set_up, fetch, .variant = OS_SPLICE,
     .detail = "cpus=same", .flags = PAIR},
    {"copy_range", "copy_file_range, in cache",
     "Over another cached file, never synced. A file system may share blocks instead.",
     set_up, copy, .check = receive, .variant = OS_COPY_RANGE, .detail = "",
     .aliases = "copy_file_range", .flags = DISK},
};

PROBE("bw_sendfile", "Copying within the kernel.", "51 Local bandwidth", BANDWIDTH, FILES,
      CASES(cases), PARAMS(params))
