#include "run/record.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "run/say.h"
#include "run/sides.h"

#define NUMBER_CHARACTERS "0123456789.eE+-"

enum { MAX_PROBE_LINE = 2000, METRIC_FIELDS = 9, FIRST_NAME = 5 };

struct attempt {
	struct record *record;
	char round[16];
	const char **waiting; /* names with no answer yet; ends with NULL */
	bool mark_stopped; /* the job was suspended, and cannot say during which value */
	bool hung_at_end;  /* after its last answer */
};

/* A further figure answers for its name. */
static void stop_waiting(struct attempt *attempt, const char *metric)
{
	const char **still = attempt->waiting;

	for (const char **name = attempt->waiting; *name; name++) {
		const size_t length = strlen(*name);

		if (!starts_with(metric, *name) ||
		    (metric[length] && !starts_with(metric + length, "/stat=")))
			*still++ = *name;
	}
	*still = NULL;
}

static void add_failure(struct attempt *attempt, const char *name, const char *problem,
                        const char *detail)
{
	struct record *record = attempt->record;

	fprintf(record->writer.lines, "fail %s %s %s%.400s\n", attempt->round, name,
	        problem, detail);
	record->failures++;
	if (starts_with(detail, "timed out"))
		dictionary_add(&record->retired, name);
	stop_waiting(attempt, name);
}

static void add_skip(struct attempt *attempt, const char *name, const char *reason)
{
	struct record *record = attempt->record;
	const uint32_t known = record->retired.count;

	if (dictionary_add(&record->retired, name) == known)
		fprintf(record->writer.lines, "skip %s %s\n", name, reason);
	stop_waiting(attempt, name);
}

static void add_once(struct record *record, const char *kind, const char *subject,
                     const char *line)
{
	const uint32_t known = record->said.count;
	char key[MAX_PROBE_LINE] = "";

	append(key, sizeof key, "%s %s", kind, subject);
	if (dictionary_add(&record->said, key) == known)
		fprintf(record->writer.lines, "%s\n", line);
}

static bool is_positive(const char *text)
{
	char *end;
	const double number = strtod(text, &end);

	return !text[strspn(text, NUMBER_CHARACTERS)] && !*end && isfinite(number) &&
	       number >= 0;
}

/* False if the line is not one that a probe may print. */
static bool take_line(struct attempt *attempt, const char *line)
{
	char copy[MAX_PROBE_LINE] = "", *rest;
	const char *field[METRIC_FIELDS];
	int count = 0;

	if (!append(copy, sizeof copy, "%s", line))
		return false;
	for (char *word = strtok_r(copy, " ", &rest); word && count < METRIC_FIELDS;
	     word = strtok_r(NULL, " ", &rest))
		field[count++] = word;
	if (count < 3)
		return !strcmp(line, "alive");
	const char *kind = field[0];
	const bool has_round = !strcmp(kind, "value") || !strcmp(kind, "fail");
	const char *subject = field[1 + has_round];

	if (!is_metric_name(subject) ||
	    (has_round && (count < 4 || strcmp(field[1], attempt->round) != 0)))
		return false;
	const char *text = line + (field[2 + has_round] - copy);

	if (!strcmp(kind, "fail")) {
		add_failure(attempt, subject, "", text);
	} else if (!strcmp(kind, "skip")) {
		add_skip(attempt, subject, text);
	} else if (matches_any(kind, "counters samples function")) {
		fprintf(attempt->record->writer.lines, "%s\n", line);
	} else if (!has_round) {
		if (!matches_any(kind, "note env") &&
		    (strcmp(kind, "metric") != 0 || count < METRIC_FIELDS ||
		     !strchr(line, '|')))
			return false;
		add_once(attempt->record, kind, subject, line);
	} else if (count < 5 || !is_positive(field[3]) ||
	           field[4][strspn(field[4], NUMBER_CHARACTERS)]) {
		add_failure(attempt, subject, "impossible value: ", field[3]);
	} else {
		fprintf(attempt->record->writer.lines, "%s%s\n", line,
		        attempt->mark_stopped ? " stopped" : "");
		if (!attempt->mark_stopped)
			lulls_note(&attempt->record->lulls, subject, text);
		stop_waiting(attempt, subject);
	}
	return true;
}

