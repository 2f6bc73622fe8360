/* The page from top to bottom, and the file that holds it. */
#include "report/plot/plot.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "report/mail.h"
#include "report/plot/page.h"
#include "report/systems.h"

/* That of a summary, with its warnings. */
static void put_header(struct page *page)
{
	const struct results *results = page->results;
	const bool all_shown = page->config_count == results->config_count;
	struct words lines = {0};
	bool failures = false;

	capture_lines(&lines);
	print_header(results, (struct header_style){.ends_only = !all_shown});
	capture_lines(NULL);
	begin_row(page);
	for (size_t i = 0; i < lines.count; i++)
		put_paragraph(page, i ? "start" : "bold", "%s", lines.at[i]);
	if (!all_shown)
		put_paragraph(
		    page, "start",
		    "Changes and sweeps show the first configuration and the last %u.",
		    page->config_count - 1);
	for (size_t i = 0; i < results->remark_count; i++)
		failures |= results->remarks[i].kind == REMARK_FAIL;
	if (failures)
		put_paragraph(page, "bold",
		              "Some measurements failed; osgauge summary names them.");
	put_paragraph(
	    page, "faint",
	    "A marker is a median. Its line is a 95%% interval, or the range of "
	    "fewer than six rounds or runs. A hollow marker was measured on a busy or "
	    "paging machine, or is an upper bound. Point at a marker for its figures.");
}

static void put_body(struct page *page)
{
	const uint32_t configs = page->results->config_count;
	const bool is_series = has_order(&page->history);
	/* Of a long series, the trends lead, and the rest shows only its ends. */
	const bool is_long = is_series && page->history.count > LOOKS;

	for (uint32_t i = 0; i < configs; i++)
		if (!i || configs - i < (is_long ? 2 : LOOKS))
			page->configs[page->config_count++] = i;
	put_header(page);
	if (is_long)
		plot_trends(page);
	plot_changes(page, !is_series && configs > 2);
	if (is_series && !is_long && page->history.count > 2)
		plot_trends(page);
	plot_sweeps(page);
	plot_scaling(page);
	begin_row(page);
	if (page->left_out)
		put_paragraph(page, "bold",
		              "The page is full: %zu more pictures are left out.",
		              page->left_out);
	if (!page->figures)
		put_paragraph(page, "start",
		              "Nothing to draw: these results hold no sweep, and no "
		              "two configurations to compare.");
}

/* The height comes first in the file, so the body is drawn in memory. NULL if it fails.
 */
static char *draw_body(struct page *page)
{
	char *body = NULL;
	size_t size;

	page->out = open_memstream(&body, &size);
	if (!page->out)
		return NULL;
	page->history = history_of(page->results);
	put_body(page);
	history_free(&page->history);
	const bool failed = ferror(page->out);

	if (!fclose(page->out) && !failed)
		return body;
	free(body);
	return NULL;
}

static void put_document(struct page *page, const char *body, bool html)
{
	const int width = WIDE + 2 * MARGIN, height = page->bottom + MARGIN;

	if (html)
		put(page,
		    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
		    "<title>osgauge results</title></head><body>\n");
	put(page,
	    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
	    "viewBox=\"0 0 %d %d\">\n",
	    width, height, width, height);
	put_style(page);
	put(page,
	    "<rect class=\"paper\" width=\"100%%\" height=\"100%%\"/>\n%s</svg>\n%s",
	    body, html ? "</body></html>\n" : "");
}

/* Returns 0, or the cause of the failure. */
static int write_new(struct page *page, const char *body, const char *path)
{
	const char *suffix = strrchr(path, '.');

	page->out = fopen(path, "wx");
	if (!page->out)
		return errno;
	put_document(page, body, !suffix || strcasecmp(suffix, ".svg") != 0);
	int error = ferror(page->out) ? errno : 0;

	if (fclose(page->out))
		error = errno;
	if (error)
		unlink(path);
	return error;
}

bool plot_to_file(const struct results *results, struct compare_options options,
                  const char *path)
{
	struct page page = {.results = results, .options = options};
	char *body = draw_body(&page);
	sigset_t all, before;
	int error = body ? 0 : ENOMEM;

	if (body && !strcmp(path, "-")) {
		page.out = stdout;
		put_document(&page, body, true);
	} else if (body) {
		/* Neither a size limit nor Ctrl-C may leave half a file. */
		signal(SIGXFSZ, SIG_IGN);
		sigfillset(&all);
		sigprocmask(SIG_BLOCK, &all, &before);
		error = write_new(&page, body, path);
		sigprocmask(SIG_SETMASK, &before, NULL);
	}
	free(body);
	if (error)
		errno = error;
	return !error;
}
