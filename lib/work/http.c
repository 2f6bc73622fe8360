#include "work/http.h"

#include <poll.h>

#include "work/files.h"

enum { REQUEST_MS = 5000, REPLY_MS = 60000 };
enum { MAX_REQUEST = 4096, CHUNK = 32768 };

#define HEAD(status) "HTTP/1.0 " status "\r\nContent-Length: "

static const char *root; /* absolute, since a server leaves its directory */

static void serve_from(const char *directory)
{
	root = realpath(directory, NULL);
	if (!root || close(open(root, O_RDONLY | O_DIRECTORY)))
		fail("cannot serve %s: it is no directory that we may read", directory);
}

void http_serve_users_files(void)
{
	const char *directory = getenv("DOCROOT");

	serve_from(directory && *directory ? directory : ".");
}

void http_serve_own_page(void)
{
	make_file(HTTP_PAGE, HTTP_PAGE_SIZE);
	serve_from(probe_scratch());
}

void http_prepare(void)
{
	if (network_options.serve)
		http_serve_users_files();
	network_prepare(&http_service);
}

/* The server */

/* Reads up to the empty line. Returns NULL, or the status with which to refuse. */
static const char *read_request(int fd, char request[MAX_REQUEST + 1])
{
	const uint64_t deadline = now_ns() / MS + REQUEST_MS;

	for (size_t size = 0; size < MAX_REQUEST;) {
		const int left = (int)(deadline - now_ns() / MS);

		if (left <= 0 ||
		    poll(&(struct pollfd){fd, .events = POLLIN}, 1, left) != 1)
			return "408 Request Timeout";

		const ssize_t got = read(fd, request + size, MAX_REQUEST - size);

		if (got <= 0)
			return "400 Bad Request";
		request[size += (size_t)got] = '\0';
		if (strstr(request, "\n\r\n") || strstr(request, "\n\n"))
			return starts_with(request, "GET ") ? NULL
			                                    : "501 Not Implemented";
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

/* The head goes out with the first of the file. */
static void respond(struct channel client, const char *status, int fd, uint64_t left)
{
	const uint64_t deadline = now_ns() / MS + REPLY_MS;
	char chunk[CHUNK];
	size_t head = (size_t)snprintf(chunk, sizeof chunk,
	                               HEAD("%s") "%" PRIu64 "\r\n\r\n", status, left);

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
	char request[MAX_REQUEST + 1], *path = request + strlen("GET ");
	const char *refusal = read_request(client.in, request);
	struct stat status;
	int fd = -1;

	if (!refusal) {
		path[strcspn(path, " \r\n")] = '\0';
		fd = open_below_root(strcmp(path, "/") ? path : (char[]){HTTP_PAGE});
	}
	if (fd != -1 && !fstat(fd, &status) && S_ISREG(status.st_mode))
		respond(client, "200 OK", fd, (uint64_t)status.st_size);
	else
		respond(client, refusal ? refusal : "404 Not Found", -1, 0);
	if (fd != -1)
		close(fd);
}

const struct service http_service = {"lat_http", 27307, .serve = serve};

/* The client */

void http_ask(int fd, const char *name)
{
	char request[2 * MAX_REQUEST];
	const size_t size = (size_t)snprintf(
	    request, sizeof request, "GET /%s HTTP/1.0\r\n\r\n", name + (*name == '/'));

	xwrite(fd, request,
	       min_u64(size, sizeof request)); /* the server refuses that much */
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
	PROVE(starts_with(reply, HEAD("200 OK")), "%.100s: the server answered %.*s",
	      name, (int)min_u64(strcspn(reply, "\r\n"), 60), reply);

	const uint64_t promised = strtoull(reply + strlen(HEAD("200 OK")), NULL, 10);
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
