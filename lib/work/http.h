/* HTTP/1.0, as far as GET: the server of lmhttp and lat_http, and their client. */
#ifndef WORK_HTTP_H
#define WORK_HTTP_H

#include "work/net.h"

enum { HTTP_PAGE_SIZE = 4096 };
#define HTTP_PAGE "index.html"

/* Serves the regular files below one directory, but none hidden or behind a link. */
extern const struct service http_service;

/* That directory is DOCROOT or else the current one; or the scratch one, with a page. */
void http_serve_users_files(void);
void http_serve_own_page(void);

void http_prepare(void); /* network_prepare, for this service */

/* Each fails unless all goes well. The second copies the body to echo, unless that is
 * -1, and returns its size. */
void http_ask(int fd, const char *name);
uint64_t http_receive(int fd, const char *name, int echo);

#endif
