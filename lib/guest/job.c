#include "guest/job.h"

#include <stdlib.h>
#include <string.h>

#include "guest/protocol.h"
#include "guest/symptoms.h"
#include "run/process.h"
#include "run/say.h"

#define LOGGED "the kernel logged "

extern char **environ;

static void add_orders(struct words *orders, const char *order, const char *const words[])
{
	for (; words && *words; words++) {
		char *line = kept("%s %s", order, *words);

		for (char *newline; (newline = strchr(line, '\n'));)
			*newline = NEWLINE_IN_ORDER;
		add_word(orders, line);
	}
}

/* Our programs and the scratch directory have other paths there. */
static struct words command_in_guest(const char *const command[], const char *name,
                                     const struct machine *machine)
{
	struct words words = {0};

	if (!strcmp(*command, probes_tool(machine->probes, "env")))
		return split_words(GUEST_BIN "/tools/env " GUEST_SCRATCH, " ");
	if (has_word(&machine->probes->names, name))
		add_words(&words, COMMAND(kept(GUEST_BIN "/%s", name),
		                          machine->counting ? "--counted" : NULL));
	else
		add_word(&words, *command);
	add_words(&words, command + 1);
	return words;
}

void begin_job(struct guest_job *job, const struct task *task,
               const struct machine *machine)
{
	const char *path = getenv("PATH"), *slash = strrchr(*task->command, '/');
	const char *name = slash ? slash + 1 : *task->command;
	const bool runs_commands = !strcmp(name, "lat_cmd");
	const struct words command = command_in_guest(task->command, name, machine);
	struct words orders = {0};

	/* Only the user's commands get our environment: its size would change counts. */
	if (runs_commands)
		add_orders(&orders, "env", (const char *const *)environ);
	add_orders(&orders, "env", task->variables);
	add_orders(&orders, "env",
	           COMMAND("OSGAUGE_SCRATCH=" GUEST_SCRATCH, "TMPDIR=" GUEST_SCRATCH,
	                   kept("OSGAUGE_GUEST_FS=%s", machine->filesystem),
	                   kept("PATH=" GUEST_MODULE_TOOLS ":%s:/usr/sbin:/sbin",
	                        path ? path : "/usr/bin:/bin")));
	add_orders(&orders, "arg", wrapped(task, command.at));
	*job = (struct guest_job){job->answer, join_words(&orders, "\n"), .error = ""};
	job->patience =
	    (runs_commands || machine->mkfs ? SLOW_PATIENCE : PATIENCE) * task->timeout;
	begin_answer(&job->answer, task);
}

static void blame_last_case(struct guest_job *job)
{
	if (job->complaint && job->last_case) {
		say(LOGGED "%s, during%s", job->complaint, strchr(job->last_case, ' '));
		add_output(&job->answer,
		           kept("fail %s " LOGGED "%s", job->last_case, job->complaint));
		add_word(&job->blamed, job->last_case);
	} else if (job->complaint) {
		say(LOGGED "%s", job->complaint);
	}
	job->complaint = NULL;
}

static void take_output(struct guest_job *job, const char *line)
{
	char round[16], name[256];

	add_output(&job->answer, line);
	if (!matches_any(line, "value?[0-9]* fail?[0-9]*") ||
	    sscanf(line, "%*s %15s %255s", round, name) != 2)
		return;
	job->last_case = kept("%s %s", round, without_stat(name));
	blame_last_case(job);
}

static void erase_lines(char *text, const char *start)
{
	while ((text = strstr(text, start)))
		memset(text, '\n', strcspn(text, "\n"));
}

static void take_end(struct guest_job *job, int status)
{
	struct answer *answer = &job->answer;

	answer->status = status;
	end_answer(&job->answer, job->error);
	/* The case that was cut short has not answered. */
	if (status && job->complaint)
		answer->reason = kept("%s; " LOGGED "%s", answer->reason, job->complaint);
	else
		blame_last_case(job);
}

struct answer job_answer(struct guest_job *job)
{
	/* Their values hold the cost of printing the complaint. */
	for (size_t i = 0; i < job->blamed.count; i++) {
		char *output = job->answer.output;

		erase_lines(output, kept("value %s ", job->blamed.at[i]));
		erase_lines(output, kept("value %s/stat=", job->blamed.at[i]));
	}
	return job->answer;
}

bool take_job_line(struct guest_job *job, const char *kind, const char *text)
{
	if (!strcmp(kind, "out"))
		take_output(job, text);
	else if (!strcmp(kind, "log") && !job->complaint)
		job->complaint = complaint_in(text);
	else if (!strcmp(kind, "err"))
		job->error = kept("%s", text);
	else if (!strcmp(kind, "end"))
		take_end(job, (int)strtol(text, NULL, 10));
	return !strcmp(kind, "end");
}
