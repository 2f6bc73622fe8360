/* Our own results file, as results/README describes it. */
#include <stdlib.h>
#include <string.h>

#include "results/calm_mark.h"
#include "results/source.h"
#include "results/units.h"

#define FORMAT_VERSION 1

/* An undisturbed value waits for the end of its run, which says where the floor was. */
struct candidate {
	struct value value;
	double level;
	uint32_t cpu;
};

struct declared {
	double size;    /* this file's unit in base units, or 0 */
	uint16_t round; /* of the latest value */
};

struct reader {
	struct source *source;
	struct results *results;
	uint32_t run; /* NOT_FOUND until the first line */
	char *rest;   /* of the line */
	struct declared *metrics;
	struct candidate *candidates;
	size_t metric_count, candidate_count;
	bool has_values, warned;
};

/* Ends the field at the next separator, and moves past it. "" if none is left. */
static char *cut(struct reader *reader, char separator)
{
	char *start = reader->rest + strspn(reader->rest, " ");
	char *end = strchr(start, separator);

	reader->rest = end ? end + 1 : start + strlen(start);
	if (end)
		*end = 0;
	return separator == ' ' ? start : trim(start);
}

static char *word(struct reader *reader)
{
	return cut(reader, ' ');
}

static size_t place_in(const char *const *words, size_t count, const char *wanted,
                       size_t otherwise)
{
	for (size_t i = 0; i < count; i++)
		if (!strcmp(words[i], wanted))
			return i;
	return otherwise;
}

static void keep_calm_values(struct reader *reader)
{
	struct results *results = reader->results;

	for (size_t i = 0; i < reader->candidate_count; i++) {
		const struct candidate *candidate = &reader->candidates[i];
		struct run *run = &results->runs[reader->run];
		char key[32] = "";
		double level;

		append(key, sizeof key, CALM_LEVEL_KEY, candidate->cpu);
		const char *text = run_env(run, key);

		if (!text || !parse_decimal(text, &level) ||
		    !is_same_level(candidate->level, level))
			continue;
		*PUSH(results->calm, results->calm_count) = candidate->value;
		if (run->calm_level == 0 || level < run->calm_level)
			run->calm_level = level;
	}
	free(reader->candidates);
	reader->candidates = NULL;
	reader->candidate_count = 0;
}

static bool begin_run(struct reader *reader)
{
	uint64_t version;

	if (!parse_count(word(reader), &version) || !version)
		return refuse(reader->source, "the format's version is not a number");
	if (version > FORMAT_VERSION)
		return refuse(reader->source,
		              "format version %llu is newer than this osgauge reads "
		              "(%d): use a newer osgauge",
		              (unsigned long long)version, FORMAT_VERSION);
	if (!strcmp(word(reader), "env"))
		return refuse(reader->source, REFLOWED);
	keep_calm_values(reader);
	reader->run = add_run(reader->source, NULL);
	reader->results->runs[reader->run].partial = true;
	return true;
}

static bool read_env(struct reader *reader)
{
	struct run *run = &reader->results->runs[reader->run];
	const char *key = word(reader);

	results_set_env(reader->results, reader->run, key, trim(reader->rest));
	if (run->env_count > MAX_ENV)
		return refuse(reader->source, "more than %d env keys", MAX_ENV);
	if (!strcmp(key, "label") || !strcmp(key, "release")) {
		const char *label =
		    run_env(run, run_env(run, "label") ? "label" : "release");

		if (label)
			run->label = label;
		run->label_is_made_up &= !label;
	}
	return true;
}

static void read_job(struct reader *reader)
{
	word(reader);
	word(reader);
	for (const char *name = word(reader); *name; name = word(reader)) {
		const uint32_t index = results_add_metric(reader->results, name);
		struct metric *metric = &reader->results->metrics[index];

		if (metric->place == NOT_FOUND)
			metric->place = reader->results->places_given++;
	}
}

