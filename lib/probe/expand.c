/* From the request to its points. */
#include "probe/method.h"
#include "probe/steps.h"

enum { MAX_POINTS = 4096 };

/* A case, and a list of values for some of its parameters. */
struct group {
	struct point point;
	const char *lists[MAX_PARAMS];
	bool exact; /* from a whole name: no size shrinks */
};

static struct point *find_point(struct points points, const char *name)
{
	for (size_t i = 0; i < points.count; i++)
		if (!strcmp(points.at[i].name, name))
			return &points.at[i];
	return NULL;
}

static void fit_to_machine(struct point *point)
{
	for (size_t i = 0; i < request->param_count; i++) {
		const uint64_t wanted = point->values[i];

		if (request->typed[i] || !param_applies(i, point->which))
			continue;
		point->values[i] = shrink_to_budgets(
		    &request->params[i], wanted,
		    own_value(point, OWN_COPIES) * max_u64(point->which->buffers, 1));
		if (point->values[i] != wanted)
			point->named |= UINT64_C(1) << i;
	}
	if (!cpus->can_pin && !request->typed[own_index(OWN_CPUS)] &&
	    in_name(point, own_index(OWN_CPUS)))
		point->values[own_index(OWN_CPUS)] = ANY_CPU;
}

static void add_point(struct points *points, struct point point, bool exact)
{
	if (!exact)
		fit_to_machine(&point);
	if (own_value(&point, OWN_PEER)) {
		if (request->probe->operand != HOST_OPERAND)
			bad_usage("%s has no remote peer", point.which->name);
		point.named &= ~(UINT64_C(1) << own_index(OWN_CPUS));
		point.values[own_index(OWN_CPUS)] = ANY_CPU;
	}
	if (point.which->measure && !has_flag(point.which, COPIES) &&
	    own_value(&point, OWN_COPIES) > 1)
		bad_usage("%s runs alone: it takes no -P", point.which->name);
	if (own_value(&point, OWN_AS) && !has_flag(point.which, THREAD_SAFE))
		bad_usage("%s cannot run as threads", point.which->name);
	if (point.scaling)
		point.headline = cpus->count > 1 &&
		                 own_value(&point, OWN_COPIES) == (uint64_t)cpus->count;
	name_point(&point);
	if (find_point(*points, point.name))
		return;
	if (points->count == MAX_POINTS)
		bad_usage("that is more than %d points", MAX_POINTS);
	/* Not from malloc: a large block would change the allocator that cases measure.
	 */
	if (!points->at)
		points->at = xprivate(MAX_POINTS * sizeof point);
	points->at[points->count++] = point;
}

/* Adds every combination of the lists from this parameter on. */
static void combine(struct points *points, struct group *group, size_t param)
{
	for (; param < request->param_count && !group->lists[param]; param++)
		group->point.values[param] = initial_value(&request->params[param]);
	if (param == request->param_count) {
		add_point(points, group->point, group->exact);
		return;
	}
	/* Not on the stack: there is one for each list. */
	uint64_t *values = xcalloc(MAX_VALUES, sizeof *values);
	const size_t count =
	    read_values(&request->params[param], group->lists[param], values);

	for (size_t i = 0; i < count; i++) {
		group->point.values[param] = values[i];
		combine(points, group, param + 1);
	}
	free(values);
}

static void apply_typed(struct group *group)
{
	for (size_t i = 0; i < request->param_count; i++) {
		const struct probe_param *param = &request->params[i];
		uint64_t values[MAX_VALUES];

		if (!request->typed[i] || param->type == PARAM_TEXT ||
		    !param_applies(i, group->point.which))
			continue;
		group->lists[i] = request->typed[i];
		if (!param->unnamed &&
		    (read_values(param, request->typed[i], values) > 1 ||
		     values[0] != initial_value(param)))
			group->point.named |= UINT64_C(1) << i;
	}
}

/* "bw_mem 8k rd" means one point, not also the suite's unaligned and parallel ones. */
static bool is_unwanted_variation(const struct group *group)
{
	static struct point first;
	const char *copies = request->typed[own_index(OWN_COPIES)];
	uint64_t typed = 0;

	if (first.which != group->point.which)
		first = group->point;
	for (size_t i = 0; i < request->param_count; i++)
		if (request->typed[i] && !request->params[i].unnamed)
			typed |= UINT64_C(1) << i;
	if (!typed)
		return false;
	/* -P 1 asks for no parallel ones. */
	if (copies && !strcmp(copies, "1"))
		typed &= ~(UINT64_C(1) << own_index(OWN_COPIES));
	return group->point.named & ~first.named & ~typed;
}

