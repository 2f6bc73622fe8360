/* The floor of each CPU's readings, as one side's run learns it. */
#include <math.h>
#include <string.h>

#include "results/calm_mark.h"
#include "run/record.h"

struct cpu_floor {
	uint32_t cpu;
	double *levels; /* rising */
	size_t count;
	double printed;
};

static struct cpu_floor *floor_of(struct record *record, uint32_t cpu)
{
	size_t index = 0;

	while (index < record->floor_count && record->floors[index].cpu != cpu)
		index++;
	if (index == record->floor_count)
		PUSH(record->floors, record->floor_count)->cpu = cpu;
	return &record->floors[index];
}

void note_readings(struct record *record, const char *marks)
{
	const char *calm = strstr(marks, " " CALM_MARK);
	struct calm_mark mark;

	record->readings += calm || strstr(marks, " disturbed");
	if (!calm || !parse_calm_mark(calm + 1, &mark))
		return;
	struct cpu_floor *floor = floor_of(record, mark.cpu);
	double *place = PUSH(floor->levels, floor->count);

	for (; place > floor->levels && place[-1] > mark.calm.level; place--)
		*place = place[-1];
	*place = mark.calm.level;
	const double level = calm_floor(floor->levels, floor->count);

	record->undisturbed += is_same_level(mark.calm.level, level);
	if (fabs(level - floor->printed) <= level / 1000)
		return;
	fprintf(record->writer.lines, "env " CALM_LEVEL_KEY " %.4f\n", mark.cpu, level);
	floor->printed = level;
}
