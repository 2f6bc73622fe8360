#include "run/executor.h"

#include <string.h>

#include "base/public.h"
#include "run/say.h"

struct outcome outcome_of(struct ending ending, uint32_t length)
{
	struct outcome outcome = {.status = -1, .length = length};
	char *const reason = outcome.reason;
	const size_t size = sizeof outcome.reason;

	if (ending.overflowed) {
		append(reason, size, "printed too much");
	} else if (ending.timed_out) {
		append(reason, size, "timed out: no progress in %u s", ending.timed_out);
	} else if (ending.status < 0) {
		append(reason, size, "crashed: signal %d (%s)", -ending.status,
		       strsignal(-ending.status));
	} else {
		outcome.status = ending.status;
		if (!outcome.status)
			append(reason, size, "gave no answer");
		else if (outcome.status != STATUS_NOT_POSSIBLE || !*ending.error)
			append(reason, size, "exit status %d", outcome.status);
	}
	if (*ending.error && *reason)
		append(reason, size, "%s", ending.wrapped ? QUOTING : ": ");
	append(reason, size, "%s", ending.error);
	flatten(reason);
	return outcome;
}
