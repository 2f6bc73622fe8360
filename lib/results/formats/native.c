/* Our own results file, as osgauge-results(5) describes it. */
#include <inttypes.h>
#include <string.h>

#include "results/formats/readers.h"

#define FORMAT_VERSION 1
#define FIRST_WORD "osgauge-results "
#define ANOTHER_RUN                                                                      \
	"another run has begun here, without its first line: put \"osgauge-results 1\" " \
	"above its env lines"

enum { MAX_COUNTER_NAMES = 256, MAX_FUNCTIONS = 2001 };

/* Mailers wrap between these widths, less some quoting. */
enum { NARROWEST_WRAP = 52, WIDEST_WRAP = 80 };

/* An undisturbed value waits for the end of its run, which says where the floor was. */
static struct candidate {
	struct value value;
	struct calm_mark mark;
} * candidates;

/* By metric. */
static struct declared {
	double size;    /* this file's unit in base units, or 0 */
	uint16_t round; /* of the latest value */
} * declared;

static struct reader {
	uint32_t run;
	char *rest;       /* of the line */
	const char *form; /* of the record on it, or NULL if it is none */
	size_t declared_count, candidate_count;
	bool has_values, has_id, ended;
	size_t width, widest; /* of the line above, and of the records */
	size_t suspect; /* the first line that may have been wrapped off one, or 0 */
	uint64_t sum;   /* of the records, unless it has an id */
} reader;

static void expect(bool holds)
{
	if (!holds)
		refuse("expected: %s" IF_WRAPPED, reader.form);
}

static char *word(void)
{
	return take_word(&reader.rest);
}

static uint64_t count(void)
{
	uint64_t number;

	expect(parse_count(word(), &number));
	return number;
}

/* A later release may have more words. */
static unsigned one_of(const char *const list[], unsigned otherwise)
{
	const unsigned place = place_in(list, word());

	return list[place] ? place : otherwise;
}

static double amount_in(const char *text)
{
	double number;

	expect(parse_decimal(text, &number) && (number == 0 || number >= 1e-30) &&
	       number < 1e30);
	return number;
}

static char *up_to_bar(void)
{
	char *start = reader.rest, *end = start + strcspn(start, "|");

	reader.rest = end + (*end != 0);
	*end = 0;
	return trim(start);
}

static const char *reason(void)
{
	return *trim(reader.rest) ? trim(reader.rest) : "no reason given";
}

static void read_env(void)
{
	const struct run *run = run_at(reader.run);
	const char *key = word();

	if (reader.has_values && matches_any(key, "date id") && run_env(run, key))
		refuse(ANOTHER_RUN);
	reader.has_id |= !strcmp(key, "id");
	set_fact(reader.run, key, trim(reader.rest));
}

static void read_job(void)
{
	if (reader.has_values)
		refuse(ANOTHER_RUN);
	word();
	word();
	for (const char *name = word(); *name; name = word())
		results_add_metric(source.results, name);
}

static void read_metric(void)
{
	struct metric wanted = {.name = word(), .described = true};
	const struct unit unit = unit_named(word());

	wanted.better = one_of(better_words, BETTER_NONE);
	wanted.role = one_of(role_words, ROLE_DETAIL);
	wanted.axes = word();
	wanted.axes += !strcmp(wanted.axes, "-");
	wanted.rank = (uint32_t)min_u64(count(), UINT32_MAX);
	wanted.section = up_to_bar();
	wanted.label = up_to_bar();
	wanted.label = *wanted.label ? wanted.label : wanted.name;
	wanted.title = trim(reader.rest);
	const uint32_t index = declare_metric(wanted.name, unit.base, wanted.better);
	struct metric *metric = &source.results->metrics[index];

	while (reader.declared_count <= index)
		PUSH(declared, reader.declared_count);
	declared[index].size = unit.size;
	metric->label_varies |= metric->described && strcmp(wanted.label, metric->label);
	/* One machine's headline size may be another's detail. */
	metric->described &=
	    wanted.role != ROLE_HEADLINE || metric->role == ROLE_HEADLINE;
	describe_metric(wanted);
}

static void read_marks(const char *name, struct value value)
{
	static const char *const flags[] = {"busy", "paged", "bound", NULL};
	static const char *const kinds[] = {"value", "counters", "metric", "end", NULL};
	struct calm_mark found = {0};
	uint64_t number;

	for (const char *mark = word(); *mark; mark = word()) {
		if (starts_with(mark, CALM_MARK) || !strcmp(mark, "disturbed")) {
			run_at(reader.run)->looked_for_calm = true;
			if (*mark == 'c' && !parse_calm_mark(mark, &found))
				refuse("expected: calm=VALUE,BATCHES,MHZ,LEVEL,CPU");
		} else if (starts_with(mark, "work=")) {
			if (parse_count(mark + strlen("work="), &number))
				value.work = (float)number;
		} else if (starts_with(mark, "distance=")) {
			if (parse_count(mark + strlen("distance="), &number))
				value.distance = (uint16_t)min_u64(number, MOST_DISTANCE);
		} else if (!strcmp(mark, "stopped")) {
			add_remark(REMARK_NOTE, reader.run, name,
			           "a round is left out: it was stopped or suspended");
			return;
		} else if (kinds[place_in(kinds, mark)]) {
			refuse(REFLOWED);
		} else if (flags[place_in(flags, mark)]) {
			value.marks |= (uint8_t)(1U << place_in(flags, mark));
		}
	}
	add_value(value);
	if (found.calm.value > 0)
		*PUSH(candidates, reader.candidate_count) =
		    (struct candidate){value, found};
}

