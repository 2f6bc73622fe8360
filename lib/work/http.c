#include "work/http.h"

#include <poll.h>
#include <sys/stat.h>

#include "work/files.h"

enum {
	MS = 1000000,
	MAX_REQUEST = 4096,
	REQUEST_MS = 5000,
	REPLY_MS = 60000,
	CHUNK = 32768
};

#define OK_HEAD "HTTP/1.0 200 OK\r\nContent-Length: "

static const char *root; /* absolute, since a server leaves its directory */

void http_serve_from(const char *directory)
{
	struct stat status;

	if (!directory)
		directory = getenv("DOCROOT");
	if (!directory || !*directory)
		directory = ".";
	root = realpath(directory, NULL);
	if (!root || stat(root, &status))
		fail_errno("cannot serve %s", directory);
	if (!S_ISDIR(status.st_mode))
		fail("cannot serve %s: it is not a directory", directory);
}

void http_serve_own_page(void)
{
	make_file(HTTP_PAGE, HTTP_PAGE_SIZE);
	http_serve_from(probe_scratch());
}

void http_prepare(void)
{
	if (network_options.serve)
		http_serve_from(NULL);
	network_prepare(&http_service);
}

/* The server */

/* Reads up to the empty line. Returns NULL, or the status with which to refuse. */
static const char *read_request(int fd, char request[MAX_REQUEST + 1])
{
	const uint64_t deadline = now_ns() / MS + REQUEST_MS;

	for (size_t size = 0; size < MAX_REQUEST;) {
		const uint64_t now = now_ns() / MS;

		if (now >= deadline || poll(&(struct pollfd){fd, .events = POLLIN}, 1,
		                            (int)(deadline - now)) != 1)
			return "408 Request Timeout";

		const ssize_t got = read(fd, request + size, MAX_REQUEST - size);

		if (got <= 0)
			return "400 Bad Request";
		size += (size_t)got;
		request[size] = '\0';
		if (strstr(request, "\n\r\n") || strstr(request, "\n\n"))
			return NULL;
	}
	return "431 Request Header Fields Too Large";
}

/* One name at a time, so that no link is followed. O_NONBLOCK is for a FIFO. */
static int open_below_root(char *path)
{
	int fd = open(root, O_RDONLY | O_DIRECTORY);
	char *rest = NULL;

	for (const char *name = strtok_r(path, "/", &rest); name && fd != -1;
	     name = strtok_r(NULL, "/", &rest)) {
		const int parent = fd;
		const bool hidden = name[0] == '.' && name[1]; /* ".." too */

		fd = hidden ? -1
		            : openat(parent, name,
		                     O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
		close(parent);
	}
	return fd;
}

static void refuse(struct channel client, const char *status)
{
	char reply[100] = "";

	append(reply, sizeof reply, "HTTP/1.0 %s\r\nContent-Length: 0\r\n\r\n", status);
	(void)channel_write(client, reply, strlen(reply));
}

/* The head goes out with the first of the file. */
static void send_file(struct channel client, int fd, uint64_t left)
{
	const uint64_t deadline = now_ns() / MS + REPLY_MS;
	char chunk[CHUNK];
	size_t head =
	    (size_t)snprintf(chunk, sizeof chunk, OK_HEAD "%" PRIu64 "\r\n\r\n", left);

	do {
		const size_t size = min_u64(left, sizeof chunk - head);

		if (!channel_read((struct channel){fd, fd}, chunk + head, size) ||
		    !channel_write(client, chunk, head + size))
			return;
		left -= size;
		head = 0;
	} while (left && now_ns() / MS < deadline);
}

static void serve(struct channel client)
{
	char request[MAX_REQUEST + 1], page[] = HTTP_PAGE;
	const char *refusal = read_request(client.in, request);
	struct stat status;

	if (refusal || !starts_with(request, "GET ")) {
		refuse(client, refusal ? refusal : "501 Not Implemented");
		return;
	}

	char *path = request + strlen("GET ");

	path[strcspn(path, " \r\n")] = '\0';

	const int fd = open_below_root(strcmp(path, "/") ? path : page);

	if (fd != -1 && !fstat(fd, &status) && S_ISREG(status.st_mode))
		send_file(client, fd, (uint64_t)status.st_size);
	else
		refuse(client, "404 Not Found");
	if (fd != -1)
		close(fd);
}

const struct service http_service = {"lat_http", 27307, serve, NULL};

/* The client */

void http_ask(int fd, const char *name)
{
	char request[2 * MAX_REQUEST];

	*request = '\0';
	if (!append(request, sizeof request, "GET /%s HTTP/1.0\r\n\r\n",
	            name + (*name == '/')))
		fail("a file's name is too long");
	xwrite(fd, request, strlen(request));
}

uint64_t http_receive(int fd, const char *name, int echo)
{
	static char reply[CHUNK + 1];
	char *body = NULL;
	size_t size = 0;

	while (!body) {
		const ssize_t got = MUST(read(fd, reply + size, CHUNK - size));

		PROVE(got, "%.100s: the server sent no HTTP reply", name);
		size += (size_t)got;
		reply[size] = '\0';
		body = strstr(reply, "\r\n\r\n");
	}
	PROVE(starts_with(reply, OK_HEAD), "%.100s: the server answered %.*s", name,
	      (int)min_u64(strcspn(reply, "\r\n"), 60), reply);

	const uint64_t promised = strtoull(reply + strlen(OK_HEAD), NULL, 10);
	uint64_t received = 0;

	body += strlen("\r\n\r\n");
	size -= (size_t)(body - reply);
	do {
		if (echo != -1)
			xwrite(echo, body, size);
		received += size;
		body = reply;
	} while ((size = (size_t)MUST(read(fd, reply, CHUNK))) && received <= promised);
	PROVE(received == promised, "%.100s: got %" PRIu64 " bytes of %" PRIu64, name,
	      received, promised);
	return received;
}
