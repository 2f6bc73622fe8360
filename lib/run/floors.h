/* The floor of each CPU's readings, as one side's run learns it: see stats/calm.h. */
#ifndef RUN_FLOORS_H
#define RUN_FLOORS_H

#include <stdbool.h>
#include <stdio.h>

/* Starts as all zeros. */
struct floors {
	struct cpu_floor *at;
	size_t count;
};

/* Whether the value line is at the floor, as known so far. Prints a floor that moves. */
bool is_at_floor(struct floors *floors, const char *line, FILE *out);

#endif
