#include "stats/plateau.h"

#include <math.h>

#include "stats/stats.h"

#define FLAT 1.25
#define STEP 1.5

size_t find_plateaus(const double *heights, size_t count,
                     struct plateau found[MAX_STAIRS])
{
	double floor[MAX_STAIRS];
	size_t plateaus = 0;

	for (size_t i = count; i--;)
		floor[i] = i + 1 < count ? fmin(heights[i], floor[i + 1]) : heights[i];
	for (size_t first = 0, last; first < count; first++) {
		for (last = first;
		     last + 1 < count && floor[last + 1] <= FLAT * floor[first];)
			last++;
		if (last - first < 2)
			continue;

		const double height =
		    sorted_quantile(floor + first, last - first + 1, 0.25);

		if (plateaus && height < STEP * found[plateaus - 1].height)
			found[plateaus - 1].last = found[plateaus - 1].edge = last;
		else
			found[plateaus++] = (struct plateau){first, last, height, last};
		first = last;
	}
	for (size_t i = 0; i + 1 < plateaus; i++)
		while (found[i].edge + 1 < found[i + 1].first &&
		       floor[found[i].edge + 1] <
		           sqrt(found[i].height * found[i + 1].height))
			found[i].edge++;
	return plateaus;
}