/* keys is "procs=2,8/size=0k". */
static void add_group(struct points *points, struct group group, const char *keys)
{
	const size_t placing = own_index(OWN_CPUS);
	const struct words parts = split_words(keys, "/");

	for (size_t i = 0; i < parts.count && !starts_with(parts.at[i], "stat="); i++) {
		const char *key = parts.at[i], *equals = strchr(key, '=');
		const int param = equals ? find_param(key) : -1;

		if (param < 0 || (size_t)param >= own_index(OWN_PARAMS) ||
		    request->params[param].type == PARAM_TEXT)
			bad_usage("'%s' is not one of this probe's KEY=VALUE", key);
		if (group.exact && !param_applies((size_t)param, group.point.which))
			bad_usage("%s takes no %s", group.point.which->name,
			          request->params[param].key);
		group.lists[param] = equals + 1;
		group.point.named |= UINT64_C(1) << param;
	}
	if (has_flag(group.point.which, PAIR) && !group.lists[placing]) {
		group.lists[placing] = group.exact ? "same" : "same,core,any";
		group.point.named |= UINT64_C(1) << placing;
	}
	if (!group.exact && is_unwanted_variation(&group))
		return;
	apply_typed(&group);
	combine(points, &group, 0);
}

static void add_groups(struct points *points, struct point point, const char *groups)
{
	for (char *rest = groups ? kept("%s", groups) : NULL; rest;)
		add_group(points, (struct group){.point = point}, strsep(&rest, " "));
}

static void add_defaults(struct points *points, const struct probe_case *which,
                         bool named)
{
	const struct point headline = {which, .headline = true},
	                   detail = {.which = which};
	const bool remote =
	    request->probe->operand == HOST_OPERAND && !request->operand && request->peer;

	if (!named && request->profile == QUICK && which->cost_ms >= 300)
		return;
	if (named || !has_flag(which, ON_REQUEST)) {
		add_groups(points, headline,
		           which->headline || which->detail ? which->headline : "");
		if (remote)
			add_groups(points, headline, "peer=remote");
		if (request->profile != QUICK || (named && !which->headline))
			add_groups(points, detail, which->detail);
	}
	if (request->profile == FULL)
		add_groups(points, (struct point){which, .full = true}, which->full);
	if (which->scaling && request->profile != QUICK &&
	    (request->plan || request->format == RECORD))
		add_groups(points, (struct point){which, .scaling = true},
		           request->method->scaling(which));
}

static void add_name(struct points *points, const char *name)
{
	const char *rest = name + strlen(request->probe->name) + 1;
	const struct probe_case *which = find_case(up_to(rest, "/"));

	if (!which)
		bad_usage("unknown case '%s'; try --list", up_to(rest, "/"));
	add_group(points, (struct group){.point.which = which, .exact = true},
	          rest + strcspn(rest, "/"));
}

/* A name from another machine's plan may not be in ours: alone, it was a headline. */
static void find_headlines(struct points points)
{
	struct points plan = {0};

	for (size_t i = 0; i < request->probe->case_count; i++)
		add_defaults(&plan, &request->probe->cases[i], false);
	for (size_t i = 0; i < points.count; i++) {
		const struct point *planned = find_point(plan, points.at[i].name);

		points.at[i].scaling = planned && planned->scaling;
		points.at[i].headline = planned ? planned->headline : points.count == 1;
	}
}

/* Not an error: lmbench's command lines carry such values. */
static void warn_of_unused(struct points points)
{
	for (size_t i = 0; i < request->param_count; i++) {
		bool unused = request->typed[i] && points.count;

		for (size_t j = 0; unused && j < points.count; j++)
			unused = !param_applies(i, points.at[j].which);
		if (unused)
			fprintf(stderr, "%s: warning: %s is ignored: it is only for %s\n",
			        request->probe->name, request->params[i].key,
			        request->params[i].cases);
	}
}

struct points requested_points(void)
{
	const bool everything = !request->chosen && !request->names.count;
	static struct points points; /* kept until the program ends */

	for (size_t i = 0; i < request->names.count; i++)
		add_name(&points, request->names.at[i]);
	if (request->format == RECORD)
		find_headlines(points);
	for (size_t i = 0; i < request->probe->case_count; i++)
		if (everything || request->chosen >> i & 1)
			add_defaults(&points, &request->probe->cases[i], !everything);
	/* A probe with nothing for the suite still answers when run by hand. */
	if (!points.count && !request->plan)
		add_defaults(&points, request->probe->cases, true);
	if (request->format != LMBENCH)
		warn_of_unused(points);
	if (request->for_s)
		points.count = min_u64(points.count, 1);
	return request->method->choose ? request->method->choose(points) : points;
}
