/* A probe's life: read the command line, then measure and print each point. */
#include "probe/session.h"

struct request request;
struct current current = {.copy = -1};

/* A file opened later must not become standard output. */
static void check_standard_descriptors(void)
{
	for (int fd = 0; fd <= STDERR_FILENO; fd++) {
		if (fcntl(fd, F_GETFD) != -1 || errno != EBADF)
			continue;
		if (fd == STDOUT_FILENO)
			fail("standard output is closed");
		xopen("/dev/null", O_RDWR);
	}
}

/* A case with a run function stretches its span for --for; the others repeat. */
static int supervise_for_long_enough(const struct point *point)
{
	const uint64_t end = now_ns() + request.for_s * 1000000000;
	int status = supervise_point(point);

	while (!status && now_ns() < end)
		status = supervise_point(point);
	return status;
}

static int measure_all(struct points points)
{
	bool measured = false;
	int trouble = 0;

	start_supervising();
	for (size_t i = 0; i < points.count; i++) {
		const struct point *point = &points.at[i];
		const int status = supervise_for_long_enough(point);

		if (status) {
			print_trouble(point, status, current.session->reason);
		} else {
			combine_copies(current.session->copies,
			               (int)own_value(point, OWN_COPIES));
			add_scaling(point, current.session->copies);
			print_findings(point, current.session->copies);
		}
		measured |= !status;
		if (status && status != EXIT_SKIPPED)
			trouble = status;
	}
	stop_supervising();
	if (trouble)
		return trouble;
	return measured ? 0 : EXIT_SKIPPED;
}

int probe_main(const struct probe *probe, int argc, char **argv)
{
	static struct points points;

	request.probe = probe;
	check_standard_descriptors();
	read_command_line(probe, argc, argv);
	read_budgets();
	if (request.format == LMBENCH)
		lmbench_set_defaults();
	if (probe->prepare)
		probe->prepare();
	if (request.format == LMBENCH)
		lmbench_choose_cases();
	points = requested_points();
	if (request.for_s)
		points.count = 1;
	if (request.action == MEASURE)
		return measure_all(points);
	if (request.action == LIST)
		print_list(points);
	else
		print_plan(points);
	flush_output();
	return 0;
}
