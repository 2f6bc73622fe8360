/* How late a sleeping process runs, at the median and in the tail. */
#include "work/further.h"

static uint64_t samples, interval_us;
static struct histogram lateness;

static void measure(void)
{
	if (probe_variant())
		soakers_start(OS_MAX_CPUS, false);
	const char *note = os_want_exact_timers() ? NULL : "any timer slack counts";
	const uint64_t step = clock_step_ns();

	probe_span_begin();
	/* On a fixed schedule, a stall counts against every wake-up that it delays. */
	for (uint64_t due = now_ns() + 1000000; lateness.count < samples;
	     due += interval_us * 1000) {
		/* To sleep for one that is overdue could make the run endless. */
		if (now_ns() < due)
			MUST(os_sleep_until(due));

		const uint64_t now = now_ns();

		PROVE(now + step >= due, "a sleep ended early");
		histogram_add(&lateness, now > due ? now - due : 0);
		probe_alive();
	}
	probe_span_end();
	report_percentiles(&lateness, P50 | P99 | P999 | IF_TEN_BEYOND, note);
	report_time("avg", (double)lateness.sum / (double)samples);
}

static const struct probe_param params[] = {
    {"samples", "wake-ups", PARAM_COUNT, &samples, "10000", .min = 20,
     .phrase = "%s samples"},
    {"interval", "microseconds between them", PARAM_COUNT, &interval_us, "100", .min = 10,
     .max = 1000000, .phrase = "every %s us"},
};

static const struct probe_case cases[] = {
    {"idle", "wake-up, idle",
     "From a timer's due time to running, with timer slack off where it can be.",
     .measure = measure, .full = "samples=100000", .full_ms = 10020, .cost_ms = 1020},
    {"busy", "wake-up, busy",
     "The same, with a spinning process of equal priority on every CPU.",
     .measure = measure, .variant = true, .flags = NEVER_IDLE, .full = "samples=100000",
     .full_ms = 10020, .cost_ms = 1020},
};

PROBE("lat_wakeup", "The median lateness of a periodic timer, and its tail.",
      "32 Context switches and wake-ups", LATENCY, SLOW, CASES(cases), PARAMS(params))