static void read_value(void)
{
	const uint64_t round = count();
	const char *name = word(), *number = word(), *pulse = word();
	struct value value = {.run = reader.run,
	                      .round = (uint16_t)round,
	                      .metric =
	                          dictionary_find(&source.results->metric_names, name),
	                      .pulse = strcmp(pulse, "-") ? (float)amount_in(pulse) : 0};

	expect(parse_decimal(number, &value.number));
	if (round > UINT16_MAX)
		refuse("more than %d rounds", UINT16_MAX);
	if (value.metric >= reader.declared_count || declared[value.metric].size == 0)
		refuse("a value of %.255s comes before its metric line", name);
	/* The driver only appends. */
	if (value.round < declared[value.metric].round)
		refuse("the rounds go back here: take out what was pasted twice, or give "
		       "another run its own first lines");
	declared[value.metric].round = value.round;
	value.number *= declared[value.metric].size;
	reader.has_values = true;
	read_marks(name, value);
}

static void read_counters(void)
{
	struct results *results = source.results;
	struct causes *causes = &results->causes;
	const struct value *last =
	    results->value_count ? &results->values[results->value_count - 1] : NULL;

	/* They go with the value before them, which may have been left out. */
	if (!last || last->run != reader.run ||
	    strcmp(results->metrics[last->metric].name, word()) != 0)
		return;
	struct counters counters = {last->metric, reader.run, (float)last->number,
	                            (float)amount_in(word()),
	                            .first = causes->count_count};

	for (char *key = word(); *key; key = word(), counters.count++) {
		char *equals = key + strcspn(key, "=");

		expect(*equals && causes->counter_names.count < MAX_COUNTER_NAMES);
		*equals = 0;
		*PUSH(causes->counts, causes->count_count) =
		    (struct count){dictionary_add(&causes->counter_names, key),
		                   (float)amount_in(equals + 1)};
	}
	expect(counters.units > 0);
	*PUSH(causes->counters, causes->counters_count) = counters;
}

/* That of the metric which the line names; NULL for prose, or a row that was cut out. */
static struct profile *profile_of_line(bool begins)
{
	struct causes *causes = &source.results->causes;
	const uint32_t metric = dictionary_find(&source.results->metric_names, word()),
	               known = causes->profile_count;

	if (metric == NOT_FOUND)
		return NULL;
	if (begins || !known || causes->profiles[known - 1].metric != metric ||
	    causes->profiles[known - 1].run != reader.run)
		*PUSH(causes->profiles, causes->profile_count) =
		    (struct profile){metric, reader.run, .first = causes->function_count};
	return &causes->profiles[causes->profile_count - 1];
}

static void read_samples(void)
{
	struct profile *profile = profile_of_line(true);

	if (!profile)
		return;
	profile->unit_ns = amount_in(word());
	profile->samples = count();
	profile->passes = count();
	profile->exact = !strcmp(word(), "exact");
	/* A count's profile has no samples, and its cost may be 0. */
	expect(profile->passes &&
	       (profile->exact || (profile->samples && profile->unit_ns > 0)));
}

static void read_function(void)
{
	struct causes *causes = &source.results->causes;
	struct profile *profile = profile_of_line(false);

	if (!profile)
		return;
	const double cost = amount_in(word()), error = amount_in(word());
	const char *where = word();

	expect(profile->unit_ns > 0 && profile->count++ < MAX_FUNCTIONS &&
	       matches_any(where, "kernel user") && *reader.rest);
	*PUSH(causes->functions, causes->function_count) =
	    (struct function){intern(reader.rest), *where == 'k', cost / profile->unit_ns,
	                      error / profile->unit_ns};
}

static void read_unsampled(void)
{
	struct profile *profile = profile_of_line(false);

	if (profile)
		profile->limit = intern(reason());
}

static void read_remark(void)
{
	const enum remark_kind kind = place_in(remark_words, up_to(reader.form, " "));

	if (kind == REMARK_FAIL)
		word();
	const char *name = word();

	add_remark(kind, reader.run, name, reason());
}

static void read_end(void)
{
	run_at(reader.run)->partial = strcmp(word(), "complete") != 0;
	reader.ended = true;
}

