/* Sweeps and scaling: which metrics make a line, and which lines share a chart. */
#include <string.h>

#include "report/plot/chart.h"

#define ONE_COPY ", 1 copy"

/* A metric, placed by the values of one or two keys in its name. */
struct place {
	const struct metric *metric;
	const char *stem;                  /* its name without the keys */
	const char *x_key, *y_key, *x, *y; /* "size", "4k"; y is "" with one key */
	const char *curve; /* the same for the metrics of one line or map */
	bool mapped;       /* it is a cell of a heat map */
};

struct sweep {
	struct place first;
	struct chart chart;
	struct words lines;  /* by look */
	struct scale shades; /* of a map: the range of all configurations' figures */
};

static bool split_name(struct place *place, const char *axes)
{
	const char *comma = strchr(axes, ',');

	place->stem = place->metric->name;
	place->x_key = up_to(axes, ",");
	place->y_key = comma ? comma + 1 : "";
	place->x = take_key(&place->stem, place->x_key);
	place->y = take_key(&place->stem, place->y_key);
	/* These grids read better as maps than as lines. */
	place->mapped = !strcmp(axes, "from,to") || !strcmp(axes, "size,reclen");
	place->curve = kept("%s %s", place->stem, place->mapped ? "" : place->y);
	return *place->x && (!comma || *place->y);
}

static bool locate(struct place *place, bool scaling)
{
	const struct metric *metric = place->metric;

	if (metric->role == ROLE_BESIDE || metric->role == ROLE_CONTROL)
		return false;
	if (scaling || metric->described)
		return split_name(place, scaling ? "copies" : metric->axes);
	/* A plain table names no axes. */
	return split_name(place, "from,to") || split_name(place, "size,reclen") ||
	       split_name(place, "size");
}

/* What the metrics of one stem have in common, in words if possible. */
static const char *family_name(const struct place *place)
{
	const char *label = place->metric->label, *one = strstr(label, ONE_COPY);

	if (strcmp(place->x_key, "copies") != 0)
		return *place->metric->title ? place->metric->title : place->stem;
	return one ? kept("%.*s%s", (int)(one - label), label, one + strlen(ONE_COPY))
	           : place->stem;
}

/* The config is NULL if there is only one. */
static struct chart chart_for(const struct place *place, const char *config)
{
	const char *title =
	    strcmp(place->x_key, "copies") ? place->metric->section : "Scaling";

	if (config || *place->y)
		title = kept("%s: %s", title, family_name(place));
	if (config && place->mapped)
		title = kept("%s, in %s", title, config);
	else if (config && *place->y)
		title = kept("%s, %s=%s", title, place->y_key, place->y);
	return chart_of(kept("%s, by %s", title, place->x_key), place->metric->unit,
	                place->metric->better);
}

/* The same for all that may share a chart. A plain table has probes for sections. */
static const char *kin_of(const struct place *place, const char *config)
{
	const char *stem = place->stem, *stat = strstr(stem, "/stat=");

	if (config)
		return kept("%s %s", place->curve, place->mapped ? config : "");
	if (*place->y)
		return stem;
	return kept("%s %s", place->metric->described ? "" : up_to(stem, "/"),
	            stat ? stat : "");
}

/* The first chart of its kin that has this line, or room for it. */
static struct sweep *sweep_for(struct dictionary *all, const struct place *place,
                               const char *config, const char *line)
{
	const struct metric *metric = place->metric;
	const char *name =
	    kept("%s|%s %d %s,%s %s", metric->section, metric->unit, (int)metric->better,
	         place->x_key, place->y_key, kin_of(place, config));

	for (;; name = kept("%s+", name)) {
		struct sweep *sweep = dictionary_data(all, name, sizeof *sweep);

		if (!sweep->first.metric)
			*sweep = (struct sweep){*place, chart_for(place, config),
			                        .shades = EMPTY_SCALE};
		if (sweep->lines.count < LOOKS || has_word(&sweep->lines, line))
			return sweep;
	}
}

