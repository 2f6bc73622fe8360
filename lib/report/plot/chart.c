#include "report/plot/chart.h"

#include <math.h>
#include <string.h>

#include "report/plot/scale.h"
#include "report/trend/steps.h"

enum { WIDTH = 560, LEFT = 56, RIGHT_MARGIN = 12, PLOT_HEIGHT = 230, CHAR_WIDTH = 7 };
enum { FEW_STOPS = 10, MANY_STOPS = 50, STOP_CHARS = 16 };

struct frame {
	struct scale x, y; /* x holds nothing if the stops are evenly spaced */
	struct unit unit;
	double places[MAX_STOPS];
	double widest; /* of the stops' names */
	bool slanted;
};

static double label_width(const char *text)
{
	return CHAR_WIDTH * (double)min_u64(strlen(text), STOP_CHARS);
}

/* Words, and numbers that include 0, cannot go on a logarithmic axis. */
static void place_stops(const struct chart *chart, struct frame *frame)
{
	const double gap = (frame->x.end - LEFT) / (double)chart->stop_count;
	uint64_t numbers[MAX_STOPS];
	bool numeric = chart->key;

	for (size_t i = 0; numeric && i < chart->stop_count; i++)
		numeric = parse_size(chart->stops[i], 1, &numbers[i]) && numbers[i];
	for (size_t i = 0; numeric && i < chart->stop_count; i++)
		scale_include(&frame->x, (double)numbers[i]);
	if (numeric)
		scale_widen(&frame->x, 1.1);
	for (size_t i = 0; i < chart->stop_count; i++) {
		frame->places[i] = numeric ? scale_place(&frame->x, (double)numbers[i])
		                           : LEFT + gap * ((double)i + 0.5);
		frame->widest = fmax(frame->widest, label_width(chart->stops[i]));
	}
	frame->slanted = !chart->key && frame->widest > gap;
}

static void fit_values(const struct chart *chart, struct frame *frame)
{
	for (size_t line = 0; line < chart->line_count; line++)
		for (size_t i = 0; i < chart->stop_count; i++) {
			const struct estimate *dot = &chart->lines[line].dots[i];

			if (dot->kind != NO_VALUE)
				scale_include(&frame->y, dot->median);
			if (dot->kind == RANGE || dot->kind == INTERVAL) {
				scale_include(&frame->y, dot->bounds.low);
				scale_include(&frame->y, dot->bounds.high);
			}
		}
	/* A narrower scale would make a cliff of noise. */
	scale_widen(&frame->y, 1.5);
	frame->unit = unit_for(chart->metric->unit, sqrt(frame->y.low * frame->y.high));
}

static void draw_y_axis(struct page *page, const struct frame *frame)
{
	const struct scale shown = {frame->y.start, frame->y.end,
	                            frame->y.low / frame->unit.size,
	                            frame->y.high / frame->unit.size};
	double ticks[MAX_TICKS];
	const size_t count = scale_ticks(&shown, ticks);

	for (size_t i = 0; i < count; i++) {
		const double y = scale_place(&shown, ticks[i]);

		put(page,
		    "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
		    "<text x=\"%d\" y=\"%.1f\" class=\"end faint\">%.5g</text>\n",
		    LEFT, y, (int)frame->x.end, LEFT - 6, y + 4, ticks[i]);
	}
	put(page, "<text transform=\"translate(11 %.1f) rotate(-90)\" class=\"middle\">",
	    (shown.start + shown.end) / 2);
	put_text(page, frame->unit.name, 20);
	put(page, " (log scale)</text>\n");
}

/* Returns where its label ends. A label that would overlap the last is left out. */
static double draw_tick(struct page *page, const struct frame *frame, double x,
                        const char *text, double taken)
{
	const double half = frame->slanted ? 12 : label_width(text) / 2;

	if (x - half < taken)
		return taken;
	put(page, "<path class=\"frame\" d=\"M%.1f %.1fv4\"/>", x, frame->y.start);
	put(page, "<text transform=\"translate(%.1f %.1f)%s faint\">", x,
	    frame->y.start + 16,
	    frame->slanted ? " rotate(-45)\" class=\"end" : "\" class=\"middle");
	put_text(page, text, STOP_CHARS);
	put(page, "</text>\n");
	return x + half;
}

