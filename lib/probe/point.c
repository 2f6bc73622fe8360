#include "probe/request.h"

bool is_unpinned(const struct point *point)
{
	return own_value(point, OWN_CPUS) == ANY_CPU ||
	       (!in_name(point, own_index(OWN_CPUS)) &&
	        (!cpus->can_pin || has_flag(point->which, UNPINNED)));
}

uint64_t memory_of(const struct point *point)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < request->param_count; i++)
		if (param_applies(i, point->which))
			bytes += point->values[i] * request->params[i].memory;
	return bytes * max_u64(point->which->buffers, 1);
}

void name_point(struct point *point)
{
	bool fits = true;

	point->name[0] = '\0';
	append(point->name, sizeof point->name, "%s/%s", request->probe->name,
	       point->which->name);
	for (size_t i = 0; i < request->param_count; i++)
		if (in_name(point, i))
			fits &=
			    append(point->name, sizeof point->name, "/%s=%s",
			           request->params[i].key,
			           value_text(&request->params[i], point->values[i]).s);
	if (!fits)
		bad_usage("too many parameters for one name");
}

static bool is_axis(const struct point *point, size_t param)
{
	return !point->scaling && in_name(point, param) && point->which->axes &&
	       matches_any(request->params[param].key, point->which->axes);
}

const char *axes_of(const struct point *point)
{
	struct words keys = {0};

	for (size_t i = 0; i < request->param_count; i++)
		if (is_axis(point, i))
			add_word(&keys, request->params[i].key);
	return join_words(&keys, ",");
}

static const char *phrase_for(const struct point *point, size_t index)
{
	static const char *const relations[] = {"same CPU", "SMT sibling", "other core",
	                                        "far core", "unpinned"};
	const struct probe_param *param = &request->params[index];
	const uint64_t value = point->values[index];
	const char *phrase = param->phrase ? param->phrase : "%s",
	           *gap = strstr(phrase, "%s");
	const char *level = param->tiered ? tier_name(machine_caches(), memory_of(point),
	                                              own_value(point, OWN_COPIES))
	                                  : NULL;

	if (index == own_index(OWN_CPUS))
		return relations[value];
	if (index == own_index(OWN_COPIES) && value == 1)
		return "1 copy";
	if (level)
		return kept("%s (%s)", value_text(param, value).s, level);
	if (param->type == PARAM_SWITCH || !gap)
		return kept("%s%s", value ? "" : "no ", gap ? param->key : phrase);

	const bool singular =
	    value == 1 &&
	    find_word(" threads| files| clients| groups| fds", gap + 2) >= 0;

	return kept("%.*s%s%.*s", (int)(gap - phrase), phrase, value_text(param, value).s,
	            (int)strlen(gap + 2) - singular, gap + 2);
}

const char *point_label(const struct point *point, bool with_axes)
{
	const char *label = point->which->label;

	for (size_t i = 0; i < request->param_count; i++)
		if (in_name(point, i) && (with_axes || !is_axis(point, i)))
			label = kept("%s, %s", label, phrase_for(point, i));
	return label;
}
