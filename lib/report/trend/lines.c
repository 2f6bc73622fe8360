/* A pair's steps as lines of text, with the sizes of a sweep drawn together. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/trend/steps.h"
#include "results/read.h"

#define FEWEST_IN_SWEEP 3

struct point {
	const struct change *change;
	uint32_t sweep; /* numbers the names without their sizes */
	uint64_t size;
	const char *remark;
};

static const char *const verdict_texts[VERDICTS] = {[VERDICT_WORSE] = "WORSE",
                                                    [VERDICT_BETTER] = "better",
                                                    [VERDICT_UNCLEAR] = "unclear",
                                                    [VERDICT_UNTESTED] = "(no verdict)"};

struct short_text step_text(double share)
{
	struct short_text text = {""};

	if (share >= 1)
		append(text.s, sizeof text.s, "%sx", number_text(1 + share).s);
	else
		append(text.s, sizeof text.s, "%+.*f%%",
		       fabs(share) < 0.01 || share < -0.99, 100 * share);
	return text;
}

struct values_text values_text(const struct results *results, const struct change *change)
{
	const double before = change->base.median, after = change->new.median;
	const struct unit unit =
	    unit_for(results->metrics[change->metric].unit, fmin(before, after));
	struct values_text text = {""};

	append(text.s, sizeof text.s, "%s -> %s %.20s", amount_text(before, unit).s,
	       amount_text(after, unit).s, unit.name);
	return text;
}

static struct point locate(const struct metric *metric, const struct change *change,
                           struct dictionary *sweeps)
{
	const char *key = strstr(metric->name, "/size=");
	struct point point = {.change = change};
	char stem[MAX_NAME + 1] = "", size[32] = "";

	if (key) {
		const char *text = key + strlen("/size=");
		const size_t length = strcspn(text, "/");

		if (append(size, sizeof size, "%.*s", (int)length, text) &&
		    parse_size(size, 1, &point.size))
			append(stem, sizeof stem, "%.*s*%s", (int)(text - metric->name),
			       metric->name, text + length);
	}
	point.sweep = dictionary_add(sweeps, *stem ? stem : metric->name);
	return point;
}

static int by_sweep(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	if (a->sweep != b->sweep)
		return a->sweep < b->sweep ? -1 : 1;
	return (a->size > b->size) - (a->size < b->size);
}

void print_step(const struct results *results, const char *where,
                const struct change *change, const char *more)
{
	char bounds[80] = "";

	if (!isnan(change->bounds.low) && change->verdict != VERDICT_UNTESTED)
		append(bounds, sizeof bounds, " (%s to %s)",
		       step_text(change->bounds.low).s, step_text(change->bounds.high).s);
	mail_line(6, "  %s: %s %s%s %s", where, results->metrics[change->metric].name,
	          step_text(change->change).s, bounds, verdict_texts[change->verdict]);
	mail_line(6, "      %s%s", values_text(results, change).s, more);
}

/* Prints the neighbouring sizes that moved as the first did, and counts them. */
static size_t print_stretch(const struct results *results, const struct comparison *pair,
                            const struct point *points, size_t count)
{
	const struct change *first = points->change;
	double least = first->change, most = least;
	char sizes[80] = "", changes[80] = "";
	size_t length = 1;

	for (; length < count; length++) {
		const struct change *next = points[length].change;

		if (!is_step(pair, next) || next->verdict != first->verdict ||
		    next->change * first->change < 0)
			break;
		least = fmin(least, next->change);
		most = fmax(most, next->change);
	}
	if (length > 1)
		append(sizes, sizeof sizes, " to %s",
		       size_text(points[length - 1].size).s);
	if (strcmp(step_text(least).s, step_text(most).s) != 0)
		append(changes, sizeof changes, " to %s", step_text(most).s);
	mail_line(8, "      %s%s: %s%s %s", size_text(points->size).s, sizes,
	          step_text(least).s, changes, verdict_texts[first->verdict]);
	mail_line(10, "        at %s, %s%s", size_text(points->size).s,
	          values_text(results, first).s, points->remark);
	return length;
}

static void print_sweep(const struct results *results, const struct comparison *pair,
                        const char *versions, const char *name,
                        const struct point *points, size_t count)
{
	size_t moved = 0, unclear = 0;

	for (size_t i = 0; i < count; i++) {
		moved += is_step(pair, points[i].change);
		unclear += points[i].change->verdict == VERDICT_UNCLEAR;
	}
	if (moved == count)
		mail_line(6, "  %s: %s, all %zu sizes", versions, name, count);
	else if (moved && unclear)
		mail_line(6, "  %s: %s, %zu of %zu sizes (%zu more unclear)", versions,
		          name, moved, count, unclear);
	else if (moved)
		mail_line(6, "  %s: %s, only %zu of %zu sizes", versions, name, moved,
		          count);
	for (size_t i = 0; i < count;)
		i += is_step(pair, points[i].change)
		         ? print_stretch(results, pair, points + i, count - i)
		         : 1;
}

void print_steps(const struct summary *summary, const struct steps *steps,
                 const struct comparison *pair)
{
	const struct results *results = summary->results;
	const size_t count = pair->change_count;
	struct point *points = allocate(count, sizeof *points);
	struct dictionary sweeps = {0};
	char versions[80] = "";

	append(versions, sizeof versions, "%s -> %s",
	       config_head(results, pair->base, summary->numbered),
	       config_head(results, pair->new, summary->numbered));
	for (size_t i = 0; i < count; i++) {
		const struct change *change = &pair->changes[i];

		points[i] = locate(&results->metrics[change->metric], change, &sweeps);
		points[i].remark = is_step(pair, change) && undoing(steps, pair, change)
		                       ? "; a spike: the next version is back"
		                       : "";
	}
	qsort(points, count, sizeof *points, by_sweep);
	for (size_t start = 0, end = 0; start < count; start = end) {
		while (end < count && points[end].sweep == points[start].sweep)
			end++;
		if (end - start >= FEWEST_IN_SWEEP) {
			print_sweep(results, pair, versions,
			            sweeps.words[points[start].sweep], points + start,
			            end - start);
			continue;
		}
		for (size_t i = start; i < end; i++)
			if (is_step(pair, points[i].change))
				print_step(results, versions, points[i].change,
				           points[i].remark);
	}
	if (pair->machine.unlike)
		mail_line(6, "  %s: CAUTION, %s differs", versions,
		          pair->counted ? "QEMU or its CPU model"
		                        : "the CPU or its governor");
	else if (pair->disturbed)
		mail_line(6, "  %s: the machine drifted or was busy", versions);
	dictionary_free(&sweeps);
	free(points);
}
