#include "probe/cpus.h"

#include "probe/place.h"

static struct cpus usable;
const struct cpus *const cpus = &usable;

void cpus_read(void)
{
	usable.count = os_cpus(usable.at);
	usable.can_pin = !pin_to_all();
	order_cpus(usable.at, usable.count);
}

void cpus_restrict(const char *list)
{
	char why[100] = "";

	usable.count = keep_listed_cpus(usable.at, usable.count, list, why, sizeof why);
	if (!usable.count)
		bad_usage("--cpus %s: %s", list, why);
	if (!usable.can_pin)
		skip("--cpus: this system cannot pin a process to a CPU");
	usable.listed = true;
	order_cpus(usable.at, usable.count);
}

int cpus_use(int count)
{
	const int before = usable.count;

	usable.count = count;
	if (usable.can_pin)
		MUST(pin_to_all());
	return before;
}

int pin_to_all(void)
{
	int ids[OS_MAX_CPUS];

	for (int i = 0; i < cpus->count; i++)
		ids[i] = cpus->at[i].id;
	return os_pin(ids, cpus->count);
}

void pin_to(int cpu)
{
	if (cpu >= 0 && os_pin(&cpu, 1))
		fail_errno("cannot move to CPU %d", cpu);
}

const struct os_cpu *probe_cpus(int *count)
{
	*count = cpus->count;
	return cpus->at;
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
