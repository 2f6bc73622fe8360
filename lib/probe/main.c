/* A probe's life: read the command line, then measure, list or plan its points. */
#include "base/build.h"
#include "probe/cpus.h"
#include "probe/steps.h"

/* The probe and --lmbench may add to the request, as if the user had typed more. */
static struct points prepare_points(void)
{
	lmbench_set_defaults();
	if (request->probe->prepare)
		request->probe->prepare();
	lmbench_choose_cases();
	return requested_points();
}

static void print_list(struct points points)
{
	for (size_t i = 0; i < points.count; i++) {
		char label[200];

		label_point(&points.at[i], true, label, sizeof label);
		printf("%-38s  %s\n", points.at[i].name, label);
	}
}

static int measure_each_file(struct points points)
{
	int status = measure_points(points);

	while (!status && take_next_file())
		status = measure_points(points);
	return status;
}

int probe_main(const struct probe *probe, int argc, char **argv)
{
	on_failure.program = probe->name;
	hold_standard_streams();
	if (probe->bare && argc == 1) {
		probe->bare();
		return 0;
	}
	cpus_read();
	read_command_line(probe, argc, argv);
	on_failure.hide_directories = request->format == RECORD;
	if (request->action == MEASURE)
		return measure_each_file(prepare_points());
	if (request->action == LIST)
		print_list(prepare_points());
	else if (request->action == PLAN)
		print_plan(prepare_points());
	else if (request->action == HELP)
		print_help();
	else
		printf("%s (osgauge) %s\n", probe->name, OSGAUGE_VERSION);
	flush_output();
	return 0;
}
