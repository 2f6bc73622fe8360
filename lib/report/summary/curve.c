/* A sweep of times over sizes, drawn in ASCII with both axes logarithmic. */
#include <math.h>
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"

enum { WIDTH = 56, HEIGHT = 13, LABEL_EVERY = 3, MARGIN = 10 };
enum { FEWEST_POINTS = 8, MOST_CURVES = 9 };

struct stair {
	uint64_t size;
	double times[MOST_CURVES]; /* 0 where a configuration has none */
};

static long step_of(double value, struct interval range, int steps)
{
	return lround((steps - 1) * (log(value) - log(range.low)) /
	              (log(range.high) - log(range.low)));
}

/* Points are stars, or digits if there are several curves. */
static struct words draw(const struct stair *stairs, size_t count, uint32_t curves,
                         struct interval sizes, struct interval times)
{
	char *rows[HEIGHT], axis[WIDTH + 1] = "", labels[MAIL_WIDTH - MARGIN - 1] = "";
	struct words lines = {0};

	memset(axis, '-', WIDTH);
	for (int y = 0; y < HEIGHT; y++)
		rows[y] = kept("%*s", WIDTH, "");
	for (const struct stair *at = stairs; at < stairs + count; at++) {
		const long x = step_of((double)at->size, sizes, WIDTH),
		           gap = x - (long)strlen(labels);
		const struct short_text size = size_text(at->size);

		for (uint32_t c = 0; c < curves; c++) {
			if (at->times[c] == 0)
				continue;
			char *spot = &rows[step_of(at->times[c], times, HEIGHT)][x];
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
	struct stair *stairs = lasting(count, sizeof *stairs), *next = stairs;
	struct interval times = {INFINITY, 0};
	const char *key = "";

	for (const struct point *point = points; point < points + count; point++) {
		next->size = size_in(point->down);
		if (!starts_with(point->down, "size=") || !next->size ||
		    next->size == UINT64_MAX)
			continue;
		for (uint32_t c = 0; c < curves; c++) {
			next->times[c] =
			    estimate_of(results_series(results, point->metric, c)).figure;
			times.low = fmin(times.low,
			                 next->times[c] > 0 ? next->times[c] : INFINITY);
			times.high = fmax(times.high, next->times[c]);
		}
		next++;
	}
	/* Stretched over the whole height, mere noise would look like steps. */
	if (next - stairs < FEWEST_POINTS || times.high < 2 * times.low ||
	    next[-1].size / 2 < stairs->size ||
	    strcmp(results->metrics[points->metric].unit, "ns") != 0)
		return;
	mail_gap();
	mail_verbatim(draw(stairs, (size_t)(next - stairs), curves,
	                   (struct interval){(double)stairs->size, (double)next[-1].size},
	                   times));
	for (uint32_t c = 0; curves > 1 && c < curves; c++)
		key = kept("%s; %u is %s", key, c + 1, summary->heads[c]);
	mail_line(4, "  Medians by size, on logarithmic axes%s%s", key,
	          curves > 1 ? "; # is several" : "");
}
