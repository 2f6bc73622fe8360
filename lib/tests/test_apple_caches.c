/* macOS's cache sizes, from made-up variables. */
#include "os/common.h"
#include "os/sysctl.h"
#include "tests/check.h"

static const struct variable {
	const char *name;
	uint64_t value;
} * variables;

/* Takes the place of the library's. */
bool sysctl_count(const char *name, uint64_t *count)
{
	for (const struct variable *at = variables; at->name; at++)
		if (!strcmp(at->name, name)) {
			*count = at->value;
			return true;
		}
	return false;
}

static void the_fastest_cores_count(void)
{
	struct os_cache caches[OS_MAX_CACHES] = {0};

	variables = (struct variable[]){{"hw.cachelinesize", 128},
	                                {"hw.l1dcachesize", 64 * KIB},
	                                {"hw.l2cachesize", 4 * MIB},
	                                {"hw.perflevel0.l1dcachesize", 128 * KIB},
	                                {"hw.perflevel0.l2cachesize", 12 * MIB},
	                                {"hw.perflevel1.l1dcachesize", 64 * KIB},
	                                {0}};
	CHECK(apple_caches(caches) == 2);
	CHECK(caches[0].size == 128 * KIB && caches[0].line == 128);
	CHECK(caches[1].size == 12 * MIB);
}

static void cores_of_one_kind_and_other_systems(void)
{
	struct os_cache caches[OS_MAX_CACHES] = {0};

	variables = (struct variable[]){{"hw.l1dcachesize", 32 * KIB},
	                                {"hw.l2cachesize", 256 * KIB},
	                                {"hw.l3cachesize", 8 * MIB},
	                                {0}};
	CHECK(apple_caches(caches) == 3 && caches[2].size == 8 * MIB);
	variables = (struct variable[]){{0}};
	CHECK(apple_caches(caches) == 0);
}

int main(void)
{
	RUN(the_fastest_cores_count);
	RUN(cores_of_one_kind_and_other_systems);
	return TESTS_STATUS;
}
