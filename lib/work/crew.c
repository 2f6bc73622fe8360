#include "work/crew.h"

#include <math.h>

#include "work/further.h"

enum { MS = 1000000 };

static struct crew *crew;
static int ready[2], gate[2];

static struct shared {
	uint64_t deadline;
	_Alignas(128) atomic_ulong turns;
} * shared;

static bool take_turn(struct worker *worker)
{
	if (!crew->requests)
		return !crew->each || worker->times.count < crew->each;
	worker->turn = atomic_fetch_add_explicit(&shared->turns, 1, memory_order_relaxed);
	return worker->turn < crew->requests;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	char byte = 0;

	if (crew->prepare)
		crew->prepare(worker);
	xwrite(ready[1], &byte, 1);
	xread(gate[0], &byte, 1);

	/* One request's end is the next one's start: a single look at the clock. */
	const uint64_t deadline = shared->deadline;
	uint64_t start = now_ns(), last_alive = start;

	while (start < deadline && take_turn(worker)) {
		crew->request(worker);

		const uint64_t end = now_ns();

		histogram_add(&worker->times, end - start);
		start = crew->chore && crew->chore() ? now_ns() : end;
		if (end - last_alive > 50 * MS) {
			last_alive = end;
			probe_alive();
		}
	}
	if (crew->conclude)
		crew->conclude(worker);
	return NULL;
}

/* Returns once it is ready. A process that dies sooner closes the pipe. */
static void start_worker(struct worker *worker, pthread_t *thread)
{
	char byte = 0;

	MUST(pipe(ready));
	if (!crew->processes) {
		*thread = thread_start(work, worker);
	} else if (!xfork()) {
		work(worker);
		_exit(0);
	} else {
		xclose(ready[1]);
	}
	if (MUST(read(ready[0], &byte, 1)) != 1)
		fail("a worker ended early");
	xclose(ready[0]);
	if (!crew->processes)
		xclose(ready[1]);
}

void crew_run(struct crew *which)
{
	pthread_t *threads = xcalloc(which->size, sizeof(pthread_t));
	char *bytes = xcalloc(which->size, 1);

	crew = which;
	shared = xshared(sizeof *shared);
	crew->workers = xshared(crew->size * sizeof *crew->workers);
	MUST(pipe(gate));
	for (uint64_t i = 0; i < crew->size; i++) {
		crew->workers[i].index = i;
		crew->workers[i].seed = i << 32 | 1;
		start_worker(&crew->workers[i], &threads[i]);
		probe_alive();
	}

	const struct usage before = usage_begin();

	shared->deadline = crew->ms ? now_ns() + crew->ms * MS : UINT64_MAX;
	xwrite(gate[1], bytes, crew->size);
	/* In any order: the others may be waiting for one that has died. */
	for (uint64_t i = 0; i < crew->size; i++)
		if (crew->processes)
			xwait(-1, 0);
		else
			MUST_ZERO(pthread_join(threads[i], NULL));
	for (uint64_t i = 0; i < crew->size; i++) {
		crew->done += crew->workers[i].times.count;
		crew->bytes += crew->workers[i].bytes;
	}
	if (crew->close)
		crew->close();
	crew->used = usage_end(before);
	free(threads);
	free(bytes);
	if (!crew->done)
		fail("no request was made in the time allowed");
}

/* The mean and deviation between workers, of their requests or of the time in them. */
static void report_fairness(const struct crew *which, bool time)
{
	double mean = 0, squares = 0;

	for (uint64_t i = 0; i < which->size; i++) {
		const struct histogram *times = &which->workers[i].times;
		const double value = (double)(time ? times->sum : times->count),
		             step = value - mean;

		mean += step / (double)(i + 1);
		squares += step * (value - mean);
	}
	probe_report((struct figure){time ? "time_mean" : "events_mean",
	                             time ? "a worker's time" : "a worker's requests",
	                             mean, time ? LATENCY : NUMBER, DETAIL,
	                             .better = NEITHER});
	if (which->size > 1)
		probe_report((struct figure){
		    time ? "time_dev" : "events_dev",
		    time ? "deviation of the time" : "deviation of the requests",
		    sqrt(squares / (double)which->size), time ? LATENCY : NUMBER, DETAIL,
		    NEITHER, .resolution = time ? fmax((double)clock_step_ns(), 1) : 1});
}

void crew_report(const struct crew *which, enum probe_unit unit)
{
	static struct histogram all;
	const bool by_bytes = unit == BANDWIDTH;

	probe_span_units((double)(by_bytes ? which->bytes : which->done));
	for (uint64_t i = 0; i < which->size; i++)
		histogram_merge(&all, &which->workers[i].times);
	probe_report((struct figure){by_bytes ? "rate" : NULL,
	                             by_bytes ? "requests" : NULL,
	                             (double)which->done * 1e9 / which->used.wall_ns,
	                             RATE, .role = by_bytes ? DETAIL : AS_CASE});
	if (which->bytes || by_bytes)
		probe_report((struct figure){
		    by_bytes ? NULL : "bandwidth", by_bytes ? NULL : "data",
		    (double)which->bytes * 1e3 / which->used.wall_ns, BANDWIDTH,
		    .role = by_bytes ? AS_CASE : DETAIL});
	report_detail("count", "count", (double)which->done, NUMBER);
	report_detail_time("min", (double)all.min);
	/* One request ends where the next begins, so the clock's roundings cancel. */
	probe_report((struct figure){"avg", "avg", (double)all.sum / (double)all.count,
	                             LATENCY, DETAIL, .resolution = 1});
	report_percentiles(&all, P95 | P99, NULL);
	report_detail_time("max", (double)all.max);
	report_fairness(which, false);
	report_fairness(which, true);
}
