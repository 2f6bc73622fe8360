/* Fetching small files by HTTP/1.0, a connection each. */
#include "work/files.h"
#include "work/http.h"

enum { MAX_NAMES = 4096 };

static uint64_t debug, echo, list_bytes;
static struct words names;

static uint64_t fetch(const char *name, int copy_to)
{
	const int fd = connect_briefly();

	http_ask(fd, name);

	const uint64_t size = http_receive(fd, name, copy_to);

	xclose(fd);
	return size;
}

static void set_up(void)
{
	if (names.count) {
		http_serve_users_files();
	} else {
		http_serve_own_page();
		add_word(&names, HTTP_PAGE);
	}
	network_start(SOCK_STREAM);
	for (size_t i = 0; i < names.count; i++) {
		const uint64_t size = fetch(names.at[i], echo ? STDOUT_FILENO : -1);

		if (debug)
			fprintf(stderr, "%s: %" PRIu64 " bytes\n", names.at[i], size);
		list_bytes += size;
		probe_alive();
	}
	if (!list_bytes)
		fail("every file is empty");
	probe_per_op((double)names.count);
	report_detail("size", "size", (double)list_bytes / (double)names.count, BYTES);
	report_detail("count", "count", (double)names.count, NUMBER);
}

OPERATION(fetch_all)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < names.count; i++)
		bytes += fetch(names.at[i], -1);
	PROVE(bytes == list_bytes, "a file changed its size");
}

static void prepare(void)
{
	http_prepare();
	if (!probe_operand() || isatty(STDIN_FILENO))
		return;
	/* A name that is cut here is still too long for the server. */
	for (char name[8000]; scanf("%7999s", name) == 1;) {
		if (names.count == MAX_NAMES)
			bad_usage("the list has more than %d names", MAX_NAMES);
		add_text(&names, "%s", name);
	}
}

static const struct probe_param params[] = {
    NETWORK_PARAMS_WITH(true),
    {"debug", "first print each file's size, on standard error", PARAM_SWITCH, &debug,
     .flag = 'd', .unnamed = true},
    {"echo", "first copy each file to standard output", PARAM_SWITCH, &echo, .flag = 'e',
     .unnamed = true},
};

static const struct probe_case cases[] = {
    {"get", "HTTP GET",
     "Connecting, asking for a file and reading it to the end. With a HOST, standard "
     "input may list the files; else it is index.html, which has 4k on a server of our "
     "own.",
     set_up, fetch_all, .detail = "cpus=same", .full = "cpus=same,any",
     .flags = ON_REQUEST},
};

PROBE("lat_http", "HTTP/1.0 requests to lmhttp, or to a server of its own.",
      LOCAL_LATENCY, LATENCY, PAIR | FILES, CASES(cases), PARAMS(params), HOST_OPERAND,
      .prepare = prepare)