static bool read_metric(struct reader *reader)
{
	static const char *const roles[] = {"headline", "detail", "beside", "control"};
	struct results *results = reader->results;
	const char *name = word(reader);
	const struct unit unit = unit_named(word(reader));
	const size_t better =
	    place_in(better_words, COUNT(better_words), word(reader), BETTER_NONE);
	const size_t role = place_in(roles, COUNT(roles), word(reader), ROLE_DETAIL);
	const char *axes = word(reader);
	uint64_t rank;
	uint32_t index;

	if (!parse_count(word(reader), &rank) || rank > UINT32_MAX)
		return refuse(reader->source, "expected: metric NAME UNIT BETTER ROLE "
		                              "AXES RANK SECTION | LABEL" IF_WRAPPED);
	if (!declare_metric(reader->source, name, unit.base, (enum better)better, &index))
		return false;
	while (reader->metric_count <= index)
		PUSH(reader->metrics, reader->metric_count);
	reader->metrics[index].size = unit.size;

	struct metric *metric = &results->metrics[index];
	const char *section = cut(reader, '|'), *label = cut(reader, '|');

	if (!*label)
		label = name;
	metric->label_varies |= metric->described && strcmp(label, metric->label) != 0;
	/* One machine's headline size may be another's detail. */
	if (metric->described && (role != ROLE_HEADLINE || metric->role == ROLE_HEADLINE))
		return true;
	metric->described = true;
	metric->role = (enum role)role;
	metric->rank = (uint32_t)rank;
	metric->axes = results_keep(results, strcmp(axes, "-") != 0 ? axes : "");
	metric->section = results_keep(results, section);
	metric->label = results_keep(results, label);
	metric->title = results_keep(results, trim(reader->rest));
	return true;
}

static bool read_marks(struct reader *reader, const char *name, struct value value)
{
	static const char *const marks[] = {"busy", "paged", "bound"};
	struct calm_mark found = {0};
	uint64_t distance, work;

	for (const char *mark = word(reader); *mark; mark = word(reader)) {
		if (!strcmp(mark, "value") || !strcmp(mark, "counters") ||
		    !strcmp(mark, "metric") || !strcmp(mark, "end"))
			return refuse(reader->source, REFLOWED);
		if (!strcmp(mark, "stopped")) {
			results_add_remark(reader->results,
			                   (struct remark){REMARK_NOTE, reader->run, name,
			                                   "a round is left out: it was "
			                                   "stopped or suspended"});
			return true;
		}
		if (starts_with(mark, CALM_MARK) || !strcmp(mark, "disturbed"))
			reader->results->runs[reader->run].looked_for_calm = true;
		if (starts_with(mark, CALM_MARK) && !parse_calm_mark(mark, &found))
			return refuse(reader->source,
			              "expected: calm=VALUE,BATCHES,MHZ,LEVEL,CPU");
		if (starts_with(mark, "work=") &&
		    parse_count(mark + strlen("work="), &work))
			value.work = (float)work;
		if (starts_with(mark, DISTANCE_MARK) &&
		    parse_count(mark + strlen(DISTANCE_MARK), &distance))
			value.distance = (uint16_t)min_u64(distance, MOST_DISTANCE);
		for (size_t i = 0; i < COUNT(marks); i++)
			if (!strcmp(mark, marks[i]))
				value.marks |= (uint8_t)(1U << i);
	}
	if (found.calm.value > 0) {
		struct value calm = value;

		calm.number = found.calm.value * reader->metrics[value.metric].size;
		calm.mhz = (float)found.calm.mhz;
		calm.work = (float)found.calm.batches;
		*PUSH(reader->candidates, reader->candidate_count) =
		    (struct candidate){calm, found.calm.level, found.cpu};
	}
	return add_value(reader->source, value);
}

/* The driver only appends. */
static void check_order(struct reader *reader, struct value value)
{
	uint16_t *latest = &reader->metrics[value.metric].round;

	if (value.round < *latest && !reader->warned) {
		warn_of(reader->source,
		        "the rounds go back here, and all are taken for one run: "
		        "was a part pasted twice, or another run joined on?");
		reader->warned = true;
	}
	*latest = value.round;
	reader->has_values = true;
}

