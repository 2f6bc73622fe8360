#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/public.h"
#include "results/units.h"
#include "run/measurement.h"
#include "run/process.h"
#include "run/say.h"

#define NUMBER_CHARACTERS "0123456789.eE+-"

enum { MAX_PROBE_LINE = 2000, FIRST_NAME = 5 };

static bool is_first_of_kind(struct record *record, const char *kind, const char *subject)
{
	char key[MAX_PROBE_LINE] = "";

	append(key, sizeof key, "%s %s", kind, subject);
	return dictionary_add_new(&record->said, key);
}

/* A further figure answers for its name. */
static void stop_waiting(struct record *record, const char *metric)
{
	const char **still = record->waiting;

	if (!still)
		return;
	for (const char **name = still; *name; name++) {
		const size_t length = strlen(*name);

		if (!starts_with(metric, *name) ||
		    (metric[length] && !starts_with(metric + length, "/stat=")))
			*still++ = *name;
	}
	*still = NULL;
}

/* The user needs more of a command's errors than results may hold. */
static void show_errors(struct record *record, const char *name, const char *errors)
{
	/* A log may be posted too, and with OUT=- it holds the summary. */
	if (isatty(STDERR_FILENO))
		say("%s: %s", name, errors);
	else if (strcmp(record->side->settings.text[KEY_OUT], "-") != 0)
		say("%s: %s", name, public_text(errors, TEXT_MESSAGE));
}

static void add_failure(struct record *record, const char *name, const char *reason)
{
	const char *errors = strstr(reason, QUOTING);

	fprintf(record->lines, "fail %s %s %.400s\n", record->round, name,
	        public_text(reason, TEXT_MESSAGE));
	record->failures++;
	if (errors && is_first_of_kind(record, "errors", name))
		show_errors(record, name, errors + strlen(QUOTING));
	if (record->command && starts_with(reason, "timed out")) {
		dictionary_add(&record->retired, name);
		/* A probe that hangs after its last answer would do so again. */
		for (size_t i = 0; !strchr(name, '/') && i < record->job->names.count;
		     i++)
			dictionary_add(&record->retired, record->job->names.at[i]);
	}
	stop_waiting(record, name);
}

/* A skip, note, env or unsampled line. Only the first about a subject is kept. */
static void add_message(struct record *record, const char *kind, const char *subject,
                        const char *text)
{
	if (is_first_of_kind(record, kind, subject))
		fprintf(record->lines, "%s %s %s\n", kind, subject,
		        public_text(text, TEXT_MESSAGE));
	if (strcmp(kind, "skip") != 0)
		return;
	dictionary_add(&record->retired, subject);
	stop_waiting(record, subject);
}

/* Takes the first word off the text, in place. "" at its end. */
static const char *take_word(char **text)
{
	char *word = *text + strspn(*text, " "), *end = word + strcspn(word, " ");

	*text = end + strspn(end, " ");
	*end = '\0';
	return word;
}

/* The text is "VALUE PULSE MARK...". */
static void add_value(struct record *record, const char *line, const char *name,
                      char *text)
{
	const char *value = take_word(&text), *pulse = take_word(&text);
	char *end;
	const double number = strtod(value, &end);

	if (*end || value[strspn(value, NUMBER_CHARACTERS)] || !isfinite(number) ||
	    signbit(number) ||
	    (number == 0 && dictionary_find(&record->counts, name) == NOT_FOUND) ||
	    !*pulse || pulse[strspn(pulse, NUMBER_CHARACTERS)]) {
		add_failure(record, name, kept("impossible value: %s", value));
		return;
	}
	fprintf(record->lines, "%s%s\n", line, record->mark_stopped ? " stopped" : "");
	if (!record->mark_stopped &&
	    (strstr(text, "calm=") || strstr(text, "disturbed"))) {
		record->readings++;
		record->undisturbed += is_at_floor(record, line);
	}
	stop_waiting(record, name);
}

/* The text is "UNIT BETTER ROLE AXES RANK SECTION | LABEL". */
static bool add_metric(struct record *record, const char *line, const char *name,
                       char *text)
{
	const char *unit = take_word(&text);

	for (int field = 0; field < 4; field++)
		take_word(&text);
	if (!strchr(text, '|'))
		return false;
	if (!is_first_of_kind(record, "metric", name))
		return true;
	if (may_be_zero(unit))
		dictionary_add(&record->counts, name);
	fprintf(record->lines, "%s\n", line);
	return true;
}

