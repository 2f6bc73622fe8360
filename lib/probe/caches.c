#include "probe/cpus.h"

/* Where the system is silent, sizes are picked as if for this, and never labelled. */
static const struct caches assumed = {
    {{32 * KIB, 0}, {512 * KIB, 0}, {64 * MIB, 0}}, .count = 3, .sharers = 1};

static uint64_t power_of_two_from(uint64_t least)
{
	uint64_t power = KIB;

	while (power < least)
		power *= 2;
	return power;
}

/* A cache keeps part of a working set that is only a little too large for it. */
static uint64_t least_outside(const struct caches *caches)
{
	if (!caches->count || caches->incomplete)
		caches = &assumed;
	return 3 * caches->level[caches->count - 1].size;
}

uint64_t size_by_name(const struct caches *caches, const char *name)
{
	const uint64_t outside = max_u64(least_outside(caches), 32 * MIB);

	if (!strcmp(name, "MEM"))
		return power_of_two_from(outside);
	if (!strcmp(name, "MEM_EACH"))
		return power_of_two_from(max_u64(outside / caches->sharers, 16 * MIB));
	if (name[0] != 'L' || name[1] < '1' || name[1] > '3' || name[2])
		return 0;

	const int level = name[1] - '1';

	/* At most a third, so that the two buffers of a copy fit with room to spare. */
	return power_of_two_from(
	    (level < caches->count ? caches : &assumed)->level[level].size / 6 + 1);
}

bool beyond_caches(const struct caches *caches, uint64_t bytes)
{
	return bytes >= least_outside(caches);
}

const char *tier_name(const struct caches *caches, uint64_t bytes, uint64_t copies)
{
	static const char *const names[OS_MAX_CACHES] = {"L1", "L2", "L3", "L4"};
	const uint64_t together = bytes * min_u64(copies, caches->sharers);

	if (caches->count && beyond_caches(caches, together))
		return "RAM";
	for (int i = 0; i < caches->count; i++) {
		const uint64_t held =
		    i == caches->count - 1 && !caches->incomplete ? together : bytes;

		if (held <= caches->level[i].size / 4 * 3)
			return names[i];
		if (held < 2 * caches->level[i].size)
			break;
	}
	return NULL;
}

const struct caches *machine_caches(void)
{
	static struct caches caches;
	const struct os_cpu *cpu = &cpus->at[0];

	if (caches.sharers)
		return &caches;
	caches.count = os_caches(cpu->id, caches.level);
	caches.incomplete = cpu->hidden_cache;
	for (int i = 0; i < cpus->count; i++)
		caches.sharers += cpus->at[i].cache == cpu->cache;
	return &caches;
}
