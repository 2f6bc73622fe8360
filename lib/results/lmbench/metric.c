/* Names and describes one of lmbench's figures, and adds it to the results. */
#include <string.h>

#include "results/lmbench/run.h"
#include "results/printed/label_names.h"

#define OWN "lmbench/"

struct naming {
	char name[MAX_NAME + 1], label[160], title[160];
	const char *axes;
	bool headline;
};

/* The phrase follows the value in the label. Axes are left out of a grid's title. */
static void add_key(struct naming *naming, const char *key, const char *value,
                    const char *phrase)
{
	append(naming->name, sizeof naming->name, "/%s=%s", key, value);
	append(naming->label, sizeof naming->label, ", %s", phrase);
	if (!strstr(naming->axes, key))
		append(naming->title, sizeof naming->title, ", %s", phrase);
}

static void add_count(struct naming *naming, const char *key, uint64_t count)
{
	char value[24] = "", phrase[48] = "";

	append(value, sizeof value, "%ju", (uintmax_t)count);
	append(phrase, sizeof phrase, "%s %s", value, key);
	add_key(naming, key, value, phrase);
}

static void add_size(struct naming *naming, const char *key, const char *before,
                     uint64_t bytes)
{
	const struct short_text size = size_text(bytes);
	char phrase[48] = "";

	append(phrase, sizeof phrase, "%s%s", before, size.s);
	add_key(naming, key, size.s, phrase);
}

static void add_sweep(struct naming *naming, struct lmbench_point point)
{
	const enum shape shape = point.line->shape;

	if (shape == BY_PROCS) {
		naming->axes = "procs,size";
		add_count(naming, "procs", point.along);
		add_size(naming, "size", "", point.count * KIB);
	} else if (shape != ONE_FIGURE) {
		naming->axes = "size";
		if (shape == BY_STRIDE)
			add_size(naming, "stride", "stride ", point.count);
		add_size(naming, "size", "", point.along);
	} else if (point.line->text && strchr(point.line->text, '#')) {
		naming->axes = "fds";
		add_count(naming, "fds", point.count);
	}
}

static struct naming name_point(const struct lmbench_header *header,
                                struct lmbench_point point)
{
	const struct lmbench_line *line = point.line;
	const bool is_clock = line == &lmbench_clock;
	const bool first_version = *header->version.s == '1' && !is_clock;
	const bool own = starts_with(line->name, OWN) || point.peer || first_version;
	const char *stat = strstr(line->name, "/stat=");
	struct naming naming = {.axes = ""};

	append(naming.name, sizeof naming.name, "%s%.*s",
	       own && !starts_with(line->name, OWN) ? OWN : "",
	       (int)(stat ? (size_t)(stat - line->name) : strlen(line->name)),
	       line->name);
	append(naming.label, sizeof naming.label, "%s", line->label);
	append(naming.title, sizeof naming.title, "%s", line->label);
	add_sweep(&naming, point);
	naming.headline = line->headline && matches_any(naming.name, line->headline);
	if (point.peer) {
		char value[24] = "";

		append(value, sizeof value, "remote%u", point.peer);
		add_key(&naming, "peer", value, value);
	} else if (line->two_parties && header->placed) {
		add_key(&naming, "cpus", "placed", "placed by lmbench");
	} else if (line->two_parties && !own) {
		add_key(&naming, "cpus", "any", "unpinned");
	}
	if (header->copies > 1 && !is_clock)
		add_count(&naming, "copies", header->copies);
	if (first_version)
		add_key(&naming, "version", "1", "version 1");
	append(naming.name, sizeof naming.name, "%s", stat ? stat : "");
	append(naming.label, sizeof naming.label, "%s", own ? " (lmbench)" : "");
	append(naming.title, sizeof naming.title, "%s", own ? " (lmbench)" : "");
	return naming;
}

bool lmbench_add_figure(struct lmbench_run *run, struct lmbench_point point,
                        double number)
{
	const struct naming naming = name_point(&run->header, point);
	const char *written = point.line->unit,
	           *unit = !*written                   ? "count"
	                   : strcmp(written, "KB/sec") ? written
	                                               : "kB/s",
	           *base = unit_named(unit).base;
	const enum better better = !strcmp(base, "ns")              ? BETTER_LOWER
	                           : matches_any(base, "MHz bytes") ? BETTER_NONE
	                                                            : BETTER_HIGHER;

	describe_metric(
	    run->source->results,
	    (struct metric){naming.name, .section = point.line->section,
	                    .rank = section_rank(point.line->section),
	                    .label = naming.label, .axes = naming.axes,
	                    .title = naming.title, .described = true,
	                    .role = naming.headline ? ROLE_HEADLINE : ROLE_DETAIL});
	/* lmbench prints 0, -1 or a huge number for a failure, even of a count. */
	return add_measurement(
	    run->source, run->index, naming.name, unit, better,
	    (struct value){.number = number > 1e-12 && number < 1e15 ? number : -1});
}