bool record_line(struct record *record, const char *line)
{
	char copy[MAX_PROBE_LINE] = "", *text = copy;

	if (!append(copy, sizeof copy, "%s", line))
		return false;
	const char *kind = take_word(&text);
	const char *round =
	    matches_any(kind, "value fail") ? take_word(&text) : record->round;
	const char *name = take_word(&text);

	if (!is_metric_name(name) || !*text || strcmp(round, record->round) != 0)
		return !strcmp(line, "alive");
	if (!strcmp(kind, "metric"))
		return add_metric(record, line, name, text);
	if (!strcmp(kind, "value"))
		add_value(record, line, name, text);
	else if (!strcmp(kind, "fail"))
		add_failure(record, name, text);
	else if (matches_any(kind, "skip note env unsampled"))
		add_message(record, kind, name, text);
	else if (matches_any(kind, "counters samples function"))
		fprintf(record->lines, "%s\n", line);
	else
		return false;
	return true;
}

/*
 * Names are measured in order, so a fault is charged to the first one without an answer.
 * `fruitless` counts the processes in a row that have answered nothing: after two, the
 * probe as a whole is taken to be broken.
 */
static void take_answer(struct record *record, const struct answer *answer,
                        int *fruitless)
{
	const char **waiting = record->waiting, *first = *waiting, *garbage = NULL;
	const size_t failures = record->failures;
	const int status = answer->status;
	char *rest;

	record->mark_stopped = answer->suspended && !strstr(answer->output, " stopped");
	for (char *line = strtok_r(answer->output, "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		flatten(line);
		if (!record_line(record, line) && !garbage)
			garbage = line;
	}
	const char *reason = garbage && !status
	                         ? kept("printed a bad line" QUOTING "%s", garbage)
	                         : answer->reason;
	const bool owned_up = status == STATUS_FAILED && record->failures > failures;

	while (status == STATUS_NOT_POSSIBLE && *waiting)
		add_message(record, "skip", *waiting, reason);
	*fruitless = *waiting == first ? *fruitless + 1 : 0;
	if (status == STATUS_NOT_POSSIBLE || (owned_up && !*fruitless))
		return;
	if (*waiting || garbage || status)
		add_failure(record, *waiting ? *waiting : record->job->probe, reason);
	while (*fruitless > 1 && *waiting)
		add_failure(record, *waiting, reason);
}

bool record_save(struct record *record)
{
	if (!fflush(record->lines) &&
	    write_fully(record->fd, record->text + record->saved,
	                record->length - record->saved)) {
		record->saved = record->length;
		return true;
	}
	if (!record->unwritable)
		say("cannot write %s: %s", record->path, strerror(errno));
	record->unwritable = true;
	/* Half a line could pass for a whole one. */
	fseeko(record->lines, (off_t)record->saved, SEEK_SET);
	fflush(record->lines);
	if (record->fd != STDOUT_FILENO)
		(void)!ftruncate(record->fd, (off_t)record->saved);
	return false;
}

void record_start(struct record *record, const struct job *job, uint32_t round)
{
	const struct side *side = record->side;
	const char *const start[FIRST_NAME] = {probe_path(&side->probes, job->probe),
	                                       "--record", record->round, "--profile",
	                                       side->settings.text[KEY_PROFILE]};

	record->job = job;
	record->readings = record->undisturbed = 0;
	snprintf(record->round, sizeof record->round, "%u", round);
	record->command = allocate(FIRST_NAME + job->names.count + 1, sizeof *start);
	memcpy((void *)record->command, (const void *)start, sizeof start);
	const char **waiting = record->waiting = record->command + FIRST_NAME;

	for (const char **name = job->names.at; *name; name++)
		if (dictionary_find(&record->retired, *name) == NOT_FOUND)
			*waiting++ = *name;
	if (*record->waiting)
		start_on(side, record->command);
}

bool record_finish(struct record *record)
{
	const struct side *side = record->side;
	bool going = true;

	for (int fruitless = 0; going && *record->waiting;) {
		const struct answer answer = side->executor->finish(side->executor);

		if (!answer.stopped)
			take_answer(record, &answer, &fruitless);
		going = !answer.stopped && side->executor->state == EXECUTOR_WORKING;
		/* The names after a fault get a new process. */
		if (going && *record->waiting)
			start_on(side, record->command);
	}
	free((void *)record->command);
	record->command = record->waiting = NULL;
	if (!side->executor->concurrent && has_had_neighbour())
		record_line(record, "env concurrent yes");
	return record_save(record) && going;
}
