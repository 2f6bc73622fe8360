#include "run/executor.h"

#include <string.h>

#include "base/public.h"
#include "run/process.h"
#include "run/say.h"

const char *const *wrapped(const struct task *task, const char *const command[])
{
	struct words all = {0};

	if (!*task->wrapper)
		return command;
	add_words(&all, COMMAND("/bin/sh", "-c", kept("%s \"$@\"", task->wrapper), "sh"));
	add_words(&all, command);
	return all.at;
}

void begin_answer(struct answer *answer, const struct task *task)
{
	char *output = answer->output ? answer->output : lasting(MAX_JOB_OUTPUT + 1, 1);

	*output = '\0';
	*answer = (struct answer){output, .reason = "", .wrapped = *task->wrapper};
}

void add_output(struct answer *answer, const char *line)
{
	char *end = answer->output + answer->length;

	answer->overflowed |= answer->length + strlen(line) >= MAX_JOB_OUTPUT;
	if (!answer->overflowed)
		answer->length += (size_t)sprintf(end, "%s\n", line);
}

void end_answer(struct answer *answer, const char *error)
{
	const char *how = "gave no answer";

	if (answer->overflowed || answer->timed_out) {
		answer->status = -SIGKILL;
		how = answer->overflowed
		          ? "printed too much"
		          : kept("timed out: no progress in %u s", answer->timed_out);
	} else if (answer->status < 0) {
		how = kept("crashed: signal %d (%s)", -answer->status,
		           strsignal(-answer->status));
	} else if (answer->status) {
		how = kept("exit status %d", answer->status);
	}
	if (!*error)
		answer->reason = how;
	else if (answer->status == STATUS_NOT_POSSIBLE && !answer->wrapped)
		answer->reason = kept("%s", error);
	else
		answer->reason =
		    kept("%s%s%s", how, answer->wrapped ? QUOTING : ": ", error);
}
