/* The cost of a connection to a local socket. */
#include <sys/stat.h>

#include "work/net.h"

static uint64_t serve, stop, served, idle_seconds;

/* Each user has at most one background server, in this private directory. */
static char directory[4096];

/* In the current directory, since a socket's path must be short. */
static const struct address clients = {
    sizeof clients.local, .local = {.sun_family = AF_UNIX, .sun_path = "socket"}};
static const struct address commands = {
    sizeof commands.local, .local = {.sun_family = AF_UNIX, .sun_path = "commands"}};

/* Anyone could have made one of that name. */
static bool enter_directory(void)
{
	struct stat status;

	return !lstat(directory, &status) && S_ISDIR(status.st_mode) &&
	       status.st_uid == geteuid() && !(status.st_mode & 077) && !chdir(directory);
}

static bool server_runs(void)
{
	return enter_directory() && !close(socket_connect(&clients, SOCK_STREAM));
}

static void tidy(void)
{
	if (enter_directory()) {
		unlink(clients.local.sun_path);
		unlink(commands.local.sun_path);
		rmdir(directory);
	}
}

static const struct service service = {"lat_unix_connect", .tidy = tidy};

static int listen_on(struct address address, int type)
{
	return MUST_OR_SKIP(socket_listen(&address, type), "socket files");
}

static void set_up(void)
{
	const int scratch = xopen(probe_scratch(), O_RDONLY);

	if (served && server_runs())
		return;
	MUST(fchdir(scratch));
	server_start_peer(&service, listen_on(clients, SOCK_STREAM), SOCK_STREAM);
}

OPERATION(connect_once)
{
	const int fd = MUST(socket_connect(&clients, SOCK_STREAM));

	PROVE(!MUST(read(fd, &(char){0}, 1)), "the server sent data instead of closing");
	xclose(fd);
}

static void prepare(void)
{
	const char *root = getenv("TMPDIR");

	PROVE(append(directory, sizeof directory, "%s/osgauge-unix-server-%ju",
	             root && *root == '/' ? root : "/tmp", (uintmax_t)geteuid()),
	      "TMPDIR is too long");
	if (serve ? stop : probe_typed("idle"))
		bad_usage("-S cannot be used with -s, nor --idle without it");
	if (serve) {
		PROVE(!server_runs(), "a server is already running in %s", directory);
		tidy(); /* after a server that was killed */
		if (mkdir(directory, 0700) || !enter_directory())
			fail_errno("cannot make the private directory %s", directory);
		server_leave(&service, listen_on(clients, SOCK_STREAM),
		             listen_on(commands, SOCK_DGRAM), directory, idle_seconds);
		exit(0);
	}
	if (stop) {
		PROVE(server_runs(), "no server is running (start one with -s)");
		server_command(&service, &commands, "stop");
		PROVE(!server_runs(), "the server did not stop");
		exit(0);
	}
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
