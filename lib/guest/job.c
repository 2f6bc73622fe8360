#include "guest/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guest/protocol.h"
#include "guest/symptoms.h"
#include "run/process.h"
#include "run/say.h"

#define LOGGED "the kernel logged "

static void print_orders(FILE *out, const char *order, const char *const words[])
{
	for (; words && *words; words++) {
		fprintf(out, "%s ", order);
		for (const char *at = *words; *at; at++)
			putc(*at == '\n' ? NEWLINE_IN_ORDER : *at, out);
		putc('\n', out);
	}
}

void begin_job(struct guest_job *job, const struct task *task, uint32_t patience)
{
	size_t length;

	free(job->orders);
	if (!job->output)
		job->output = lasting(MAX_JOB_OUTPUT + 1, 1);
	*job->output = '\0';
	*job = (struct guest_job){
	    .patience = patience, .wrapped = *task->wrapper, .output = job->output};
	FILE *out = open_memstream(&job->orders, &length);

	if (!out)
		give_up("keep a job");
	print_orders(out, "env", task->variables);
	if (job->wrapped)
		print_orders(
		    out, "arg",
		    COMMAND("/bin/sh", "-c", kept("%s \"$@\"", task->wrapper), "sh"));
	print_orders(out, "arg", task->command);
	if (fputs("run\n", out) < 0 || fclose(out))
		give_up("keep a job");
}

static void add_output(struct guest_job *job, const char *line)
{
	job->overflowed |= job->outcome.length + strlen(line) >= MAX_JOB_OUTPUT;
	if (!job->overflowed)
		job->outcome.length +=
		    (uint32_t)sprintf(job->output + job->outcome.length, "%s\n", line);
}

static void blame_last_case(struct guest_job *job)
{
	if (!job->complaint)
		return;
	const char *name = strchr(job->last_case, ' ');

	say(LOGGED "%s%s%s", job->complaint, name ? ", during" : "", name ? name : "");
	if (name)
		add_word(&job->failures,
		         kept("fail %s " LOGGED "%s", job->last_case, job->complaint));
	job->complaint = NULL;
}

/* "ROUND NAME" of a line that answers for a case, without any /stat=. Or "". */
static void case_of(const char *line, char *name, size_t size)
{
	*name = '\0';
	if (!matches_any(line, "value?[0-9]* fail?[0-9]*") || !strchr(line, ' '))
		return;
	const char *round = line + strcspn(line, " ") + 1,
	           *end = round + strcspn(round, " ");

	end += *end ? 1 + strcspn(end + 1, " ") : 0;
	append(name, size, "%.*s", (int)(end - round), round);
	if (strstr(name, "/stat="))
		*strstr(name, "/stat=") = '\0';
}

static void take_output(struct guest_job *job, const char *line)
{
	char name[sizeof job->last_case];

	add_output(job, line);
	case_of(line, name, sizeof name);
	if (!*name)
		return;
	memcpy(job->last_case, name, sizeof name);
	blame_last_case(job);
}

static void take_end(struct guest_job *job, int status)
{
	struct outcome *outcome = &job->outcome;

	*outcome =
	    outcome_of((struct ending){status, job->timed_out ? job->patience : 0,
	                               job->overflowed, job->wrapped, job->last_error},
	               outcome->length);
	/* The case that was cut short has not answered. */
	if (status && job->complaint)
		append(outcome->reason, sizeof outcome->reason, "; " LOGGED "%s",
		       job->complaint);
	else
		blame_last_case(job);
}

bool take_job_line(struct guest_job *job, const char *kind, const char *text)
{
	if (!strcmp(kind, "out"))
		take_output(job, text);
	else if (!strcmp(kind, "log") && !job->complaint)
		job->complaint = complaint_in(text);
	else if (!strcmp(kind, "err") && *text)
		snprintf(job->last_error, sizeof job->last_error, "%s", text);
	else if (!strcmp(kind, "end"))
		take_end(job, (int)strtol(text, NULL, 10));
	return !strcmp(kind, "end");
}

static bool has_failed(const struct guest_job *job, const char *line)
{
	char name[sizeof job->last_case];

	case_of(line, name, sizeof name);
	for (size_t i = 0; starts_with(line, "value ") && i < job->failures.count; i++)
		if (starts_with(job->failures.at[i], kept("fail %s ", name)))
			return true;
	return false;
}

void apply_complaints(struct guest_job *job)
{
	if (!job->failures.count)
		return;
	const struct words lines = split_words(job->output, "\n");

	job->outcome.length = 0;
	for (size_t i = 0; i < lines.count; i++)
		if (!has_failed(job, lines.at[i]))
			add_output(job, lines.at[i]);
	for (size_t i = 0; i < job->failures.count; i++)
		add_output(job, job->failures.at[i]);
}
