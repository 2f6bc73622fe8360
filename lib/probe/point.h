/* A case with a value for each parameter; its metric name, and its label for people. */
#ifndef PROBE_POINT_H
#define PROBE_POINT_H

#include "probe/request.h"

struct point {
	const struct probe_case *which;
	uint64_t values[MAX_PARAMS];
	uint32_t named; /* a bit for each parameter in the name */
	bool headline, scaling, full;
	char name[200];
};

struct points {
	struct point *at;
	size_t count;
};

static inline uint64_t own_value(const struct point *point, enum own_param which)
{
	return point->values[own_index(which)];
}

static inline bool in_name(const struct point *point, size_t param)
{
	return point->named >> param & 1;
}

/* May its copies run on any CPU? */
bool is_unpinned(const struct point *point);

uint64_t memory_of(const struct point *point); /* one copy's, by its sizes */
void name_point(struct point *point);
void label_point(const struct point *point, bool with_axes, char *label, size_t size);
void axes_of(const struct point *point, char *axes, size_t size);

#endif
