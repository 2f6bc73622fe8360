/* The cost of a connection to a local socket. */
#include <sys/socket.h>

#include "work/unix_server.h"

static uint64_t serve, stop, served, idle_seconds;
static int listener;

REPEAT(accept_and_close, xclose(MUST(accept(listener, NULL, NULL))))

static void set_up(void)
{
	const int scratch = xopen(probe_scratch(), O_RDONLY);

	if (served && unix_server_enter())
		return;
	MUST(fchdir(scratch));
	listener = unix_listen(UNIX_SOCKET);
	probe_rival(accept_and_close);
}

OPERATION(connect_once)
{
	const int fd = unix_connect(UNIX_SOCKET);

	PROVE(fd != -1 && !MUST(read(fd, &(char){0}, 1)),
	      "the server has gone, or did not just close");
	xclose(fd);
}

static void prepare(void)
{
	if (serve && stop)
		bad_usage("-s and -S cannot be used together");
	if (probe_typed("idle") && !serve)
		bad_usage("--idle needs -s");
	if (serve)
		unix_server_start(idle_seconds);
	if (stop)
		unix_server_stop();
	if (serve || stop)
		exit(0);
	if (served && !probe_typed("cpus"))
		probe_set("cpus", "any"); /* that server is not ours to place */
}

static const struct probe_param params[] = {
    {"serve", "start a server in the background", PARAM_SWITCH, &serve, .flag = 's',
     .unnamed = true},
    {"stop", "stop that server", PARAM_SWITCH, &stop, .flag = 'S', .unnamed = true},
    {"served", "use that server if it runs, as --lmbench does", PARAM_SWITCH, &served,
     .unnamed = true},
    {"idle", "with -s: end after this many seconds without a client", PARAM_COUNT,
     &idle_seconds, "600", .min = 1, .unnamed = true},
};

static const struct probe_case cases[] = {
    {"connect", "AF_UNIX connect",
     "socket, connect, the server's accept and close, and our close.", set_up,
     connect_once, .detail = "cpus=same", .full = "cpus=core,any",
     .guards = "new locks on connect and accept"},
};

PROBE("lat_unix_connect", "The cost of connecting to an AF_UNIX socket.", LOCAL_LATENCY,
      LATENCY, PAIR | FILES, CASES(cases), PARAMS(params), .prepare = prepare)
