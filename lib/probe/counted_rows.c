/* Under --counted: which points a guest counts, and what their rows become. */
#include "probe/counted.h"
#include "probe/marks.h"
#include "probe/method.h"

#define ONE_CPU "needs two CPUs: QEMU 10 or later, and a kernel with SMP and ACPI"

/* By the title: a probe may give a section another rank. */
static bool is_in(const struct probe_case *which, const char *section)
{
	return strstr(which->section ? which->section : request->probe->section,
	              strchr(section, ' '));
}

static const char *why_not_counted(const struct point *point)
{
	const struct probe_case *which = point->which;
	const uint64_t copies = own_value(point, OWN_COPIES);
	const uint64_t placing = own_value(point, OWN_CPUS);
	const bool shares_cpu =
	    in_name(point, own_index(OWN_CPUS)) && placing == SAME_CPU;
	/* The emulator's turns would decide how much of a stream is batched. */
	const bool both_work =
	    has_flag(which, NEVER_IDLE) ||
	    (has_flag(which, PAIR) && request->probe->unit == BANDWIDTH);

	if (is_in(which, MEMORY_BANDWIDTH) || is_in(which, MEMORY_LATENCY) ||
	    is_in(which, HARDWARE) ||
	    (is_in(which, WORKLOADS) && request->probe->unit != LATENCY))
		return "a count of instructions cannot see the speed of memory or the "
		       "CPU";
	if (has_flag(which, SPINS) || (both_work && !shares_cpu))
		return "it needs CPUs that are busy at the same time";
	if (cpus->count < 2 && (copies > 1 || placing != SAME_CPU))
		return ONE_CPU;
	if (copies > 2 || (copies > 1 && which->measure))
		return "a count is of one copy, or of two that the library can run in "
		       "turns";
	return NULL;
}

/* An emulator is slow, so sweeps and long cases wait until they are asked for. */
static struct points countable_points(struct points points)
{
	enum { LONG_MS = 150 };
	const bool all = request->profile == FULL || request->names.count;
	size_t count = 0;

	/* Every count comes with its profile, which leaves nothing to --why. */
	if (!request->plan)
		return request->why ? (struct points){0} : points;
	for (const struct point *point = points.at; point < points.at + points.count;
	     point++) {
		const struct probe_case *which = point->which;

		if (has_flag(which, CONTROL))
			continue;
		if (why_not_counted(point)) {
			printf("skip %s %s\n", point->name, why_not_counted(point));
			continue;
		}
		points.at[count++] = *point;
		if (!all && (!point->headline ||
		             (which->cost_ms >= LONG_MS && !has_flag(which, DISK))))
			printf("optional %s\n", point->name);
	}
	return (struct points){points.at, count};
}

static const char *before_counting(const struct point *point)
{
	if (why_not_counted(point))
		return why_not_counted(point);
	/* A process that began on the other CPU would have to flush its TLB too. */
	if (is_unpinned(point))
		MUST(pin_to_all());
	else
		pin_to(cpus->at->id);
	open_mailbox();
	send_symbols();
	count_prepare(own_value(point, OWN_COPIES));
	return NULL;
}

static bool is_of_time(enum probe_unit unit)
{
	return unit == LATENCY || unit == BANDWIDTH || unit == RATE || unit == CYCLES ||
	       unit == MEGAHERTZ || unit == PERCENT;
}

static void add_counters(struct span_use *use, struct totals totals, double scale)
{
	struct counter *next = use->counters;

	for (; next->name; next++)
		next->count *= scale;
	*next++ = (struct counter){"locked_instructions", totals.locked};
	*next = (struct counter){"address_space_switches", totals.address_space_switches};
}

/* The first copy's times give way to the plugin's counts. */
static void take_counts(const struct point *point, struct result *result)
{
	const struct figure own = *result->metrics;
	int count = 0;

	for (int i = 0; i < result->count; i++)
		if (!is_of_time(result->metrics[i].unit))
			result->metrics[count++] = result->metrics[i];
	result->count = count;
	result->control_ns = 0;
	result->busy = result->paged = result->stopped = false;
	if (!*own.stat && !is_of_time(own.unit))
		return;
	if (!(mailbox->units > 0)) {
		add_figure(
		    result,
		    (struct figure){.missing = "it does not mark its work for counting"});
		return;
	}
	send_symbols(); /* a command may have loaded a module */
	result->use.units = mailbox->units /= units_in(&own);
	snprintf(mailbox->text, sizeof mailbox->text, "%s", point->name);
	mark(REPORT, 0);

	const struct totals totals = mailbox->totals;

	add_figure(result,
	           (struct figure){.value = totals.instructions,
	                           .unit = own.unit == BANDWIDTH ? INSTRUCTIONS_A_MB
	                                                         : INSTRUCTION_COUNT,
	                           .better = LOWER});
	add_counters(&result->use, totals, units_in(&own));
	if (own_value(point, OWN_COPIES) > 1 || own_value(point, OWN_AS))
		add_figure(
		    result,
		    (struct figure){
		        "line_moves", "line moves", totals.line_moves, LINE_MOVES,
		        .better = LOWER,
		        .missing = totals.line_moves >= 0 ? NULL
		                   : cpus->count < 2
		                       ? ONE_CPU
		                       : "it needs two copies, of short operations"});
}

static const char *scale_to_two(const struct probe_case *which)
{
	const char *keys = kept("%s/copies=2", which->scaling);

	return has_flag(which, THREAD_SAFE) ? kept("%s %s/as=threads", keys, keys) : keys;
}

const struct method counted_method = {
    .scaling = scale_to_two,
    /* An emulator takes minutes over a large file, and counts the same for each MB. */
    .largest_file = 16 * MIB,
    .keeps_deadline = false, /* the host times a counted guest out */
    .choose = countable_points,
    .before = before_counting,
    .after = take_counts,
    .time = count_operations,
    .pause = count_pause,
    .resume = count_resume,
    .begin = count_begin,
    .end = count_end,
    .units = count_units,
};
