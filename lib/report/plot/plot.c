/* The page from top to bottom, and the file that holds it. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "report/commands.h"
#include "report/header.h"
#include "report/plot/chart.h"

/* The colours are Okabe and Ito's and a violet, toned to suit light and dark paper. */
static const char style[] =
    "body{margin:0}body>svg{display:block;margin:auto;max-width:100%;height:auto}\n"
    "text{font:12px ui-monospace,'DejaVu Sans Mono',Menlo,Consolas,monospace}\n"
    ".heading{font-size:18px}.bold{font-weight:bold}.faint{opacity:.7}\n"
    ".middle{text-anchor:middle}.end{text-anchor:end}\n"
    "path,circle{fill:none;stroke:currentColor}.solid,.cell{fill:currentColor}\n"
    ".line,.level,.spread,.step{stroke-width:1.6}.bar{stroke-width:12;opacity:.4}\n"
    ".found,.step{stroke-dasharray:6 4}.reported{stroke-dasharray:1 3}\n"
    ".band{fill:#888;stroke:none}.grid,.frame{stroke:#888}\n"
    ".grid,.band{opacity:.2;pointer-events:none}.cell{stroke:none}\n"
    ".c0{color:#2482c6}.c1{color:#df6812}.c2{color:#0aa57b}.c3{color:#cc79a7}\n"
    ".c4{color:#cf9c00}.c5{color:#56b4e9}.c6{color:#7d858e}.c7{color:#9467d0}\n"
    "svg{color:#1b1f23}text{fill:#1b1f23}.level{stroke:#1b1f23}\n"
    ".paper,.hollow{fill:#fff}\n"
    "@media(prefers-color-scheme:dark){body{background:#15181c}svg{color:#e6e8eb}\n"
    "text{fill:#e6e8eb}.level{stroke:#e6e8eb}.paper,.hollow{fill:#15181c}}\n";

/* That of a summary, with its warnings. */
static void put_header(void)
{
	const struct results *results = page.results;
	const bool all_shown = page.config_count == results->config_count;
	struct words lines = {0};
	bool failures = false;

	captured_lines = &lines;
	print_header(results, (struct header_style){.ends_only = !all_shown});
	captured_lines = NULL;
	begin_row();
	for (size_t i = 0; i < lines.count; i++)
		put_paragraph(i ? "start" : "bold", "%s", lines.at[i]);
	if (!all_shown)
		put_paragraph("start",
		              "Changes and sweeps show the first configuration and "
		              "the last %u.",
		              page.config_count - 1);
	for (size_t i = 0; i < results->remark_count; i++)
		failures |= results->remarks[i].kind == REMARK_FAIL;
	if (failures)
		put_paragraph("bold",
		              "Some measurements failed; osgauge summary names them.");
	put_paragraph(
	    "faint",
	    "A marker is a figure. Its line is a 95%% interval, or the range of "
	    "fewer than six rounds or runs. A hollow marker was measured on a busy or "
	    "paging machine, or is an upper bound. Point at a marker for its figures.");
}

static void put_body(void)
{
	const uint32_t configs = page.results->config_count;
	const bool is_series = has_order(&page.history);
	/* Of a long series, the trends lead, and the rest shows only its ends. */
	const bool is_long = is_series && page.history.count > LOOKS;

	for (uint32_t i = 0; i < configs; i++)
		if (!i || configs - i < (is_long ? 2 : LOOKS))
			page.configs[page.config_count++] = i;
	put_header();
	if (is_long)
		plot_trends();
	plot_changes(!is_series && configs > 2);
	if (is_series && !is_long && page.history.count > 2)
		plot_trends();
	plot_sweeps(false);
	plot_sweeps(true);
	begin_row();
	if (page.left_out)
		put_paragraph("bold", "The page is full: %zu more pictures are left out.",
		              page.left_out);
	if (!page.figures)
		put_paragraph("start",
		              "Nothing to draw: these results hold no sweep, and no "
		              "two configurations to compare.");
}

static void put_document(const char *body, bool html)
{
	const int width = WIDE + 2 * MARGIN, height = page.y + MARGIN;

	if (html)
		put("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
		    "<title>osgauge results</title></head><body>\n");
	put("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
	    "viewBox=\"0 0 %d %d\">\n<style>\n%s</style>",
	    width, height, width, height, style);
	put("<rect class=\"paper\" width=\"100%%\" height=\"100%%\"/>\n%s</svg>\n%s",
	    body, html ? "</body></html>\n" : "");
}

/* Returns 0, or the cause of the failure. Not even Ctrl-C may leave half a file. */
static int write_new(const char *body, const char *path)
{
	const char *suffix = strrchr(path, '.');
	sigset_t all, before;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	page.out = fopen(path, "wx");
	int error = page.out ? 0 : errno;

	if (page.out) {
		put_document(body, !suffix || strcasecmp(suffix, ".svg") != 0);
		error = ferror(page.out) ? errno : 0;
		if (fclose(page.out))
			error = errno;
		if (error)
			unlink(path);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	return error;
}

int plot_to_file(const struct results *results, struct compare_options options,
                 const char *path)
{
	char *body = NULL;
	size_t size;

	/* The height comes first in the file, so the body is drawn in memory. */
	page = (struct page){results, options, history_of(results),
	                     .out = or_die(open_memstream(&body, &size))};
	put_body();
	if (ferror(page.out) || fclose(page.out))
		return ENOMEM;
	keep(body);
	if (strcmp(path, "-") != 0)
		return write_new(body, path);
	page.out = stdout;
	put_document(body, true);
	return 0;
}