/* The most frequent come first. */
static const struct record {
	const char *form;
	void (*read)(void);
} records[] = {
    {"value ROUND NAME VALUE PULSE", read_value},
    {"counters NAME UNITS KEY=COUNT...", read_counters},
    {"metric NAME UNIT BETTER ROLE AXES RANK SECTION | LABEL", read_metric},
    {"env KEY TEXT", read_env},
    {"job CLASS MILLISECONDS NAME...", read_job},
    {"note NAME TEXT", read_remark},
    {"skip NAME REASON", read_remark},
    {"fail ROUND NAME REASON", read_remark},
    {"samples NAME COST SAMPLES PROCESSES EVENT", read_samples},
    {"function NAME COST ERROR kernel|user TEXT", read_function},
    {"unsampled NAME REASON", read_unsampled},
    {"end complete|partial SECONDS", read_end},
};

static const struct record *record_on(const char *line)
{
	const size_t length = strcspn(line, " \n") + 1;

	for (size_t i = 0; i < COUNT(records); i++)
		if (*line == *records[i].form && !strncmp(line, records[i].form, length))
			return i || strspn(line + length, DIGITS) ? &records[i] : NULL;
	return NULL;
}

bool is_native_record(const char *line)
{
	return record_on(line) != NULL;
}

/* For LIKE, which must know if a mailer has wrapped one. */
static void keep_job_line(const char *text)
{
	struct run *run = run_at(reader.run);
	const bool wrapped = run->job_count &&
	                     run->jobs[run->job_count - 1].number == source.line - 1 &&
	                     text[strcspn(text, " /")] == '/';

	if (wrapped || starts_with(text, "job "))
		*PUSH(run->jobs, run->job_count) =
		    (struct job_line){intern(text), source.line};
}

/* Below a record: prose, a later release's kind of line, or what a mailer wrapped off. */
static void pass_over(const char *first)
{
	if (matches_any(reader.form, "value* counters*") &&
	    matches_any(first, "busy paged bound stopped disturbed *=[0-9]*"))
		refuse("a mailer has wrapped this off the line above: " SAVE_AS_TEXT);
	if (*first && !reader.suspect && reader.width + strlen(first) >= NARROWEST_WRAP)
		reader.suspect = source.line;
}

static void read_line(char *line)
{
	const struct record *record = record_on(line);

	if (source.cut && !matches_any(line, "end?complete* end?partial*"))
		return;
	keep_job_line(reader.rest = line);
	if (!record && reader.form)
		pass_over(word());
	reader.form = record ? record->form : NULL;
	if (!record)
		return;
	reader.width = strlen(line);
	reader.widest = (size_t)max_u64(reader.widest, reader.width);
	if (!reader.has_id)
		reader.sum = mix_text(reader.sum, line);
	word();
	record->read();
}

static void keep_calm_values(struct results *results, struct run *run)
{
	double level = 0; /* the floor of the candidate's CPU */

	for (size_t i = 0; i < reader.candidate_count; i++) {
		const struct calm *calm = &candidates[i].mark.calm;
		const uint32_t cpu = candidates[i].mark.cpu;
		struct value value = candidates[i].value;

		if (!i || cpu != candidates[i - 1].mark.cpu) {
			const char *text = run_env(run, kept(CALM_LEVEL_KEY, cpu));

			level = text && parse_decimal(text, &level) ? level : 0;
		}
		if (level <= 0 || !is_same_level(calm->level, level))
			continue;
		value.number = calm->value * declared[value.metric].size;
		value.mhz = (float)calm->mhz;
		value.work = (float)calm->batches;
		*PUSH(results->calm, results->calm_count) = value;
		if (run->calm_level == 0 || level < run->calm_level)
			run->calm_level = level;
	}
}

bool begins_native(const char *line)
{
	/* A mailer may have pulled the next line up. */
	return starts_with(line, FIRST_WORD) &&
	       scan(line, "^" FIRST_WORD "[0-9 \t]+(\n|$|env )");
}

void read_native(void)
{
	reader = (struct reader){.rest = take_line(), .form = FIRST_WORD "1"};
	word();
	const uint64_t version = count();

	expect(version);
	if (version > FORMAT_VERSION)
		refuse("format version %" PRIu64
		       " is newer than this osgauge reads: use a newer one",
		       version);
	if (!strcmp(word(), "env"))
		refuse(REFLOWED);
	struct run *run = run_at(reader.run = add_run(NULL));

	run->partial = true;
	while (*source.at && !reader.ended)
		read_line(trim(take_line()));
	set_label(reader.run, run_env(run, run_env(run, "label") ? "label" : "release"));
	/* An export of undisturbed values cannot be known by them, so it needs an id. */
	if (!reader.has_id && reader.candidate_count)
		set_fact(reader.run, "id", kept("%016" PRIx64, reader.sum));
	keep_calm_values(source.results, run);
	if (!reader.ended)
		warn_of("cut off here; using what it holds");
	if (reader.suspect && reader.widest < WIDEST_WRAP) {
		source.line = reader.suspect;
		warn_of("a mailer seems to have wrapped this off the line above, so "
		        "labels and facts may be cut short: " SAVE_AS_TEXT);
	}
}
