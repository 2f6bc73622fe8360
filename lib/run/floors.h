/* The floor of each CPU's readings, as one side's run learns it: see stats/calm.h. */
#ifndef RUN_FLOORS_H
#define RUN_FLOORS_H

#include <stdio.h>

#include "results/calm_mark.h"

/* Starts as all zeros. */
struct floors {
	struct cpu_floor *at;
	size_t count;
};

/* True if it is at the floor, as far as that is known. */
bool add_level(struct floors *floors, struct calm_mark mark);

/* Prints an env line for each floor that has moved. */
void print_floors(struct floors *floors, FILE *out);

#endif