static void draw_x_axis(struct page *page, const struct chart *chart,
                        const struct frame *frame)
{
	const bool logarithmic = frame->x.high > 0;
	const char *last = chart->stops[chart->stop_count - 1];
	double taken = 0;

	put(page, "<path class=\"frame\" d=\"M%d %.1fV%.1fH%d\"/>\n", LEFT, frame->y.end,
	    frame->y.start, (int)frame->x.end);
	if (logarithmic && chart->stop_count > FEW_STOPS && strpbrk(last, "kmg")) {
		for (uint64_t size = 1; size; size <<= 2)
			if ((double)size >= frame->x.low && (double)size <= frame->x.high)
				taken = draw_tick(page, frame,
				                  scale_place(&frame->x, (double)size),
				                  size_text(size).s, taken);
	} else {
		for (size_t i = 0; i < chart->stop_count; i++)
			taken = draw_tick(page, frame, frame->places[i], chart->stops[i],
			                  taken);
	}
	if (!chart->key)
		return;
	put(page, "<text x=\"%d\" y=\"%.1f\" class=\"middle\">",
	    (LEFT + (int)frame->x.end) / 2, frame->y.start + 34);
	put_text(page, chart->key, 40);
	put(page, "%s</text>\n", logarithmic ? " (log scale)" : "");
}

static void draw_levels(struct page *page, const struct chart *chart,
                        const struct frame *frame)
{
	double taken[2] = {0}; /* of each row of labels */

	for (size_t i = 0; i < chart->level_count; i++) {
		const struct level *level = &chart->levels[i];

		if (level->bytes < frame->x.low || level->bytes > frame->x.high)
			continue;
		const double x = scale_place(&frame->x, level->bytes);
		const double half = CHAR_WIDTH * (double)strlen(level->name) / 2;

		put(page, "<path class=\"%s\" d=\"M%.1f %.1fV%.1f\"/>",
		    level->found ? "found" : "reported", x, frame->y.end, frame->y.start);
		const double middle =
		    fmin(fmax(x, taken[level->found] + half), WIDTH - half);

		put_label(page, middle, level->found ? 29 : 14,
		          level->found ? "middle" : "middle faint", level->name, 24);
		taken[level->found] = middle + half;
	}
}

static void draw_line(struct page *page, const struct chart *chart,
                      const struct frame *frame, const struct line *line)
{
	char pen = 'M';

	put(page, "<g class=\"c%u\"><path class=\"line\" d=\"", line->look);
	for (size_t i = 0; i < chart->stop_count; i++) {
		if (line->dots[i].kind == NO_VALUE)
			continue;
		put(page, "%c%.1f %.1f", pen, frame->places[i],
		    scale_place(&frame->y, line->dots[i].median));
		pen = 'L';
	}
	put(page, "\"/>\n");
	for (size_t i = 0; i < chart->stop_count; i++) {
		const struct estimate *dot = &line->dots[i];

		if (dot->kind == NO_VALUE)
			continue;
		put(page, "<g><title>");
		put_text(page, chart->stops[i], 40);
		put(page, ": ");
		put_estimate(page, dot, chart->metric->unit);
		put(page, "</title>");
		if (dot->kind != ONE_VALUE)
			put(page,
			    "<path class=\"spread\" d=\"M%.1f %.1fh6h-3V%.1fh-3h6\"/>",
			    frame->places[i] - 3, scale_place(&frame->y, dot->bounds.low),
			    scale_place(&frame->y, dot->bounds.high));
		put_marker(page, line->look, frame->places[i],
		           scale_place(&frame->y, dot->median), dot->marks);
		put(page, "</g>\n");
	}
	put(page, "</g>\n");
}

/* Points before the first stop are placed at it. */
static double point_place(const struct chart *chart, const struct frame *frame,
                          uint32_t point)
{
	return frame->places[point > chart->first_point ? point - chart->first_point : 0];
}

static void draw_level(struct page *page, const struct frame *frame, double from,
                       double to, double value)
{
	if (from < to)
		put(page, "<path class=\"level\" d=\"M%.1f %.1fH%.1f\"/>", from,
		    scale_place(&frame->y, value), to);
}