/* Each configuration has a line. With only one, each stem or value of y has. */
static void add_place(struct dictionary *all, const struct place *place,
                      const struct estimate figures[LOOKS], unsigned side)
{
	const char *config =
	    page.config_count > 1 ? page.results->configs[page.configs[side]].name : NULL;
	const char *line = config ? "" : place->curve;
	struct sweep *sweep = sweep_for(all, place, config, line);
	struct item item = {place->x, figures[side], side, .series = config};

	add_once(&sweep->lines, line);
	if (place->mapped) {
		item.series = place->y;
		item.tooltip = place->metric->name;
		for (unsigned i = 0; i < page.config_count; i++)
			if (figures[i].kind != NO_VALUE)
				scale_include(&sweep->shades, figures[i].figure);
	} else if (!config) {
		item.series = *place->y ? kept("%s=%s", place->y_key, place->y)
		                        : family_name(place);
		item.look = (unsigned)word_index(&sweep->lines, line);
	}
	sweep->chart.key = place->x_key;
	add_item(&sweep->chart, item);
	if (place->mapped)
		sweep->chart.values = sweep->shades;
}

static bool mark_cache(struct chart *chart, const char *name, double bytes, bool found)
{
	const struct unit unit = unit_for("bytes", bytes);
	/* The first word is enough: "L2 cache" is "L2". */
	const char *text =
	    kept("%s %.4g %s", up_to(name, " "), bytes / unit.size, unit.name);

	if (bytes < chart->across.low || bytes > chart->across.high)
		return false;
	put_flag(chart, scale_place(&chart->across, bytes), found,
	         found ? "found" : "reported", text);
	return true;
}

/* The sizes at which a curve should step, in the first configuration. */
static bool mark_caches(struct chart *chart, const struct metric *swept)
{
	const struct results *results = page.results;
	const char *reported = config_env(results, 0, "caches");
	const struct words caches = split_words(reported ? reported : "", " ");
	bool any = false;
	uint64_t bytes;

	/* Where a latency in its section ends is a further figure of that latency. */
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *size = &results->metrics[results->order[i]];

		if (size->owner != NOT_FOUND && !strcmp(size->unit, "bytes") &&
		    !strcmp(swept->unit, "ns") && !strcmp(size->section, swept->section))
			any |= mark_cache(chart, results->metrics[size->owner].label,
			                  estimate_on(results->order[i], 0).figure, true);
	}
	/* The label of a size that was chosen to suit a level names that level. */
	if (!any && !strstr(swept->label, "(L") && !strstr(swept->label, "(RAM)"))
		return false;
	for (size_t i = 0; i < caches.count; i++)
		any |= parse_size(caches.at[i], 1, &bytes) &&
		       mark_cache(chart, kept("L%zu", i + 1), (double)bytes, false);
	return any;
}

static void draw_sweep(struct sweep *sweep)
{
	struct chart *chart = &sweep->chart;

	if (sweep->first.mapped) {
		draw_map(chart, sweep->first.y_key);
		return;
	}
	if (!begin_dots(chart, NARROW))
		return;
	const bool marked = !strcmp(chart->key, "size") &&
	                    is_logarithmic(&chart->across) &&
	                    mark_caches(chart, sweep->first.metric);

	end_dots(chart);
	if (marked)
		put_paragraph(
		    "faint", "Dashed caches were found by measuring, and dotted ones are "
		             "reported by the system, both in the first configuration.");
}

void plot_sweeps(bool scaling)
{
	const struct results *results = page.results;
	struct place *places = lasting(results->order_count, sizeof *places);
	struct dictionary curves = {0}; /* the words under each are its stops */
	struct dictionary all = {0};    /* its data are sweeps */

	for (uint32_t i = 0; i < results->order_count; i++) {
		struct place place = {.metric = &results->metrics[results->order[i]]};

		if (!locate(&place, scaling))
			continue;
		places[i] = place;
		add_word(words_under(&curves, place.curve), place.x);
	}
	for (uint32_t i = 0; i < results->order_count; i++) {
		struct estimate figures[LOOKS] = {0};

		if (!places[i].curve || words_under(&curves, places[i].curve)->count < 2)
			continue;
		for (unsigned side = 0; side < page.config_count; side++)
			figures[side] = estimate_on(results->order[i], side);
		for (unsigned side = 0; side < page.config_count; side++)
			if (figures[side].kind != NO_VALUE)
				add_place(&all, &places[i], figures, side);
	}
	page.heading = scaling ? "Scaling" : "Sweeps";
	for (uint32_t i = 0; i < all.count; i++)
		draw_sweep(all.data[i]);
	dictionary_free(&curves);
	dictionary_free(&all);
}
