/* From nanoseconds and operations to the figure that is shown. */
#include "probe/figures.h"
#include "tests/check.h"

/* 1,000 operations of 4 units in 2 ms; in the undisturbed batches, 1,600 ns each. */
static const struct tally timed = {.ns = 2e6, .ops = 1000, .calm = {.value = 1600}};

static void check_unit(enum probe_unit unit, double whole, double calm)
{
	const struct figure figure = own_figure(&timed, &timed, unit, 4);

	CHECK_NEAR(figure.value, whole, 1e-6);
	CHECK_NEAR(figure.calm.value, calm, 1e-6);
}

static void each_unit_has_its_scale(void)
{
	check_unit(LATENCY, 500, 400);
	check_unit(BANDWIDTH, 2, 2.5);
	check_unit(RATE, 2e6, 2.5e6);
}

static void derived_figures_keep_their_undisturbed_part(void)
{
	struct tally finished = timed;

	finished.ns -= 1e6;
	CHECK_NEAR(own_figure(&timed, &finished, LATENCY, 1).value, 1000, 1e-6);
	CHECK_NEAR(own_figure(&timed, &finished, LATENCY, 1).calm.value, 600, 1e-6);
	CHECK_NEAR(calm_in_proportion(&timed, 50).value, 40, 1e-6);
}

static struct figure of_two_copies(enum probe_unit unit, double second_level)
{
	static struct result copies[2];

	for (int i = 0; i < 2; i++) {
		copies[i].count = 1;
		copies[i].metrics[0] = (struct figure){
		    .value = i ? 30 : 10,
		    .unit = unit,
		    .calm = {
		        .value = i ? 20 : 8, .mhz = 3000, .level = i ? second_level : 1}};
	}
	combine_copies(copies, 2);
	return copies->metrics[0];
}

static void copies_add_rates_and_average_times(void)
{
	const struct figure time = of_two_copies(LATENCY, 1),
	                    rate = of_two_copies(BANDWIDTH, 1);

	CHECK(time.value == 20 && time.calm.value == 14 && time.calm.mhz == 3000);
	CHECK(rate.value == 40 && rate.calm.value == 28 && rate.calm.mhz == 3000);
	CHECK(of_two_copies(RATE, 1.5).calm.value == 0);
}

int main(void)
{
	RUN(each_unit_has_its_scale);
	RUN(derived_figures_keep_their_undisturbed_part);
	RUN(copies_add_rates_and_average_times);
	return TESTS_STATUS;
}
