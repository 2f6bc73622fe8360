/* How the throughput of a case grows with its copies. */
#include "probe/session.h"

static bool differ_only_in_copies(const struct point *a, const struct point *b)
{
	for (size_t i = 0; i < request.param_count; i++)
		if (i != own_index(OWN_COPIES) && a->values[i] != b->values[i])
			return false;
	return a->which == b->which;
}

void add_scaling(const struct point *point, struct findings *findings)
{
	static const struct point *base;
	static double base_value, base_rate_each;
	const struct reading own = findings->readings[0];
	const double copies = (double)own_value(point, OWN_COPIES);

	if (!in_name(point, own_index(OWN_COPIES)) || *own.stat || own.missing ||
	    own.bound)
		return;

	const double rate_each =
	    own.unit == LATENCY ? 1e9 / own.value : own.value / copies;

	if (own.unit == LATENCY && !has_flag(point->which, DIFFERENCE))
		add_figure(findings, (struct figure){"rate", "in all", rate_each * copies,
		                                     RATE, .role = DETAIL});
	if (!base || !differ_only_in_copies(base, point) ||
	    own_value(base, OWN_COPIES) > own_value(point, OWN_COPIES)) {
		base = point;
		base_value = own.value;
		base_rate_each = rate_each;
		return;
	}
	if (point->scaling && point->headline && own_value(base, OWN_COPIES) == 1)
		add_figure(findings,
		           (struct figure){"alone", "alone", base_value, own.unit, BESIDE,
		                           .better = NEITHER});
	add_figure(findings, (struct figure){"efficiency", "efficiency",
	                                     100 * rate_each / base_rate_each, PERCENT,
	                                     BESIDE, .better = HIGHER});
}
