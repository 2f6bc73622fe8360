/* The sizes at which a curve should step. */
#include <string.h>

#include "report/plot/chart.h"

static void add_level(struct chart *chart, const char *name, double bytes, bool found)
{
	const struct unit unit = unit_for("bytes", bytes);

	if (chart->level_count == MAX_LEVELS)
		return;
	struct level *level = &chart->levels[chart->level_count++];

	*level = (struct level){.bytes = bytes, .found = found};
	/* The first word is enough: "L2 cache" is "L2". */
	append(level->name, sizeof level->name, "%.*s %.4g %s",
	       (int)min_u64(strcspn(name, " "), 12), name, bytes / unit.size, unit.name);
}

/* A size that is a further figure of a latency in this section is where it ends. */
static void add_found(const struct page *page, struct chart *chart)
{
	const struct results *results = page->results;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->owner == NOT_FOUND || strcmp(metric->unit, "bytes") != 0 ||
		    strcmp(metric->section, chart->metric->section) != 0)
			continue;
		const struct series series =
		    results_series(results, results->order[i], 0);

		if (series.count)
			add_level(chart, results->metrics[metric->owner].label,
			          estimate_of(series).median, true);
	}
}

static void add_reported(struct chart *chart, const char *caches)
{
	char word[32], name[] = "L1";
	uint64_t bytes;
	int length;

	for (; name[1] <= '4' && sscanf(caches, "%31s%n", word, &length) == 1;
	     name[1]++) {
		if (parse_size(word, 1, &bytes) && bytes)
			add_level(chart, name, (double)bytes, false);
		caches += length;
	}
}

void add_levels(const struct page *page, struct chart *chart)
{
	const char *caches = config_env(page->results, 0, "caches");
	const char *label = chart->metric->label;

	if (strcmp(chart->key, "size") != 0 || page->bytes > FULL_PAGE)
		return;
	if (!strcmp(chart->metric->unit, "ns"))
		add_found(page, chart);
	const size_t found = chart->level_count;

	/* The label of a size that was chosen to suit a level names that level. */
	if (caches && (found || strstr(label, "(L") || strstr(label, "(RAM)")))
		add_reported(chart, caches);
	if (found)
		append(chart->footnote, sizeof chart->footnote,
		       "Dashed: sizes found by measuring. ");
	if (chart->level_count > found)
		append(chart->footnote, sizeof chart->footnote,
		       "Dotted: caches that the system reports. ");
	if (chart->level_count && page->config_count > 1)
		append(chart->footnote, sizeof chart->footnote,
		       "The sizes are those of %.80s.", page->results->configs->name);
}
