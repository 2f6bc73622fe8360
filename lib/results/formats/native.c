/* Our own results file, as osgauge-results(5) describes it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "results/calm_mark.h"
#include "results/formats/readers.h"

#define FORMAT_VERSION 1
#define FIRST_WORD "osgauge-results "
#define DISTANCE_MARK "distance="
#define ANOTHER_RUN                                                                      \
	"another run has begun here, without its first line: put \"osgauge-results 1\" " \
	"above its env lines"

/* Mailers wrap between these widths, less some quoting. */
enum { NARROWEST_WRAP = 52, WIDEST_WRAP = 80 };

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
	uint32_t run;
	char *rest; /* of the line */
	struct declared *metrics;
	struct candidate *candidates;
	size_t metric_count, candidate_count;
	bool has_values, ended;
	bool has_id;
	uint64_t sum;      /* of the records, unless it has an id */
	const char *above; /* the line above, if it was a record */
	size_t widest;     /* of the records */
	size_t suspect;    /* the first line that may have been wrapped off one, or 0 */
};

bool begins_native(const char *line)
{
	if (!starts_with(line, FIRST_WORD))
		return false;
	line += strlen(FIRST_WORD);
	const char *rest = line + strspn(line, DIGITS " \t");

	/* A mailer may have pulled the next line up. */
	return rest > line && (!*rest || *rest == '\n' || starts_with(rest, "env "));
}

bool is_native_record(const char *line)
{
	static const char *const kinds[] = {
	    "value ", "counters ", "metric ",  "env ",      "job ",       "note ",
	    "skip ",  "fail ",     "samples ", "function ", "unsampled ", "end "};

	for (size_t i = 0; i < COUNT(kinds); i++)
		if (starts_with(line, kinds[i]))
			return *line != 'v' || strspn(line + strlen("value "), DIGITS);
	return false;
}

static char *word(struct reader *reader)
{
	return take_word(&reader->rest);
}

static char *up_to_bar(struct reader *reader)
{
	char *start = reader->rest, *end = start + strcspn(start, "|");

	reader->rest = end + (*end != 0);
	*end = 0;
	return trim(start);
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
}

static bool begin_run(struct reader *reader)
{
	uint64_t version;

	word(reader);
	if (!parse_count(word(reader), &version) || !version)
		return refuse(reader->source, "the format's version is not a number");
	if (version > FORMAT_VERSION)
		return refuse(reader->source,
		              "format version %llu is newer than this osgauge reads "
		              "(%d): use a newer osgauge",
		              (unsigned long long)version, FORMAT_VERSION);
	if (!strcmp(word(reader), "env"))
		return refuse(reader->source, REFLOWED);
	reader->run = add_run(reader->source, NULL);
	reader->results->runs[reader->run].partial = true;
	return true;
}

static bool read_env(struct reader *reader)
{
	struct run *run = &reader->results->runs[reader->run];
	const char *key = word(reader);

	if (reader->has_values && matches_any(key, "date id") && run_env(run, key))
		return refuse(reader->source, ANOTHER_RUN);
	reader->has_id |= !strcmp(key, "id");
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

static bool read_job(struct reader *reader)
{
	word(reader);
	word(reader);
	for (const char *name = word(reader); *name; name = word(reader)) {
		const uint32_t index = results_add_metric(reader->results, name);
		struct metric *metric = &reader->results->metrics[index];

		if (metric->place == NOT_FOUND)
			metric->place = reader->results->places_given++;
	}
	return !reader->has_values || refuse(reader->source, ANOTHER_RUN);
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
	const char *section = up_to_bar(reader), *label = up_to_bar(reader);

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
	/* The driver only appends. */
	if (value.round < reader->metrics[value.metric].round)
		return refuse(reader->source,
		              "the rounds go back here: take out what was pasted "
		              "twice, or give another run its own first lines");
	reader->metrics[value.metric].round = value.round;
	reader->has_values = true;
	value.pulse = pulse > 0 && pulse < 1e20 ? (float)pulse : 0;
	return read_marks(reader, name, value);
}

static bool read_remark(struct reader *reader, enum remark_kind kind)
{
	if (kind == REMARK_FAIL)
		word(reader);
	const char *name = word(reader), *text = trim(reader->rest);

	results_add_remark(
	    reader->results,
	    (struct remark){kind, reader->run, name, *text ? text : "no reason given"});
	return true;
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

/* Prose, a kind of line from a later release, or what a mailer wrapped off a record. */
static bool pass_over(struct reader *reader, const char *above, const char *first)
{
	if (!above || !*first)
		return true;
	if ((starts_with(above, "value ") || starts_with(above, "counters ")) &&
	    matches_any(first, "busy paged bound stopped disturbed *=[0-9]*"))
		return refuse(
		    reader->source,
		    "a mailer has wrapped this off the line above: " SAVE_AS_TEXT);
	if (!reader->suspect && strcspn(above, "\n") + strlen(first) >= NARROWEST_WRAP)
		reader->suspect = reader->source->line;
	return true;
}

static bool read_record(struct reader *reader, const char *kind)
{
	if (!strcmp(kind, "value"))
		return read_value(reader);
	if (!strcmp(kind, "metric"))
		return read_metric(reader);
	if (!strcmp(kind, "env"))
		return read_env(reader);
	if (!strcmp(kind, "job"))
		return read_job(reader);
	if (!strcmp(kind, "note") || !strcmp(kind, "skip"))
		return read_remark(reader, *kind == 'n' ? REMARK_NOTE : REMARK_SKIP);
	if (!strcmp(kind, "fail"))
		return read_remark(reader, REMARK_FAIL);
	if (strcmp(kind, "end") != 0)
		return read_cause_line(reader->source, reader->run, kind, reader->rest);
	reader->results->runs[reader->run].partial =
	    strcmp(word(reader), "complete") != 0;
	reader->ended = true;
	return true;
}

static bool read_line(struct reader *reader)
{
	struct source *source = reader->source;
	const char *start = source->at + strspn(source->at, " \t"),
	           *above = reader->above;
	char line[MAX_LINE + 1];

	/* Half a line may hold half a number. */
	if (!take_line(source, line) &&
	    !matches_any(trim(line), "end?complete* end?partial*"))
		return true;
	reader->rest = trim(line);
	keep_job_line(reader);
	reader->above = is_native_record(reader->rest) ? start : NULL;
	if (!reader->above)
		return pass_over(reader, above, word(reader));
	reader->widest = (size_t)max_u64(reader->widest, (size_t)(source->at - start));
	if (!reader->has_id)
		reader->sum = mix_text(reader->sum, line, strlen(line));
	return read_record(reader, word(reader));
}

bool read_native(struct source *source)
{
	char first[MAX_LINE + 1];
	struct reader reader = {
	    .source = source, .results = source->results, .rest = first};

	take_line(source, first);
	bool good = begin_run(&reader);

	while (good && *source->at && !reader.ended)
		good = read_line(&reader);
	/* An export of undisturbed values is not known by them, so it needs an id to
	 * carry. */
	if (good && !reader.has_id && reader.candidate_count)
		results_set_env(source->results, reader.run, "id",
		                kept("%016" PRIx64, reader.sum));
	keep_calm_values(&reader);
	free(reader.metrics);
	if (good && !reader.ended)
		warn_of(source, "cut off here; using what it holds");
	if (good && reader.suspect && reader.widest <= WIDEST_WRAP)
		warn_of(&(struct source){source->results, source->file,
		                         .line = reader.suspect},
		        "a mailer seems to have wrapped this off the line above, so "
		        "labels and facts may be cut short: " SAVE_AS_TEXT);
	return good;
}
