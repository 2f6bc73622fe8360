/* What else runs on this machine: other tasks, and a host's other guests. */
#include "os/describe/facts.h"

void describe_load(const struct os_cpu_times *start)
{
	const double fewest_ticks = 100; /* or one tick would look like a lot */
	const double load = os_load_average();
	const int running = os_running_tasks();
	struct os_cpu_times then = start ? *start : (struct os_cpu_times){0}, now = then;

	os_cpu_times(&now);
	const double stolen = (double)now.stolen - (double)then.stolen;
	const double worked = (double)(now.user + now.system + now.interrupt) -
	                      (double)(then.user + then.system + then.interrupt);

	if (load >= 0)
		fact(start ? "load_end" : "load", kept("%.2f", load));
	if (running >= 0)
		fact(start ? "running_end" : "running", kept("%d", running));
	if (stolen >= 0 && worked >= fewest_ticks)
		fact(start ? "stolen" : "stolen_since_boot",
		     kept("%.1f", 100 * stolen / (stolen + worked)));
}
