/* Names and describes one of lmbench's figures, and adds it to the results. */
#include <string.h>

#include "results/lmbench/lmbench.h"
#include "results/printed/printed.h"

/* The phrase says it in the label. Axes are left out of a grid's title. */
static void add_key(struct metric *metric, const char *key, const char *value,
                    const char *phrase)
{
	metric->name = kept("%s/%s=%s", metric->name, key, value);
	metric->label = kept("%s, %s", metric->label, phrase);
	if (!strstr(metric->axes, key))
		metric->title = kept("%s, %s", metric->title, phrase);
}

static void add_count(struct metric *metric, const char *key, uintmax_t count)
{
	add_key(metric, key, kept("%ju", count), kept("%ju %s", count, key));
}

static void add_sweep(struct metric *metric, struct lmbench_point point)
{
	const enum shape shape = point.line->shape;
	const struct short_text stride = size_text(point.count),
	                        size = size_text(shape == BY_PROCS ? point.count * KIB
	                                                           : point.along);
	const bool selects = starts_with(point.line->name, "lat_select/");

	metric->axes = shape == BY_PROCS ? "procs,size"
	               : shape           ? "size"
	               : selects         ? "fds"
	                                 : "";
	if (selects)
		add_count(metric, "fds", point.count);
	if (shape == BY_PROCS)
		add_count(metric, "procs", point.along);
	if (shape == BY_STRIDE)
		add_key(metric, "stride", stride.s, kept("stride %s", stride.s));
	if (shape != ONE_FIGURE)
		add_key(metric, "size", size.s, size.s);
}

static struct metric metric_of(const struct lmbench_run *run, struct lmbench_point point)
{
	const struct lmbench_line *line = point.line;
	const bool is_clock = line == &lmbench_clock;
	const bool first_version = *run->version == '1' && !is_clock;
	const bool marked = starts_with(line->name, OWN),
	           own = marked || point.peer || first_version;
	const char *stem = without_stat(line->name), *peer = kept("remote%u", point.peer);
	struct metric metric = {kept("%s%s", own && !marked ? OWN : "", stem),
	                        .section = line->section,
	                        .rank = section_rank(line->section),
	                        .label = line->label,
	                        .title = line->label,
	                        .described = true};

	add_sweep(&metric, point);
	if (!line->headline || !matches_any(metric.name, line->headline))
		metric.role = ROLE_DETAIL;
	if (point.peer)
		add_key(&metric, "peer", peer, peer);
	else if (line->two_parties && run->placed)
		add_key(&metric, "cpus", "placed", "placed by lmbench");
	else if (line->two_parties && !own)
		add_key(&metric, "cpus", "any", "unpinned");
	if (run->copies > 1 && !is_clock)
		add_count(&metric, "copies", run->copies);
	if (first_version)
		add_key(&metric, "version", "1", "version 1");
	metric.name = kept("%s%s", metric.name, line->name + strlen(stem));
	metric.label = kept("%s%s", metric.label, own ? " (lmbench)" : "");
	metric.title = kept("%s%s", metric.title, own ? " (lmbench)" : "");
	return metric;
}

bool parse_lmbench_figure(const char *text, double *number)
{
	const bool plain = parse_decimal(text, number);

	*number = plain ? *number : 0;
	return plain ||
	       matches_any(text + (*text == '-'), "[Ii]nf Infinity INF nan NaN* NAN");
}

void add_lmbench_figure(const struct lmbench_run *run, struct lmbench_point point,
                        double number)
{
	const struct metric metric = metric_of(run, point);
	const char *unit = *point.line->unit ? point.line->unit : "count";
	const enum better better = matches_any(unit, "*seconds")    ? BETTER_LOWER
	                           : matches_any(unit, "MHz bytes") ? BETTER_NONE
	                                                            : BETTER_HIGHER;

	describe_metric(metric);
	/* lmbench prints 0, -1 or a huge number for a failure, even of a count. */
	add_measurement(
	    run->index, metric.name, unit, better,
	    (struct value){.number = number > 1e-12 && number < 1e15 ? number : -1});
}
