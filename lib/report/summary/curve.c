/* A sweep of times over sizes, drawn in ASCII with both axes logarithmic. */
#include <math.h>
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"

enum { WIDTH = 56, HEIGHT = 13, LABEL_EVERY = 3, MARGIN = 10 };
enum { FEWEST_POINTS = 8, MOST_CURVES = 9 };

/* 0 where a configuration has none. */
static double time_at(const struct results *results, const struct point *point,
                      uint32_t config)
{
	return estimate_of(results_series(results, point->metric, config)).figure;
}

static long step_of(double value, struct interval range, int steps)
{
	return lround((steps - 1) * (log(value) - log(range.low)) /
	              (log(range.high) - log(range.low)));
}

/* Points are stars, or digits if there are several curves. */
static struct words draw(const struct results *results, const struct point *first,
                         const struct point *last, uint32_t curves, struct interval times)
{
	char *rows[HEIGHT], axis[WIDTH + 1] = "", labels[MAIL_WIDTH - MARGIN - 1] = "";
	const struct interval sizes = {(double)size_in(first->down),
	                               (double)size_in(last->down)};
	struct words lines = {0};

	memset(axis, '-', WIDTH);
	for (int y = 0; y < HEIGHT; y++)
		rows[y] = kept("%*s", WIDTH, "");
	for (const struct point *at = first; at <= last; at++) {
		const long x = step_of((double)size_in(at->down), sizes, WIDTH),
		           gap = x - (long)strlen(labels);
		const struct short_text size = size_text(size_in(at->down));

		for (uint32_t c = 0; c < curves; c++) {
			if (time_at(results, at, c) == 0)
				continue;
			char *spot =
			    &rows[step_of(time_at(results, at, c), times, HEIGHT)][x];
			const char sign = "*123456789"[curves > 1 ? c + 1 : 0];

			*spot = (char)(*spot == ' ' || *spot == sign ? sign : '#');
		}
		if ((*labels && gap < 2) || (size_t)x + strlen(size.s) >= sizeof labels)
			continue;
		axis[x] = '+';
		append(labels, sizeof labels, "%*s%s", (int)gap, "", size.s);
	}
	for (int y = HEIGHT; y--;) {
		const double share = y / (HEIGHT - 1.0),
		             time = pow(times.low, 1 - share) * pow(times.high, share);
		const struct unit unit = unit_for("ns", time);
		const char *label =
		    kept("%s %s", number_text(time / unit.size), unit.name);

		add_text(&lines, "%*s |%s", MARGIN, y % LABEL_EVERY ? "" : label,
		         rows[y]);
	}
	add_text(&lines, "%*s +%s", MARGIN, "", axis);
	add_text(&lines, "%*s  %s", MARGIN, "", labels);
	return lines;
}

void print_curve(const struct summary *summary, const struct point *points, size_t count)
{
	const struct results *results = summary->results;
	const uint32_t curves = (uint32_t)min_u64(results->config_count, MOST_CURVES);
	const struct point *first = points + !size_in(points->down),
	                   *last = points + count - 1;
	struct interval times = {INFINITY, 0};
	const char *key = "";

	if (last - first + 1 < FEWEST_POINTS || !starts_with(first->down, "size=") ||
	    !size_in(first->down) || size_in(last->down) == UINT64_MAX ||
	    size_in(last->down) / 2 < size_in(first->down) ||
	    strcmp(results->metrics[first->metric].unit, "ns") != 0)
		return;
	for (uint32_t c = 0; c < curves; c++) {
		for (const struct point *at = first; at <= last; at++) {
			times.low = fmin(times.low, time_at(results, at, c) > 0
			                                ? time_at(results, at, c)
			                                : INFINITY);
			times.high = fmax(times.high, time_at(results, at, c));
		}
		key = kept("%s; %u is %s", key, c + 1, summary->heads[c]);
	}
	/* Stretched over the whole height, mere noise would look like steps. */
	if (times.high < 2 * times.low)
		return;
	mail_gap();
	mail_verbatim(draw(results, first, last, curves, times));
	mail_line(4, "  Medians by size, on logarithmic axes%s",
	          curves > 1 ? kept("%s; # is several", key) : "");
}
