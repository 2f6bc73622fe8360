/* The cost of select, by the number of descriptors. */
#include <sys/select.h>

#include "work/files.h"
#include "work/net.h"

static uint64_t count;
static fd_set watched;
static int last;

static void watch(void)
{
	const struct address *server =
	    probe_variant() ? listen_on_loopback(LOOPBACK, SOCK_STREAM, &(int){0}) : NULL;
	const int fd = server ? MUST(socket_connect(server, SOCK_STREAM))
	                      : xopen(make_file("file", 0), O_RDWR);

	need_descriptors(count + 16);
	for (uint64_t i = 0; i < count; i++) {
		if ((last = MUST(dup(fd))) >= FD_SETSIZE)
			skip("select takes no descriptor above %d", FD_SETSIZE - 1);
		FD_SET(last, &watched);
	}
}

OPERATION(select_all)
{
	fd_set set = watched;
	const int ready = MUST(select(last + 1, NULL, &set, NULL, &(struct timeval){0}));

	PROVE(ready == (int)count, "select did not find every descriptor ready");
}

static const struct probe_param params[] = {
    {"fds", "descriptors", PARAM_COUNT, &count, "100", 'n', .positional = true, .min = 1,
     .max = 1000, .phrase = "%s fds"},
};

static const struct probe_case cases[] = {
    {"file", "select, file", "One select on duplicates of a file, all ready for writing.",
     watch, select_all, .detail = "fds=10,100,500", .full = "fds=250,1000", .axes = "fds",
     .flags = FILES},
    {"tcp", "select, TCP", "The same on duplicates of a connected socket.", watch,
     select_all, .variant = true, .headline = "fds=100", .detail = "fds=10,500",
     .full = "fds=250,1000", .axes = "fds"},
};

PROBE("lat_select", "The cost of select.", "11 System calls", LATENCY, CASES(cases),
      PARAMS(params))
