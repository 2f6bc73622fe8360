/* The floor of each CPU's readings, as one side's run learns it: see stats/calm.h. */
#include <math.h>
#include <string.h>

#include "results/read.h"
#include "run/measurement.h"

struct cpu_floor {
	uint32_t cpu;
	double *levels; /* rising */
	size_t count;
	double printed;
};

bool is_at_floor(struct record *record, const char *line)
{
	const char *calm = strstr(line, " " CALM_MARK);
	struct calm_mark mark;
	size_t index = 0;

	if (!calm || !parse_calm_mark(calm + 1, &mark))
		return false;
	while (index < record->floor_count && record->floors[index].cpu != mark.cpu)
		index++;
	if (index == record->floor_count)
		PUSH(record->floors, record->floor_count)->cpu = mark.cpu;
	struct cpu_floor *floor = &record->floors[index];
	double *place = PUSH(floor->levels, floor->count);

	for (; place > floor->levels && place[-1] > mark.calm.level; place--)
		*place = place[-1];
	*place = mark.calm.level;
	const double level = calm_floor(floor->levels, floor->count);

	if (fabs(level - floor->printed) > level / 1000) {
		fprintf(record->lines, "env " CALM_LEVEL_KEY " %.4f\n", mark.cpu, level);
		floor->printed = level;
	}
	return is_same_level(mark.calm.level, level);
}
