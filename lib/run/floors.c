#include "run/floors.h"

#include <math.h>

#include "base/store.h"

struct cpu_floor {
	uint32_t cpu;
	double *levels; /* rising */
	size_t count;
	double printed;
};

bool add_level(struct floors *floors, struct calm_mark mark)
{
	size_t index = 0;

	while (index < floors->count && floors->at[index].cpu != mark.cpu)
		index++;
	if (index == floors->count)
		PUSH(floors->at, floors->count)->cpu = mark.cpu;
	struct cpu_floor *floor = &floors->at[index];
	double *place = PUSH(floor->levels, floor->count);

	for (; place > floor->levels && place[-1] > mark.calm.level; place--)
		*place = place[-1];
	*place = mark.calm.level;
	return is_same_level(mark.calm.level, calm_floor(floor->levels, floor->count));
}

void print_floors(struct floors *floors, FILE *out)
{
	for (size_t i = 0; i < floors->count; i++) {
		struct cpu_floor *floor = &floors->at[i];
		const double level = calm_floor(floor->levels, floor->count);

		if (fabs(level - floor->printed) <= level / 1000)
			continue;
		fprintf(out, "env " CALM_LEVEL_KEY " %.4f\n", floor->cpu, level);
		floor->printed = level;
	}
}
