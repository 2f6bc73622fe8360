#include "run/record.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/public.h"
#include "results/units.h"
#include "run/neighbours.h"
#include "run/say.h"

#define NUMBER_CHARACTERS "0123456789.eE+-"

enum { MAX_PROBE_LINE = 2000, METRIC_FIELDS = 9, FIRST_NAME = 5 };

static bool is_first_of_kind(struct record *record, const char *kind, const char *subject)
{
	char key[MAX_PROBE_LINE] = "";

	append(key, sizeof key, "%s %s", kind, subject);
	return dictionary_add_new(&record->said, key);
}

/* The user needs more of a command's errors than results may hold. */
static void show_errors(struct record *record, const char *name, const char *reason)
{
	const char *errors = strstr(reason, QUOTING);
	const bool among_summary = !strcmp(record->side->settings.text[KEY_OUT], "-");

	if (!errors || !is_first_of_kind(record, "errors", name))
		return;
	errors += strlen(QUOTING);
	/* A log may be posted too. */
	if (isatty(STDERR_FILENO))
		say("%s: %s", name, errors);
	else if (!among_summary)
		say("%s: %s", name, public_text(errors, TEXT_MESSAGE));
}

static void write_failure(struct record *record, const char *round, const char *name,
                          const char *reason)
{
	fprintf(record->writer.lines, "fail %s %s %.400s\n", round, name,
	        public_text(reason, TEXT_MESSAGE));
	show_errors(record, name, reason);
	record->failures++;
}

/* For a line whose first words are a kind and a name. */
static void write_message(struct record *record, const char *kind, const char *name,
                          const char *text)
{
	fprintf(record->writer.lines, "%s %s %s\n", kind, name,
	        public_text(text, TEXT_MESSAGE));
}

/* Takes the first word off the text. */
static const char *take_word(const char **text)
{
	const char *word = up_to(*text, " ");

	*text += strlen(word);
	*text += strspn(*text, " ");
	return word;
}

void record_excuse(struct record *record, const char *line)
{
	const char *kind = take_word(&line);
	const char *round = strcmp(kind, "fail") ? NULL : take_word(&line);
	const char *name = take_word(&line);

	if (round)
		write_failure(record, round, name, line);
	else
		write_message(record, kind, name, line);
}

bool record_profile_line(struct record *record, const char *line)
{
	if (starts_with(line, "unsampled "))
		record_excuse(record, line);
	else if (starts_with(line, "samples ") || starts_with(line, "function "))
		fprintf(record->writer.lines, "%.600s\n", line);
	else
		return false;
	return true;
}

static const char **waiting_names(const struct record *record)
{
	return record->command + FIRST_NAME;
}

/* A further figure answers for its name. */
static void stop_waiting(struct record *record, const char *metric)
{
	const char **still = waiting_names(record);

	for (const char **name = still; *name; name++) {
		const size_t length = strlen(*name);

		if (!starts_with(metric, *name) ||
		    (metric[length] && !starts_with(metric + length, "/stat=")))
			*still++ = *name;
	}
	*still = NULL;
}

static void add_failure(struct record *record, const char *name, const char *reason)
{
	write_failure(record, record->round, name, reason);
	if (starts_with(reason, "timed out")) {
		dictionary_add(&record->retired, name);
		/* A probe that hangs after its last answer would do so again. */
		for (size_t i = 0; !strchr(name, '/') && i < record->job->names.count;
		     i++)
			dictionary_add(&record->retired, record->job->names.at[i]);
	}
	stop_waiting(record, name);
}

static void add_skip(struct record *record, const char *name, const char *reason)
{
	if (dictionary_add_new(&record->retired, name))
		write_message(record, "skip", name, reason);
	stop_waiting(record, name);
}

static bool is_possible(const struct record *record, const char *name, const char *text)
{
	char *end;
	const double number = strtod(text, &end);

	return !text[strspn(text, NUMBER_CHARACTERS)] && !*end && isfinite(number) &&
	       !signbit(number) &&
	       (number > 0 || dictionary_find(&record->counts, name) != NOT_FOUND);
}

/* A probe's line, in words. Its subject is a metric's name, or the key of an env line. */
struct line {
	const char *whole, *kind, *subject;
	const char *text;                  /* all that follows the subject */
	const char *fields[METRIC_FIELDS]; /* its first words */
	int count;
};

static void add_value(struct record *record, const struct line *line)
{
	if (line->count < 5 || !is_possible(record, line->subject, line->fields[3]) ||
	    line->fields[4][strspn(line->fields[4], NUMBER_CHARACTERS)]) {
		add_failure(record, line->subject,
		            kept("impossible value: %s", line->fields[3]));
		return;
	}
	fprintf(record->writer.lines, "%s%s\n", line->whole,
	        record->mark_stopped ? " stopped" : "");
	if (!record->mark_stopped)
		note_value(record->pace, record->index, line->text);
	stop_waiting(record, line->subject);
}

static bool add_metric(struct record *record, const struct line *line)
{
	if (line->count < METRIC_FIELDS || !strchr(line->whole, '|'))
		return false;
	if (!is_first_of_kind(record, line->kind, line->subject))
		return true;
	if (may_be_zero(line->fields[2]))
		dictionary_add(&record->counts, line->subject);
	fprintf(record->writer.lines, "%s\n", line->whole);
	return true;
}

