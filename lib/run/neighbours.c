#include "run/neighbours.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include "base/words.h"
#include "run/process.h"
#include "run/say.h"

/* As a share of the time that the CPUs had work. */
static const char *stolen_line(const char *key, struct os_cpu_times start)
{
	const double fewest_ticks = 100; /* or one tick would look like a lot */
	struct os_cpu_times now = {0};

	os_cpu_times(&now);
	const double stolen = (double)now.stolen - (double)start.stolen;
	const double worked = (double)(now.user + now.system + now.interrupt) -
	                      (double)(start.user + start.system + start.interrupt);

	if (stolen < 0 || worked < fewest_ticks)
		return "";
	return kept("env %s %.1f\n", key, 100 * stolen / (stolen + worked));
}

const char *load_lines(const struct os_cpu_times *start)
{
	const char *when = start ? "_end" : "";
	const double load = os_load_average();
	const int running = os_running_tasks();

	return kept("%s%s%s", load < 0 ? "" : kept("env load%s %.2f\n", when, load),
	            running < 0 ? "" : kept("env running%s %d\n", when, running),
	            start ? stolen_line("stolen", *start)
	                  : stolen_line("stolen_since_boot", (struct os_cpu_times){0}));
}

/* Each run holds a shared lock on /, so only a lone run can make it exclusive. */
static int root_directory = -1;

void announce_run(void)
{
	root_directory = open("/", O_RDONLY | O_CLOEXEC);
	flock(root_directory, LOCK_SH | LOCK_NB);
}

bool has_had_neighbour(void)
{
	static bool seen;

	if (seen || root_directory < 0)
		return seen;
	seen = flock(root_directory, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK;
	flock(root_directory, LOCK_SH | LOCK_NB);
	if (seen)
		say("another run is in progress; each will disturb the other");
	/* Stay for more than a tick, so that the other run sees this one. */
	for (const double end = seconds_now() + 1.5 / TICKS_PER_SECOND;
	     seen && seconds_now() < end;)
		poll(NULL, 0, 10);
	return seen;
}
