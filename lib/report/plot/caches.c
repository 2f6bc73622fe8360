/* The sizes at which a curve should step. */
#include <string.h>

#include "report/plot/grid.h"

static bool draw_cache(struct page *page, struct chart *chart, const char *name,
                       double bytes, bool found)
{
	const struct unit unit = unit_for("bytes", bytes);
	const double x = scale_place(&chart->x, bytes);
	struct text flag = {""};

	if (bytes < chart->x.low || bytes > chart->x.high)
		return false;
	/* The first word is enough: "L2 cache" is "L2". */
	append(flag.s, sizeof flag.s, "%.*s %.4g %s", (int)strcspn(name, " "), name,
	       bytes / unit.size, unit.name);
	put_upright(page, chart, x, found ? "found" : "reported");
	put_flag(page, chart, x, found, found ? "middle" : "middle faint", flag.s);
	return true;
}

/* A size that is a further figure of a latency in this section is where it ends. */
static bool draw_found(struct page *page, struct chart *chart)
{
	const struct results *results = page->results;
	bool any = false;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->owner != NOT_FOUND && !strcmp(metric->unit, "bytes") &&
		    !strcmp(metric->section, chart->metric->section))
			any |= draw_cache(
			    page, chart, results->metrics[metric->owner].label,
			    estimate_of(results_series(results, results->order[i], 0))
			        .median,
			    true);
	}
	return any;
}

static bool draw_reported(struct page *page, struct chart *chart)
{
	const char *caches = config_env(page->results, 0, "caches");
	char word[32], name[] = "L1";
	bool any = false;
	uint64_t bytes;

	for (int length;
	     caches && name[1] <= '4' && sscanf(caches, "%31s%n", word, &length) == 1;
	     name[1]++, caches += length)
		any |= parse_size(word, 1, &bytes) &&
		       draw_cache(page, chart, name, (double)bytes, false);
	return any;
}

void end_with_caches(struct page *page, struct chart *chart)
{
	const struct metric *metric = chart->metric;
	const bool by_size =
	    !strcmp(chart->axis.key, "size") && is_logarithmic(&chart->x);
	const bool found =
	    by_size && !strcmp(metric->unit, "ns") && draw_found(page, chart);
	/* The label of a size that was chosen to suit a level names that level. */
	const bool names_level =
	    strstr(metric->label, "(L") || strstr(metric->label, "(RAM)");
	const bool reported =
	    by_size && (found || names_level) && draw_reported(page, chart);

	end_chart(page, chart);
	if (found || reported)
		put_paragraph(
		    page, "faint", "%s%s%s",
		    found ? "Dashed: sizes found by measuring. " : "",
		    reported ? "Dotted: caches that the system reports. " : "",
		    page->config_count > 1 ? "These are the first configuration's." : "");
}
