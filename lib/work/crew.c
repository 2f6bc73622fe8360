#include "work/crew.h"

struct crew_result crew_result;

static struct crew crew;
static struct histogram all;
static int ready[2], gate[2];

static struct shared {
	uint64_t deadline;
	_Alignas(128) atomic_ulong turns;
} * shared;

static bool take_turn(struct worker *worker)
{
	if (!crew.requests)
		return !crew.each || worker->times.count < crew.each;
	worker->turn = atomic_fetch_add_explicit(&shared->turns, 1, memory_order_relaxed);
	return worker->turn < crew.requests;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	char byte = 0;

	if (crew.block)
		worker->pattern = pattern_new(crew.block);
	if (crew.prepare)
		crew.prepare(worker);
	xwrite(ready[1], &byte, 1);
	xread(gate[0], &byte, 1);

	/* One request's end is the next one's start: a single look at the clock. */
	const uint64_t deadline = shared->deadline;
	uint64_t start = now_ns(), last_alive = start;

	while (start < deadline && take_turn(worker)) {
		crew.request(worker);

		const uint64_t end = now_ns();

		histogram_add(&worker->times, end - start);
		start = crew.chore && crew.chore() ? now_ns() : end;
		if (end - last_alive > 50 * MS) {
			last_alive = end;
			probe_alive();
		}
	}
	if (crew.conclude)
		crew.conclude(worker);
	if (crew.processes && crew.block)
		worker->disk_blocks = os_input_blocks();
	return NULL;
}

/* Returns once it is ready. A process that dies sooner closes the pipe. */
static void start_worker(struct worker *worker)
{
	MUST(pipe(ready));
	if (!crew.processes) {
		worker->thread = thread_start(work, worker);
	} else if (xfork()) {
		xclose(ready[1]);
	} else {
		work(worker);
		_exit(0);
	}
	PROVE(MUST(read(ready[0], &(char){0}, 1)), "a worker ended early");
	xclose(ready[0]);
	if (!crew.processes)
		xclose(ready[1]);
}

void crew_run(struct crew which)
{
	static const char go[MAX_WORKERS];
	struct worker *workers = xshared(which.size * sizeof *workers);

	crew = which;
	if (crew.processes)
		probe_need_memory(crew.size * (crew.block ? 512 : 256) * KIB);
	shared = xshared(sizeof *shared);
	MUST(pipe(gate));
	for (uint64_t i = 0; i < crew.size; i++, probe_alive()) {
		workers[i].index = i;
		workers[i].seed = i << 32 | 1;
		start_worker(&workers[i]);
	}
	usage_start(TIMED_WORK);
	shared->deadline = crew.ms ? now_ns() + crew.ms * MS : UINT64_MAX;
	xwrite(gate[1], go, crew.size);
	/* In any order: the others may be waiting for one that has died. */
	for (uint64_t i = 0; i < crew.size; i++)
		if (crew.processes)
			xwait(-1, 0);
		else
			MUST_ZERO(pthread_join(workers[i].thread, NULL));
	if (crew.close)
		crew.close();
	crew_result = (struct crew_result){workers, .used = usage_stop()};
	for (uint64_t i = 0; i < crew.size; i++) {
		histogram_merge(&all, &workers[i].times);
		crew_result.bytes += workers[i].bytes;
		add_disk_reads(workers[i].disk_blocks);
	}
	crew_result.done = all.count;
	PROVE(crew_result.done, "no request was made in the time allowed");
}

/* The mean and deviation between workers, of their requests or of the time in them. */
static void report_fairness(struct figure mean, struct figure deviation)
{
	const bool time = mean.unit == LATENCY;

	mean.value = (double)(time ? all.sum : all.count) / (double)crew.size;
	for (uint64_t i = 0; i < crew.size; i++) {
		const struct histogram *own = &crew_result.workers[i].times;

		deviation.value +=
		    pow((double)(time ? own->sum : own->count) - mean.value, 2);
	}
	deviation.value = sqrt(deviation.value / (double)crew.size);
	deviation.unit = mean.unit;
	deviation.resolution = time ? fmax((double)clock_step_ns(), 1) : 1;
	mean.role = deviation.role = DETAIL;
	mean.better = deviation.better = NEITHER;
	probe_report(mean);
	if (crew.size > 1)
		probe_report(deviation);
}

void crew_report(enum probe_unit unit)
{
	const double ns = crew_result.used.wall_ns;

	probe_report_work(unit == RATE ? crew_result.done : crew_result.bytes, ns, unit);
	if (unit != RATE)
		report_detail("rate", "requests", (double)crew_result.done * 1e9 / ns,
		              RATE);
	else if (crew_result.bytes)
		report_detail("bandwidth", "data", (double)crew_result.bytes * 1e3 / ns,
		              BANDWIDTH);
	report_detail("count", "count", (double)crew_result.done, NUMBER);
	report_time("min", (double)all.min);
	/* One request ends where the next begins, so the clock's roundings cancel. */
	probe_report((struct figure){"avg", "avg", (double)all.sum / (double)all.count,
	                             LATENCY, DETAIL, .resolution = 1});
	report_percentiles(&all, P95 | P99, NULL);
	report_time("max", (double)all.max);
	report_fairness(
	    (struct figure){"events_mean", "a worker's requests", .unit = NUMBER},
	    (struct figure){"events_dev", .label = "deviation of the requests"});
	report_fairness((struct figure){"time_mean", "a worker's time", .unit = LATENCY},
	                (struct figure){"time_dev", .label = "deviation of the time"});
}