static bool add_line(struct record *record, const struct line *line)
{
	if (!strcmp(line->kind, "value")) {
		add_value(record, line);
	} else if (!strcmp(line->kind, "metric")) {
		return add_metric(record, line);
	} else if (!strcmp(line->kind, "fail")) {
		add_failure(record, line->subject, line->text);
	} else if (!strcmp(line->kind, "skip")) {
		add_skip(record, line->subject, line->text);
	} else if (!strcmp(line->kind, "counters")) {
		fprintf(record->writer.lines, "%s\n", line->whole);
	} else if (!strcmp(line->kind, "note") || !strcmp(line->kind, "env")) {
		if (is_first_of_kind(record, line->kind, line->subject))
			write_message(record, line->kind, line->subject, line->text);
	} else {
		return record_profile_line(record, line->whole);
	}
	return true;
}

/* False if the line is not one that a probe may print. */
static bool take_line(struct record *record, const char *text)
{
	char copy[MAX_PROBE_LINE] = "", *rest;
	struct line line = {.whole = text};

	if (!append(copy, sizeof copy, "%s", text))
		return false;
	for (char *word = strtok_r(copy, " ", &rest); word && line.count < METRIC_FIELDS;
	     word = strtok_r(NULL, " ", &rest))
		line.fields[line.count++] = word;
	if (line.count < 3)
		return !strcmp(text, "alive");
	line.kind = line.fields[0];
	const bool has_round = !strcmp(line.kind, "value") || !strcmp(line.kind, "fail");

	line.subject = line.fields[1 + has_round];
	if (!is_metric_name(line.subject) ||
	    (has_round && (line.count < 4 || strcmp(line.fields[1], record->round) != 0)))
		return false;
	line.text = text + (line.fields[2 + has_round] - copy);
	return add_line(record, &line);
}

/* Returns the first line that made no sense, if any. */
static const char *take_output(struct record *record, char *output)
{
	const char *garbage = NULL;
	char *rest;

	for (char *line = strtok_r(output, "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		flatten(line);
		if (!take_line(record, line) && !garbage)
			garbage = line;
	}
	return garbage;
}

/*
 * Names are measured in order, so a fault is charged to the first one without an answer.
 * `fruitless` counts the processes in a row that have answered nothing: after two, the
 * probe as a whole is taken to be broken.
 */
static void take_answer(struct record *record, const struct answer *answer,
                        int *fruitless)
{
	const char **waiting = waiting_names(record), *first = *waiting;
	const size_t failures = record->failures;
	const int status = answer->outcome.status;

	record->mark_stopped = answer->suspended && !strstr(answer->output, " stopped");
	const char *garbage = take_output(record, answer->output);
	const char *reason = garbage && !status
	                         ? kept("printed a bad line" QUOTING "%s", garbage)
	                         : answer->outcome.reason;
	const bool owned_up = status == STATUS_FAILED && record->failures > failures;

	while (status == STATUS_NOT_POSSIBLE && *waiting)
		add_skip(record, *waiting, reason);
	*fruitless = *waiting == first ? *fruitless + 1 : 0;
	if (status == STATUS_NOT_POSSIBLE || (owned_up && !*fruitless))
		return;
	if (*waiting || garbage || status)
		add_failure(record, *waiting ? *waiting : record->job->probe, reason);
	while (*fruitless > 1 && *waiting)
		add_failure(record, *waiting, reason);
}

void record_start(struct record *record, const struct job *job, uint32_t round)
{
	const struct side *side = record->side;
	const char *const start[FIRST_NAME] = {probe_path(&side->probes, job->probe),
	                                       "--record", record->round, "--profile",
	                                       side->settings.text[KEY_PROFILE]};

	record->job = job;
	snprintf(record->round, sizeof record->round, "%u", round);
	record->command = allocate(FIRST_NAME + job->names.count + 1, sizeof *start);
	memcpy((void *)record->command, (const void *)start, sizeof start);
	const char **waiting = waiting_names(record);

	for (const char **name = job->names.at; *name; name++)
		if (dictionary_find(&record->retired, *name) == NOT_FOUND)
			*waiting++ = *name;
	if (*waiting_names(record))
		start_on(side, record->command);
}

bool record_finish(struct record *record)
{
	const struct side *side = record->side;
	bool going = true;

	for (int fruitless = 0; going && *waiting_names(record);) {
		const struct answer answer = side->executor->finish(side->executor);

		if (!answer.stopped)
			take_answer(record, &answer, &fruitless);
		going = !answer.stopped && side->executor->state == EXECUTOR_WORKING;
		/* The names after a fault get a new process. */
		if (going && *waiting_names(record))
			start_on(side, record->command);
	}
	free((void *)record->command);
	if (!side->executor->concurrent && has_had_neighbour() &&
	    is_first_of_kind(record, "env", "concurrent"))
		fputs("env concurrent yes\n", record->writer.lines);
	print_pace(record->pace, record->index, record->writer.lines);
	return save_record(record) && going;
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
