#include "probe/cpus.h"

#include "probe/place.h"
#include "stats/stats.h"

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

enum { LINES = 128, TRIES = 5 };

/* Far apart and out of order, so that none is fetched along with another. */
static volatile struct {
	_Alignas(512) unsigned next;
} lines[LINES];

static unsigned place_of(unsigned step)
{
	return step * (step + 1) / 2 % LINES;
}

static double time_lines(int writer, int reader)
{
	if (os_pin(&writer, 1))
		return 0;
	for (unsigned step = 0; step < LINES; step++)
		lines[place_of(step)].next = place_of(step + 1);
	if (os_pin(&reader, 1))
		return 0;
	const uint64_t start = now_ns();

	for (unsigned step = 0, at = 0; step < LINES; step++)
		at = lines[at].next;
	return (double)(now_ns() - start) / LINES;
}

double cpu_distance(int writer, int reader)
{
	double tries[TRIES];

	for (int i = 0; i < TRIES; i++)
		tries[i] = time_lines(writer, reader);
	if (cpus->can_pin)
		MUST(pin_to_all());
	sort_numbers(tries, TRIES);
	return sorted_median(tries, TRIES);
}