/* Returns the first line that made no sense, if any. */
static const char *take_output(struct attempt *attempt, char *output)
{
	const char *garbage = NULL;
	char *rest;

	for (char *line = strtok_r(output, "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		flatten(line);
		if (!take_line(attempt, line) && !garbage)
			garbage = line;
	}
	return garbage;
}

/*
 * Names are measured in order, so a fault is charged to the first one without
 * an answer, and the others get a new process. After two processes in a row
 * that answer nothing, the probe as a whole is taken to be broken.
 */
static bool run_until_answered(struct attempt *attempt, const char *const command[],
                               const char *probe)
{
	const char **waiting = attempt->waiting;

	for (int fruitless = 0; *waiting;) {
		const char *first = *waiting;
		const size_t failures = attempt->record->failures;
		const struct answer answer = run_on(attempt->record->side, command);
		const int status = answer.outcome.status;

		if (answer.stopped)
			return false;
		attempt->mark_stopped =
		    answer.suspended && !strstr(answer.output, " stopped");
		const char *garbage = take_output(attempt, answer.output);
		const bool garbled = garbage && !status;
		const char *problem = garbled ? "printed a bad line: " : "";
		const char *detail = garbled ? garbage : answer.outcome.reason;
		const bool owned_up =
		    status == STATUS_FAILED && attempt->record->failures > failures;

		if (attempt->record->side->executor->state != EXECUTOR_WORKING) {
			add_failure(attempt, *waiting ? *waiting : probe, problem,
			            detail);
			return false;
		}
		if (status == STATUS_NOT_POSSIBLE) {
			while (*waiting)
				add_skip(attempt, *waiting, answer.outcome.reason);
			break;
		}
		attempt->hung_at_end = !*waiting && starts_with(detail, "timed out");
		fruitless = *waiting == first ? fruitless + 1 : 0;
		if (owned_up && !fruitless)
			continue;
		if (*waiting || garbled || status)
			add_failure(attempt, *waiting ? *waiting : probe, problem,
			            detail);
		while (fruitless > 1 && *waiting)
			add_failure(attempt, *waiting, problem, detail);
	}
	return true;
}

bool save_record(struct record *record)
{
	if (writer_save(&record->writer))
		return true;
	if (!record->write_failed)
		say("cannot write %s: %s", record->writer.path, strerror(errno));
	record->write_failed = true;
	return false;
}

/* With the names that are still to be measured. The caller frees it. */
static const char **job_command(const struct record *record, const struct job *job,
                                const char *round)
{
	const char **command =
	    allocate(FIRST_NAME + job->names.count + 1, sizeof *command);
	const char *const start[FIRST_NAME] = {
	    probe_path(&record->side->probes, job->probe), "--record", round, "--profile",
	    record->side->settings.text[KEY_PROFILE]};
	size_t count = 0;

	for (; count < FIRST_NAME; count++)
		command[count] = start[count];
	for (const char **name = job->names.at; *name; name++)
		if (dictionary_find(&record->retired, *name) == NOT_FOUND)
			command[count++] = *name;
	return command;
}

bool record_job(struct record *record, const struct job *job, uint32_t round)
{
	struct attempt attempt = {.record = record};

	append(attempt.round, sizeof attempt.round, "%u", round);
	const char **command = job_command(record, job, attempt.round);

	attempt.waiting = command + FIRST_NAME;
	const bool finished = run_until_answered(&attempt, command, job->probe);

	for (size_t i = 0; attempt.hung_at_end && i < job->names.count; i++)
		dictionary_add(&record->retired, job->names.at[i]);
	lulls_print(&record->lulls, record->writer.lines);
	free((void *)command);
	return save_record(record) && finished;
}
