#include "report/plot/axis.h"

#include <math.h>
#include <string.h>

int value_order(const char *a, const char *b)
{
	uint64_t left, right;

	if (!parse_size(a, 1, &left))
		left = UINT64_MAX;
	if (!parse_size(b, 1, &right))
		right = UINT64_MAX;
	if (left != right)
		return left < right ? -1 : 1;
	return strcmp(a, b);
}

size_t find_stop(const struct axis *axis, const char *value)
{
	size_t at = 0;

	while (at < axis->count && strcmp(axis->stops[at], value) != 0)
		at++;
	return at;
}

void add_stop(struct axis *axis, const char *value)
{
	if (axis->key && find_stop(axis, value) < axis->count)
		return;
	axis->overflowed = axis->count == MAX_STOPS;
	if (axis->overflowed)
		return;
	size_t at = axis->count++;

	for (; axis->key && at && value_order(axis->stops[at - 1], value) > 0; at--)
		axis->stops[at] = axis->stops[at - 1];
	axis->stops[at] = value;
	axis->widest = fmax(axis->widest, text_width(value));
}

struct text axis_title(const char *name, const struct scale *scale)
{
	struct text title = {""};

	append(title.s, sizeof title.s, "%s%s", name,
	       is_logarithmic(scale) ? " (log scale)" : "");
	return title;
}
