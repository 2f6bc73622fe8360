/* The readers, the grouping of runs, and estimates from what was read. */
#include "judge/estimate.h"
#include "tests/reading.h"

#define HEAD "label\tmetric\tunit\tbetter\tvalue\n"
#define START "osgauge-results 1\nenv label a\nmetric m ns lower headline - 1 S | M\n"

static const char native[] =
    START "job headline 40 m\nvalue 1 m 125 7 busy novel\nnovel line\n"
          "value 2 m 125 -\nskip x no\nfail 2 y bad\nend complete 1\n";

static bool reads_as(const char *text, double number)
{
	return load(text) && results.value_count &&
	       fabs(results.values->number / number - 1) < 1e-12;
}

static void results_file_is_read(void)
{
	CHECK(reads_as(native, 125));
	CHECK(results.value_count == 2 && results.remark_count == 2 &&
	      !results.warning_count);
	CHECK(results.values[0].marks == MARK_BUSY && results.values[0].pulse == 7);
	CHECK(results.values[1].round == 2 && !results.runs->partial);
	CHECK(refused("osgauge-results 2\n", "f:1: format version 2 is newer"));
	CHECK(refused(START "value 1 m nan -\n", "f:4: expected"));
	CHECK(refused(START "value 1 m 0 -\n", "f:4: the value 0"));
	CHECK(refused(START "value 1 other 1 -\n", "before its metric line"));
}

static void every_cut_gives_only_whole_values(void)
{
	for (size_t size = strlen(START); size < strlen(native) - 3; size++) {
		CHECK(load_bytes(native, size) && results.runs->partial &&
		      results.warning_count == 1);
		for (size_t i = 0; i < results.value_count; i++)
			CHECK(results.values[i].number == 125);
	}
}

static void spreadsheets_are_read(void)
{
	const char *plain = HEAD "a\tm\tns\tlower\t5\n";
	char wide[200] = "\xff\xfe";

	CHECK(reads_as(
	    "\xef\xbb\xbfTitle\r\n\r\nValue;Extra;Better;Unit;Metric;Label\r\n;;\r\n"
	    "1.234,5;\"x\r\ny\";Lower;US;m;\"a;\"\"b\"\r\n",
	    1234500));
	CHECK_TEXT(results.configs->name, "a;\"b");
	CHECK(reads_as(HEAD "a\tm\tns\tlower\t1,234\na\tm\tns\tlower\t990.5", 1234));
	CHECK(reads_as(HEAD "a\tm\tns\tlower\t1,234\na\tm\tns\tlower\t0,5", 1.234));
	CHECK(reads_as(HEAD "a\tm\tKiB/s\thigher\t1000", 1.024));
	CHECK(reads_as(HEAD "a\tm\tMb/s\thigher\t8", 1));
	CHECK(reads_as(HEAD "a\tm\tMb/sec\thigher\t8", 1));
	CHECK(reads_as(HEAD "a\tm\tMBps\thigher\t8", 8));
	CHECK(reads_as(HEAD "x y\tm\tns\tlower\t1\u00a0000\nx\u00a0y\tm\tns\tlower\t1",
	               1000) &&
	      results.config_count == 1);
	CHECK(load(HEAD "a\tm\tns\tlower\t0") && !results.value_count &&
	      results.remark_count == 1);
	for (size_t i = 0; plain[i]; i++)
		wide[2 + 2 * i] = plain[i];
	CHECK(load_bytes(wide, 2 + 2 * strlen(plain)) && results.values->number == 5);
}

static void doubtful_tables_are_refused(void)
{
	static char long_line[MAX_LINE + 2];

	CHECK(refused(HEAD "a\tm\tns\tlower\t1,234", "f:2: the comma"));
	CHECK(
	    refused(HEAD "a\tm\tns\tlower\t1.5\na\tm\tns\tlower\t2,5", "f:3: the value"));
	CHECK(refused("label,metric,unit,better,value\na,m,ns,lower,1,5",
	              "f:2: the row has 6"));
	CHECK(
	    refused(HEAD "a\tm\tns\tlower\t1\nb\tm\tMB/s\tlower\t1", "f:3: m: the unit"));
	CHECK(refused(HEAD "a\tm\tns\tlower\t1\nb\tm\tns\thigher\t1", "f:3: m: better"));
	CHECK(refused(HEAD "a\tm\tns\tlower\t-1", "negative"));
	CHECK(refused(HEAD "\"a\tm\tns\tlower\t1", "f:2: a quote"));
	CHECK(refused("label\tmetric\tbetter\tvalue\n", "no \"unit\" column"));
	CHECK(refused(HEAD, "no rows") && refused("", "empty"));
	memset(long_line, 'x', MAX_LINE + 1);
	CHECK(refused(long_line, "f:1: the line is longer"));
}

static void other_systems_are_kept_apart(void)
{
	CHECK(load(START "env memory 8000\nvalue 1 m 1 -\n" START
	                 "env memory 8000\nenv cpu x\nvalue 1 m 2 -\n" START
	                 "env memory 7998\nvalue 1 m 3 -\n" START "env memory 4000\n"));
	CHECK(results.config_count == 3 && results.configs[0].run_count == 2);
	CHECK_TEXT(results.configs[1].name, "a #2");
	CHECK_TEXT(results.configs[1].apart, "cpu");
	CHECK_TEXT(results.configs[2].apart, "memory");
	CHECK(results_series(&results, 0, 0).count == 2 &&
	      results_series(&results, 0, 0).values[1].number == 3);
	CHECK(results_series(&results, 0, 1).values->number == 2 &&
	      !results_series(&results, 0, 2).count);
}