/* Returns where its label ends. A label that would overlap the last is left out. */
static double draw_step(struct page *page, const struct chart *chart,
                        const struct frame *frame, const struct finding *step,
                        double taken)
{
	const struct change *change = &step->change;
	const double before = point_place(chart, frame, step->before),
	             at = point_place(chart, frame, step->at), x = (before + at) / 2;
	char label[80] = "";

	append(label, sizeof label, "%s %s%s", step_text(change->change).s,
	       verdict_words[change->verdict], step->gradual ? ", gradual" : "");
	const double half = CHAR_WIDTH * (double)strlen(label) / 2;
	const double middle = fmin(fmax(x, half), frame->x.end - half);

	put(page, "<g class=\"c%u\"><title>%s: ", verdict_look(change->verdict), label);
	put_text(page, values_text(page->results, change).s, NAME_CHARS);
	put(page, "</title>");
	if (step->gradual && step->at > step->before + 1) {
		put(page, "<path class=\"step\" d=\"M%.1f %.1fL%.1f %.1f\"/>", before,
		    scale_place(&frame->y, change->base.median), at,
		    scale_place(&frame->y, change->new.median));
	} else {
		put(page, "<path class=\"step\" d=\"M%.1f %.1fV%.1f\"/>", x, frame->y.end,
		    frame->y.start);
		if (step->from < step->before)
			draw_level(page, frame, point_place(chart, frame, step->from), x,
			           change->base.median);
		if (step->last > step->at)
			draw_level(page, frame, x, point_place(chart, frame, step->last),
			           change->new.median);
	}
	if (middle - half >= taken) {
		put_label(page, middle, frame->y.end - 5, "middle bold", label,
		          sizeof label);
		taken = middle + half;
	}
	put(page, "</g>\n");
	return taken;
}

static void draw_findings(struct page *page, const struct chart *chart,
                          const struct frame *frame)
{
	double taken = 0;

	for (size_t i = 0; i < chart->finding_count; i++) {
		const struct finding *finding = &chart->findings[i];

		if (finding->kind == STEP) {
			taken = draw_step(page, chart, frame, finding, taken);
			continue;
		}
		for (uint32_t point = finding->at; point <= finding->last; point++) {
			const struct estimate *dot =
			    &chart->lines->dots[point - chart->first_point];

			if (dot->kind != NO_VALUE)
				put(page,
				    "<circle class=\"spike\" cx=\"%.1f\" cy=\"%.1f\" "
				    "r=\"7\"/>\n",
				    point_place(chart, frame, point),
				    scale_place(&frame->y, dot->median));
		}
	}
}

static void draw_key(struct page *page, const struct chart *chart)
{
	struct key_entry entries[LOOKS];

	for (size_t i = 0; i < chart->line_count; i++)
		entries[i] =
		    (struct key_entry){chart->lines[i].name, chart->lines[i].look};
	put_key(page, entries, chart->line_count);
}

void draw_chart(struct page *page, const struct chart *chart)
{
	const int width =
	    !chart->key && chart->stop_count > MANY_STOPS ? PAGE_WIDTH : WIDTH;
	const int top = chart->level_count ? 34
	                : chart->key       ? 10
	                                   : 22,
	          bottom = top + PLOT_HEIGHT;
	struct frame frame = {.x = {.start = LEFT, .end = width - RIGHT_MARGIN},
	                      .y = {.start = bottom, .end = top}};

	place_stops(chart, &frame);
	fit_values(chart, &frame);
	if (!begin_figure(page, chart->title, chart->metric->better, width,
	                  bottom + (frame.slanted ? 24 + (int)(0.7 * frame.widest) : 40)))
		return;
	draw_y_axis(page, &frame);
	draw_x_axis(page, chart, &frame);
	draw_levels(page, chart, &frame);
	for (size_t i = 0; i < chart->line_count; i++)
		draw_line(page, chart, &frame, &chart->lines[i]);
	draw_findings(page, chart, &frame);
	end_picture(page);
	if (*chart->lines->name)
		draw_key(page, chart);
	end_figure(page, chart->footnote);
}