static bool read_value(struct reader *reader)
{
	const char *round_text = word(reader), *name = word(reader);
	const char *number = word(reader), *pulse_text = word(reader);
	struct value value = {.run = reader->run};
	uint64_t round;
	double pulse = 0;

	if (!parse_count(round_text, &round) || !parse_decimal(number, &value.number) ||
	    (strcmp(pulse_text, "-") != 0 && !parse_decimal(pulse_text, &pulse)))
		return refuse(reader->source,
		              "expected: value ROUND NAME VALUE PULSE" IF_WRAPPED);
	if (round > UINT16_MAX)
		return refuse(reader->source, "more than %d rounds", UINT16_MAX);
	value.metric = dictionary_find(&reader->results->metric_names, name);
	if (value.metric >= reader->metric_count ||
	    reader->metrics[value.metric].size == 0)
		return refuse(reader->source,
		              "a value of %.255s comes before its metric line", name);
	value.number *= reader->metrics[value.metric].size;
	value.round = (uint16_t)round;
	check_order(reader, value);
	value.pulse = pulse > 0 && pulse < 1e20 ? (float)pulse : 0;
	return read_marks(reader, name, value);
}

static void read_remark(struct reader *reader, enum remark_kind kind)
{
	if (kind == REMARK_FAIL)
		word(reader);
	const char *name = word(reader), *text = trim(reader->rest);

	results_add_remark(
	    reader->results,
	    (struct remark){kind, reader->run, name, *text ? text : "no reason given"});
}

static void keep_job_line(struct reader *reader)
{
	struct run *run = &reader->results->runs[reader->run];
	const char *text = reader->rest + strspn(reader->rest, " ");
	const size_t number = reader->source->line;
	const bool wrapped = run->job_count &&
	                     run->jobs[run->job_count - 1].number == number - 1 &&
	                     text[strcspn(text, " /")] == '/';

	if (wrapped || starts_with(text, "job "))
		*PUSH(run->jobs, run->job_count) =
		    (struct job_line){results_keep(reader->results, text), number};
}

static bool read_line(struct reader *reader, bool *ended)
{
	if (reader->run != NOT_FOUND && !*ended)
		keep_job_line(reader);
	const char *kind = word(reader);

	if (!strcmp(kind, "osgauge-results")) {
		*ended = false;
		return begin_run(reader);
	}
	if (reader->run == NOT_FOUND)
		return !*kind ||
		       refuse(reader->source, "expected: osgauge-results VERSION");
	/* In a mail, prose may follow. */
	if (*ended)
		return true;
	if (!strcmp(kind, "value"))
		return read_value(reader);
	struct run *run = &reader->results->runs[reader->run];

	if (is_cause_line(kind) || !strcmp(kind, "metric") || !strcmp(kind, "end"))
		run->identity =
		    mix_text(run->identity, reader->rest, strlen(reader->rest));
	if (is_cause_line(kind))
		return read_cause_line(reader->source, reader->run, kind, reader->rest);
	if (!strcmp(kind, "metric"))
		return read_metric(reader);
	if (reader->has_values &&
	    (!strcmp(kind, "job") ||
	     (!strcmp(kind, "env") && starts_with(reader->rest, "date ") &&
	      run_env(run, "date"))))
		return refuse(reader->source,
		              "another run has begun here, without its first line: put "
		              "\"osgauge-results 1\" above its env lines");
	if (!strcmp(kind, "env"))
		return read_env(reader);
	if (!strcmp(kind, "job"))
		read_job(reader);
	else if (!strcmp(kind, "note"))
		read_remark(reader, REMARK_NOTE);
	else if (!strcmp(kind, "skip"))
		read_remark(reader, REMARK_SKIP);
	else if (!strcmp(kind, "fail"))
		read_remark(reader, REMARK_FAIL);
	else if (!strcmp(kind, "end")) {
		run->partial = strcmp(word(reader), "complete") != 0;
		*ended = true;
	}
	return true;
}

bool read_native(struct source *source)
{
	struct reader reader = {
	    .source = source, .results = source->results, .run = NOT_FOUND};
	char line[MAX_LINE + 1];
	bool good = true, ended = false;

	while (good && *source->at) {
		/* Half a line may hold half a number. */
		if (!take_line(source, line) && !starts_with(line, "end complete") &&
		    !starts_with(line, "end partial")) {
			source->line--;
			break;
		}
		reader.rest = line;
		good = read_line(&reader, &ended);
	}
	keep_calm_values(&reader);
	free(reader.metrics);
	if (good && reader.run == NOT_FOUND)
		return refuse(source, "cut off within its first line");
	if (good && !ended)
		warn_of(source, "cut off after this line; using what it holds");
	return good;
}
