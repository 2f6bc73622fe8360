/* A probe's life: read the command line, then measure, list or plan its points. */
#include "base/build.h"
#include "probe/steps.h"

static int act(void)
{
	int status = 0;

	/* The probe and --lmbench may add to the request, as if the user had typed more.
	 */
	lmbench_set_defaults();
	if (request->probe->prepare)
		request->probe->prepare();
	lmbench_choose_cases();

	const struct points points = requested_points();

	if (request->plan)
		print_plan(points);
	else if (request->list)
		for (size_t i = 0; i < points.count; i++)
			printf("%-38s  %s\n", points.at[i].name,
			       point_label(&points.at[i], true));
	else
		while (!(status = measure_points(points)) && take_next_file())
			;
	return status;
}

int probe_main(const struct probe *probe, int argc, char **argv)
{
	int status = 0;

	on_failure.program = probe->name;
	hold_standard_streams();
	if (probe->bare && argc == 1) {
		probe->bare();
		return 0;
	}
	cpus_read();
	read_command_line(probe, argv);
	on_failure.hide_directories = request->format == RECORD;
	if (request->help)
		print_help();
	else if (request->version)
		printf("%s (osgauge) %s\n", probe->name, OSGAUGE_VERSION);
	else
		status = act();
	flush_output();
	return status;
}
