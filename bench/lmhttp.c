/* The server for lat_http. As a probe, it times its own part in a request. */
#include "work/http.h"

OPERATION(answer)
{
	int ends[2];

	MUST_OR_SKIP(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), "AF_UNIX sockets");
	http_ask(ends[0], HTTP_PAGE);
	http_service.serve((struct channel){ends[1], ends[1]});
	xclose(ends[1]);
	PROVE(http_receive(ends[0], HTTP_PAGE, -1) == HTTP_PAGE_SIZE,
	      "the page has the wrong size");
	xclose(ends[0]);
}

static void serve(void)
{
	http_serve_users_files();
	server_start(&http_service, LOOPBACK, http_service.port, USUAL_IDLE_SECONDS);
}

static void prepare(void)
{
	if (!network_options.stop &&
	    (probe_typed("port") || probe_typed("listen") || probe_typed("idle")))
		probe_set("serve", "yes");
	http_prepare();
}

static const struct probe_param params[] = {NETWORK_PARAMS_WITH(true)};

static const struct probe_case cases[] = {
    {"answer", "HTTP GET without TCP",
     "One process asks for a 4k file over a new socket pair, serves it and reads it.",
     http_serve_own_page, answer, .flags = ON_REQUEST},
};

PROBE(
    "lmhttp",
    "With no argument, or a port, it serves lat_http in the background: the files below "
    "DOCROOT or the current directory, but none hidden or behind a symbolic link.",
    LOCAL_LATENCY, LATENCY, FILES, CASES(cases), PARAMS(params), .prepare = prepare,
    .bare = serve)
