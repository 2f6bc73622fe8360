#include "run/neighbours.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include "run/outcome.h"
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
	if (seen) {
		say("another run is in progress; each will disturb the other");
		/* Stay long enough for the other run to see this one. */
		poll(NULL, 0, TICK_MS * 3 / 2);
	}
	return seen;
}
