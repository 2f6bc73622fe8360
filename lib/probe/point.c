#include "probe/point.h"

#include "probe/cpus.h"
#include "probe/place.h"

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
	char axes[64] = "", key[40] = "";

	append(axes, sizeof axes, ",%s,", point->which->axes ? point->which->axes : "");
	append(key, sizeof key, ",%s,", request->params[param].key);
	return !point->scaling && in_name(point, param) && strstr(axes, key);
}

void axes_of(const struct point *point, char *axes, size_t size)
{
	*axes = '\0';
	for (size_t i = 0; i < request->param_count; i++)
		if (is_axis(point, i))
			append(axes, size, "%s%s", *axes ? "," : "",
			       request->params[i].key);
}

static void add_phrase(const struct point *point, size_t index, char *label, size_t size)
{
	static const char *const relations[] = {"same CPU", "SMT sibling", "other core",
	                                        "far core", "unpinned"};
	const struct probe_param *param = &request->params[index];
	const struct short_text value = value_text(param, point->values[index]);
	const char *phrase = param->phrase ? param->phrase : "%s";
	const char *gap = strstr(phrase, "%s");
	const char *level = param->tiered ? tier_name(machine_caches(), memory_of(point),
	                                              own_value(point, OWN_COPIES))
	                                  : NULL;
	const bool singular =
	    point->values[index] == 1 && gap &&
	    find_word(" threads| files| clients| groups| fds", gap + 2) >= 0;

	if (index == own_index(OWN_CPUS))
		append(label, size, ", %s", relations[point->values[index]]);
	else if (index == own_index(OWN_COPIES) && point->values[index] == 1)
		append(label, size, ", 1 copy");
	else if (level)
		append(label, size, ", %s (%s)", value.s, level);
	else if (param->type == PARAM_SWITCH)
		append(label, size, ", %s%s", point->values[index] ? "" : "no ",
		       param->phrase ? param->phrase : param->key);
	else if (gap)
		append(label, size, ", %.*s%s%.*s", (int)(gap - phrase), phrase, value.s,
		       (int)strlen(gap + 2) - singular, gap + 2);
}

void label_point(const struct point *point, bool with_axes, char *label, size_t size)
{
	*label = '\0';
	append(label, size, "%s", point->which->label);
	for (size_t i = 0; i < request->param_count; i++)
		if (in_name(point, i) && (with_axes || !is_axis(point, i)))
			add_phrase(point, i, label, size);
}
