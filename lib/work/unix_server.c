#include "work/unix_server.h"

#include <poll.h>
#include <sys/stat.h>

#include "work/server.h"

#define STOP_SOCKET "stop" /* a connection to it ends the server */

static char directory[4096];

static struct address address_of(const char *name)
{
	struct address address = {.local.sun_family = AF_UNIX,
	                          .size = sizeof address.local};

	memcpy(address.local.sun_path, name, strlen(name));
	return address;
}

int unix_listen(const char *name)
{
	struct address address = address_of(name);

	return MUST_OR_SKIP(socket_listen(&address, SOCK_STREAM), "socket files");
}

int unix_connect(const char *name)
{
	const struct address address = address_of(name);
	const int fd = socket_connect(&address, SOCK_STREAM);

	if (fd == -1 && errno != ENOENT && errno != ECONNREFUSED)
		fail_errno("connect");
	return fd;
}

static void name_directory(void)
{
	const char *root = getenv("TMPDIR");

	*directory = '\0';
	if (!append(directory, sizeof directory, "%s/osgauge-unix-server-%ju",
	            root && *root == '/' ? root : "/tmp", (uintmax_t)geteuid()))
		fail("TMPDIR is too long");
}

/* Anyone could have made one of that name. */
static bool enter_directory(void)
{
	struct stat status;

	return !lstat(directory, &status) && S_ISDIR(status.st_mode) &&
	       status.st_uid == geteuid() && !(status.st_mode & 077) && !chdir(directory);
}

bool unix_server_enter(void)
{
	name_directory();

	const int fd = enter_directory() ? unix_connect(UNIX_SOCKET) : -1;

	return fd != -1 && !close(fd);
}

static void tidy(void)
{
	if (enter_directory()) {
		unlink(UNIX_SOCKET);
		unlink(STOP_SOCKET);
		rmdir(directory);
	}
}

void unix_server_start(uint64_t idle_seconds)
{
	static const struct service service = {.name = "lat_unix_connect"};
	char where[sizeof directory + sizeof UNIX_SOCKET] = "";

	if (unix_server_enter())
		fail("a server is already running in %s", directory);
	tidy(); /* after a server that was killed */
	if (mkdir(directory, 0700) && errno != EEXIST)
		fail_errno("cannot make %s", directory);
	if (!enter_directory())
		fail("%s is not a private directory of yours", directory);
	append(where, sizeof where, "%s/" UNIX_SOCKET, directory);
	server_leave(&service,
	             (struct server){unix_listen(UNIX_SOCKET), unix_listen(STOP_SOCKET),
	                             idle_seconds, tidy},
	             where);
}

void unix_server_stop(void)
{
	const int fd = unix_server_enter() ? unix_connect(STOP_SOCKET) : -1;

	if (fd == -1)
		fail("no server is running (start one with -s)");
	/* The server's exit breaks the connection. */
	if (MUST(poll(&(struct pollfd){fd, .events = POLLIN}, 1, 10000)) == 0)
		fail("the server did not stop");
}
