/* Whether another run is in progress on this machine. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include "run/process.h"
#include "run/say.h"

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
