/* --plan: which points one process measures together, and what that costs. */
#include "probe/steps.h"

static const char *job_class(const struct point *point)
{
	if (has_flag(point->which, CONTROL))
		return "control";
	if (has_flag(point->which, DISK))
		return point->headline ? "disk" : "disk-detail";
	if (point->scaling)
		return "slow";
	if (!point->headline)
		return "detail";
	/* With a very large cache, main memory takes a second a round to set up. */
	return has_flag(point->which, SLOW) || memory_of(point) > 512 * MIB ? "slow"
	                                                                    : "headline";
}

static bool same_job(const struct point *a, const struct point *b)
{
	if (a->scaling || b->scaling)
		return a->which == b->which && a->scaling == b->scaling;
	return has_flag(a->which, CONTROL) ||
	       (a->which == b->which && !a->headline && !b->headline);
}

static unsigned cost_ms(const struct point *point)
{
	const unsigned usual = request->profile == FULL ? 40 : 12;

	if (point->full && point->which->full_ms)
		return point->which->full_ms;
	return (point->which->cost_ms ? point->which->cost_ms : usual) +
	       (unsigned)(memory_of(point) / MIB / 2);
}

void print_plan(struct points points)
{
	for (size_t first = 0, end; first < points.count; first = end) {
		unsigned cost = cost_ms(&points.at[first]);

		for (end = first + 1;
		     end < points.count && same_job(&points.at[first], &points.at[end]);
		     end++)
			cost += cost_ms(&points.at[end]);
		printf("job %s %u", job_class(&points.at[first]), cost);
		for (size_t i = first; i < end; i++)
			printf(" %s", points.at[i].name);
		printf("\n");
	}
	if (request->profile == FULL || request->names.count)
		return;
	for (size_t i = 0; i < points.count; i++)
		if (has_flag(points.at[i].which, OPTIONAL))
			printf("optional %s\n", points.at[i].name);
}
