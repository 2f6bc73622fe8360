/* A sweep of times over sizes, drawn in ASCII with both axes logarithmic. */
#include <math.h>
#include <string.h>

#include "report/mail.h"
#include "report/markdown.h"
#include "report/summary/parts.h"
#include "report/systems.h"
#include "results/units.h"

enum { WIDTH = 56, HEIGHT = 13, LABEL_EVERY = 3, MARGIN = 10, MOST_CURVES = 9 };

struct picture {
	char lines[HEIGHT][WIDTH + 1]; /* from the bottom up */
	double least, most, first_size, last_size;
};

static long step_of(double value, double low, double high, int steps)
{
	return lround((steps - 1) * (log(value) - log(low)) / (log(high) - log(low)));
}

static long column_of(const struct picture *picture, uint64_t size)
{
	return step_of((double)size, picture->first_size, picture->last_size, WIDTH);
}

static double median_of(const struct results *results, uint32_t metric, uint32_t config)
{
	return estimate_of(results_series(results, metric, config)).figure;
}

/* Points are digits if there are several curves; dots join those of a lone one. */
static void draw_curve(struct picture *picture, const struct results *results,
                       const struct curve_point *curve, size_t count, uint32_t config)
{
	const bool alone = results->config_count == 1;
	const char sign = "*123456789"[alone ? 0 : config + 1];
	long last_x = 0, last_y = -1;

	for (size_t i = 0; i < count; i++) {
		const double median = median_of(results, curve[i].metric, config);

		if (median == 0)
			continue;
		const long x = column_of(picture, curve[i].size);
		const long y = step_of(median, picture->least, picture->most, HEIGHT);
		char *spot = &picture->lines[y][x];

		for (long at = last_x + 1; alone && last_y >= 0 && at < x; at++)
			picture->lines[last_y +
			               lround((double)((y - last_y) * (at - last_x)) /
			                      (double)(x - last_x))][at] = '.';
		*spot = (char)(*spot == ' ' || *spot == sign ? sign : '#');
		last_x = x;
		last_y = y;
	}
}

static void print_sizes(const struct picture *picture, const struct curve_point *curve,
                        size_t count)
{
	char axis[WIDTH + 1] = "", labels[MAIL_WIDTH - MARGIN - 1] = "";

	memset(axis, '-', WIDTH);
	for (size_t i = 0; i < count; i++) {
		const long x = column_of(picture, curve[i].size);
		const long gap = x - (long)strlen(labels);
		const struct short_text size = size_text(curve[i].size);

		if ((i && gap < 2) || (size_t)x + strlen(size.s) >= sizeof labels)
			continue;
		axis[x] = '+';
		append(labels, sizeof labels, "%*s%s", (int)gap, "", size.s);
	}
	mail_line(0, "%*s +%s", MARGIN, "", axis);
	mail_line(0, "%*s  %s", MARGIN, "", labels);
}

static void print_curve_key(const struct summary *summary, uint32_t curves)
{
	char key[MOST_CURVES * 40] = "";

	for (uint32_t c = 0; curves > 1 && c < curves; c++)
		append(key, sizeof key, "; %u is %s", c + 1,
		       config_head(summary->results, c, summary->numbered));
	mail_line(4, "  Medians by size, on logarithmic axes%s%s", key,
	          curves > 1 ? "; # is several" : "");
}

void print_curve(const struct summary *summary, const struct curve_point *curve,
                 size_t count)
{
	const struct results *results = summary->results;
	const uint32_t curves = (uint32_t)min_u64(results->config_count, MOST_CURVES);
	struct picture picture = {.least = INFINITY,
	                          .first_size = (double)curve->size,
	                          .last_size = (double)curve[count - 1].size};

	for (uint32_t c = 0; c < curves; c++)
		for (size_t i = 0; i < count; i++) {
			const double median = median_of(results, curve[i].metric, c);

			picture.least =
			    fmin(picture.least, median > 0 ? median : INFINITY);
			picture.most = fmax(picture.most, median);
		}
	/* Stretched over the whole height, mere noise would look like steps. */
	if (picture.most < 2 * picture.least ||
	    picture.last_size < 2 * picture.first_size)
		return;
	for (size_t y = 0; y < HEIGHT; y++)
		memset(picture.lines[y], ' ', WIDTH);
	for (uint32_t c = 0; c < curves; c++)
		draw_curve(&picture, results, curve, count, c);
	mail_gap();
	markdown_fence();
	for (int y = HEIGHT - 1; y >= 0; y--) {
		const double share = y / (HEIGHT - 1.0);
		const double time =
		    pow(picture.least, 1 - share) * pow(picture.most, share);
		const struct unit unit = unit_for("ns", time);
		char label[MARGIN + 1] = "";

		if (y % LABEL_EVERY == 0)
			append(label, sizeof label, "%s %s",
			       number_text(time / unit.size).s, unit.name);
		mail_line(0, "%*s |%s", MARGIN, label, picture.lines[y]);
	}
	print_sizes(&picture, curve, count);
	markdown_fence();
	print_curve_key(summary, curves);
}