static void spread_counts_variation_between_runs(void)
{
	char text[2000] = START;

	for (int i = 0; i < 30; i++)
		append(text, sizeof text, "value %d m 100 -\n", i + 1);
	CHECK(load(text) && estimate_of(results_series(&results, 0, 0)).kind == INTERVAL);
	append(text, sizeof text, START "value 1 m 100 -\n" START "value 1 m 150 -\n");
	CHECK(load(text));
	const struct estimate estimate = estimate_of(results_series(&results, 0, 0));

	CHECK(estimate.kind == RANGE && estimate.figure == 100 && estimate.spread == 0.5);
}

static void damaged_input_is_read_or_explained(void)
{
	static const char damage[] = "\n\t\r ,;\".|-e09\xff";
	const char *const samples[] = {native, HEAD
	                               "a\tm\tus\tlower\t1.5\n\"b\"\tm\tns\tlower\t20\n"};
	uint64_t seed = 1;

	for (size_t trial = 0; trial < 10000; trial++) {
		const size_t size = strlen(samples[trial % 2]);
		char text[sizeof native];

		memcpy(text, samples[trial % 2], size);
		for (int i = 0; i < 3; i++)
			text[random_below(&seed, size)] =
			    damage[random_below(&seed, sizeof damage)];
		if (!load_bytes(text, size)) {
			CHECK(starts_with(error.text, "f:"));
			continue;
		}
		for (size_t i = 0; i < results.value_count; i++)
			CHECK(results.values[i].number > 0 &&
			      isfinite(results.values[i].number));
	}
}

struct dialect {
	char separator;
	const char *quote, *newline;
	bool decimal_comma, capitals;
	size_t order[6]; /* of the columns */
};

static void add_row(char *text, size_t size, const struct dialect *dialect,
                    const char *const cells[6])
{
	for (size_t i = 0; i < 6; i++)
		append(text, size, "%.*s%s%s%s", i > 0, &dialect->separator,
		       dialect->quote, cells[dialect->order[i]], dialect->quote);
	append(text, size, "%s", dialect->newline);
}

static struct dialect random_dialect(uint64_t *seed)
{
	static const char *const newlines[] = {"\n", "\r\n", "\r", "\r\n\r\n"};
	struct dialect dialect = {.separator = "\t;,"[random_below(seed, 3)]};

	dialect.newline = newlines[random_below(seed, COUNT(newlines))];
	dialect.decimal_comma = random_below(seed, 2);
	dialect.capitals = random_below(seed, 2);
	dialect.quote =
	    random_below(seed, 2) || (dialect.decimal_comma && dialect.separator == ',')
	        ? "\""
	        : "";
	for (size_t i = 0; i < COUNT(dialect.order); i++) {
		const size_t other = (size_t)random_below(seed, i + 1);

		dialect.order[i] = dialect.order[other];
		dialect.order[other] = i;
	}
	return dialect;
}

static void any_dialect_reads_like_a_clean_table(void)
{
	static const char *const heads[2][6] = {
	    {"label", "metric", "unit", "better", "value", "extra"},
	    {"Label", "METRIC", "Unit", "Better", "VALUE", "Extra"}};
	uint64_t seed = 2;

	for (int trial = 0; trial < 2000; trial++) {
		const struct dialect dialect = random_dialect(&seed);
		char text[1000] = "", wide[2 * sizeof text + 2] = "\xff\xfe";
		unsigned hundredths[4];

		if (trial % 3 == 1)
			append(text, sizeof text, "\xef\xbb\xbf");
		if (random_below(&seed, 2))
			append(text, sizeof text, "Results, May%s", dialect.newline);
		add_row(text, sizeof text, &dialect, heads[dialect.capitals]);
		for (size_t i = 0; i < COUNT(hundredths); i++) {
			char number[32];

			hundredths[i] = 1 + (unsigned)random_below(&seed, 1000000);
			snprintf(number, sizeof number, "%u%c%02u", hundredths[i] / 100,
			         dialect.decimal_comma ? ',' : '.', hundredths[i] % 100);
			add_row(text, sizeof text, &dialect,
			        (const char *[]){"a b", "m", "us",
			                         dialect.capitals ? "Lower" : "lower",
			                         number, "7"});
		}
		for (size_t i = 0; text[i]; i++)
			wide[2 + 2 * i] = text[i];
		CHECK(trial % 3 == 2 ? load_bytes(wide, 2 + 2 * strlen(text))
		                     : load(text));
		CHECK(results.config_count == 1 &&
		      results.value_count == COUNT(hundredths));
		for (size_t i = 0; i < results.value_count && i < COUNT(hundredths); i++)
			CHECK_NEAR(results.values[i].number, 10.0 * hundredths[i], 1e-6);
	}
}

int main(void)
{
	RUN(results_file_is_read);
	RUN(every_cut_gives_only_whole_values);
	RUN(spreadsheets_are_read);
	RUN(doubtful_tables_are_refused);
	RUN(other_systems_are_kept_apart);
	RUN(spread_counts_variation_between_runs);
	RUN(any_dialect_reads_like_a_clean_table);
	RUN(damaged_input_is_read_or_explained);
	results_free(&results);
	return TESTS_STATUS;
}
