/* Files that were joined, given twice or spelled otherwise read right, or say why not. */
#include "results/units.h"
#include "tests/reading.h"

#define HEAD "label\tmetric\tunit\tbetter\tvalue\n"
#define RUNS_HEAD "label\trun\tmetric\tunit\tbetter\tvalue\n"
#define START "osgauge-results 1\nenv label "
#define METRIC "metric m/size=64k ns lower headline - 1 S | M\n"

/* Each %d is the sample's number, so that no two have a label or a value in common. */
static const char *const forms[] = {
    START "n%d\nenv date 2026-02-03T04:05:06Z\n" METRIC "value 1 m/size=64k 11%d 7\n"
          "value 2 m/size=64k 12%d 7 busy\nvalue 3 m/size=64k 13%d 7\nend complete 4\n",
    "[lmbench3.0 results for Linux elm 4.%d #1 SMP]\n[Mon Feb 2 10:00:00 UTC 2026]\n"
    "Simple syscall: 0.21%d microseconds\nSimple read: 0.22%d microseconds\n"
    "Simple write: 0.23%d microseconds\n[Mon Feb 2 11:00:00 UTC 2026]\n",
    HEAD "t%d\tm\tns\tlower\t31%d\nt%d\tm\tns\tlower\t32%d\n",
    "run,value,\"label\",metric,unit,better\n1,41%d,c%d,m,ns,lower\n2,42%d,c%d,m,ns,"
    "lower\n",
    "| label | metric | unit | better | value |\n|---|---|---|:-:|--:|\n"
    "| k%d | m | ns | lower | 51%d |\n| k%d | m | ns | lower | 52%d |\n",
    "osgauge 0.1: s%d, 1 run of 11 rounds, 2026-02-03\n\n"
    "System calls (lower is better)\n  null call (getppid)   ns  61%d  +/-1%%\n\n"
    "Key: figures are medians.\n",
    "      L M B E N C H  3 . 0   S U M M A R Y\n\nHost                 OS null\n"
    "                        call\n--------- ------------- ----\n"
    "elm         Linux 9.9.%d 0.7%d\n",
    "goos: linux\ngoarch: arm%d\nBenchmarkA-2 \t100\t81%d ns/op\nBenchmarkA-2 "
    "\t100\t82%d ns/op\n",
    "Unit ns/op better=lower\n\n# label: e%d\nBenchmarkM 1 91%d ns/op\nBenchmarkM 1 92%d "
    "ns/op\n",
    "# column 1: m (ns) in i%d\n101%d\n102%d\n",
};

/* Sums that do not depend on the order. */
struct content {
	size_t runs, values;
	uint64_t sum;
};

static void add_content(struct content *content)
{
	content->runs += results.run_count;
	content->values += results.value_count;
	for (size_t i = 0; i < results.value_count; i++) {
		const struct value *value = &results.values[i];
		char text[400] = "";

		append(text, sizeof text, "%s %g", results.metrics[value->metric].name,
		       value->number);
		content->sum += hash_of(text);
	}
}

static bool holds(struct content wanted)
{
	struct content got = {0};

	add_content(&got);
	return got.runs == wanted.runs && got.values == wanted.values &&
	       got.sum == wanted.sum;
}

struct text {
	char s[2000];
};

static void add_sample(struct text *text, size_t form, int number, const char *quote,
                       const char *ending)
{
	for (const char *at = forms[form]; *at; at++) {
		if (at == forms[form] || at[-1] == '\n')
			append(text->s, sizeof text->s, "%s", quote);
		if (*at == '%' && *++at == 'd')
			append(text->s, sizeof text->s, "%d", number);
		else if (*at == '\n')
			append(text->s, sizeof text->s, "%s", at[1] ? "\n" : ending);
		else
			append(text->s, sizeof text->s, "%c", *at);
	}
}

static void add_alone(struct content *content, size_t form, int number)
{
	struct text text = {""};

	add_sample(&text, form, number, "", "\n");
	CHECK(load(text.s) && results.value_count && !results.warning_count);
	add_content(content);
}

static void every_pair_of_formats_reads_as_two_files(void)
{
	static const struct {
		const char *first_quote, *between, *second_quote;
	} ways[] = {{"", "\n", ""},
	            {"", "", ""},
	            {"> ", "\n", "> "},
	            {"> ", "", "> "},
	            {"> > ", "\n\nAnd here is mine:\n\n", ""},
	            {"", "\n\nYou wrote:\n", "> "}};

	for (size_t pair = 0; pair < COUNT(forms) * COUNT(forms); pair++) {
		const size_t first = pair / COUNT(forms), second = pair % COUNT(forms);
		struct content wanted = {0};

		add_alone(&wanted, first, 1);
		add_alone(&wanted, second, 2);
		for (size_t i = 0; i < COUNT(ways); i++) {
			struct text text = {""};

			add_sample(&text, first, 1, ways[i].first_quote, ways[i].between);
			add_sample(&text, second, 2, ways[i].second_quote, "\n");
			const bool read = load(text.s), right = read && holds(wanted);

			if (!right)
				printf("# forms %zu and %zu, way %zu: %s\n", first,
				       second, i, read ? "misread" : error.text);
			CHECK(right);
		}
	}
}

static void a_cut_at_any_byte_leaves_two_runs(void)
{
	struct text whole = {""};

	add_sample(&whole, 0, 1, "", "\n");
	for (size_t size = strlen(START); size < strlen(whole.s) - 4; size++) {
		struct text text = {""};

		append(text.s, sizeof text.s, "%.*s", (int)size, whole.s);
		add_sample(&text, 0, 2, "", "\n");
		CHECK(load(text.s) && results.run_count == 2 && results.runs[0].partial &&
		      !results.runs[1].partial && warned("cut off"));
		for (size_t i = 0; i < results.value_count; i++)
			CHECK(results.values[i].number > 100 &&
			      fmod(results.values[i].number, 10) ==
			          results.values[i].run + 1);
	}
	CHECK(
	    load(START "a\nenv note as osgauge-results 1\nenv cpu x\nend complete 1\n") &&
	    results.run_count == 1);
}

static void text_beside_a_results_file_gets_a_word(void)
{
#define FILE_A START "a\n" METRIC "value 1 m/size=64k 5 -\nend complete 1\n"
	CHECK(load(FILE_A "Pipe latency: 4.5 microseconds\n") && results.run_count == 2);
	CHECK(load("I saw\nPipe latency: 4.5 microseconds\n" FILE_A) &&
	      results.run_count == 1 && warned("lmbench's amid"));
	CHECK(
	    load("[lmbench3.0 results for Linux elm 4.1]\nPipe latency: 4 microseconds\n"
	         "[Mon Feb 2 11:00:00 UTC 2026]\n$ lat_pipe\nPipe latency: 5 "
	         "microseconds\n") &&
	    results.run_count == 2);
	CHECK(load("metric\trun\tvalue\tunit\tbetter\tlabel\nBenchmarkA\t1\t5\tns\tlower"
	           "\ta\n") &&
	      !strcmp(results.metrics->name, "BenchmarkA"));
	CHECK(load(FILE_A "7\n8\n") && results.value_count == 3);
	CHECK(load(FILE_A "-- \n2.39\n") && results.value_count == 1 &&
	      !results.warning_count);
	CHECK(load(FILE_A "{\"times\": [1]}\n") && warned("JSON"));
	CHECK(load("BenchmarkA 5 7 ns/op\n1\n2\n3\n") &&
	      warned("passed over: a list of numbers"));
	CHECK(load("osgauge 0.1: a, 1 run\n\nSystem calls (lower is better)\n"
	           "  null call (getppid)   ns  5  +/-1%\n\n" FILE_A) &&
	      results.run_count == 1 && !results.runs->printed &&
	      warned("the summary of"));
}

static void a_copy_counts_once_in_every_format(void)
{
	for (size_t form = 0; form < COUNT(forms); form++) {
		struct content wanted = {0};

		add_alone(&wanted, form, 1);
		for (int quoted = 0; quoted < 2; quoted++) {
			struct text text = {""};

			add_sample(&text, form, 1, "", "\r\n");
			add_sample(&text, form, 1, quoted ? "> " : "", "\n");
			const bool right = load(text.s) && holds(wanted);

			if (!right)
				printf("# form %zu, quoted %d\n", form, quoted);
			CHECK(right);
		}
	}
}

static void runs_that_are_only_alike_count_twice(void)
{
#define VALUES                                                                           \
	METRIC "value 1 m/size=64k 5 -\nvalue 2 m/size=64k 6 -\nvalue 3 m/size=64k 7 "   \
	       "-\n"
#define END "end complete 1\n"
	CHECK(
	    load(START "a\nenv date 1\n" VALUES END START "a\nenv date 2\n" VALUES END) &&
	    results.run_count == 2);
	CHECK(load(START "a\n" VALUES END START "b\n" VALUES END) &&
	      results.run_count == 2);
	CHECK(load(HEAD "a\tm\tns\tlower\t5\na\tm\tns\tlower\t5\n") &&
	      results.run_count == 2);
	CHECK(load("5\n5\n6\n5\n5\n6\n") && results.run_count == 6);
	CHECK(load("BenchmarkA 9 5 ns/op 8 B/op 1 allocs/op\n"
	           "BenchmarkA 9 5 ns/op 8 B/op 1 allocs/op\n") &&
	      results.run_count == 2);
}

static void a_cut_copy_gives_way_to_the_whole(void)
{
#define DATED START "a\nenv date 1\nenv id 7\n"
	CHECK(load(DATED VALUES START "b\n" VALUES END DATED VALUES
	                              "value 4 m/size=64k 8 -\n" END) &&
	      results.run_count == 2 && results.value_count == 7 &&
	      warned("counted once"));
	CHECK_TEXT(results.configs->name, "a");
}

static void a_copy_counts_once_amid_prose(void)
{
#define TABLE HEAD "a\tm\tns\tlower\t5\na\tm\tns\tlower\t6\n"
#define GO(quote)                                                                        \
	quote "goos: linux\n" quote "goarch: arm\n" quote "BenchmarkA 9 5 ns/op\n"
	CHECK(load(TABLE "\nAs I said:\n\n" TABLE) && results.run_count == 2);
	CHECK(load(TABLE "```\n```\n" TABLE "```\n") && results.run_count == 2);
	CHECK(load(GO("") "\nYou wrote:\n" GO("> ")) && results.run_count == 1);
}

static void a_run_without_its_first_line_is_named(void)
{
	CHECK(refused(DATED VALUES "env label b\nenv date 2\n" VALUES END,
	              "f:10: another run"));
	CHECK(refused(DATED VALUES "job headline 5 m\n" VALUES END, "f:9: another run"));
	CHECK(refused(DATED VALUES VALUES END, "f:10: the rounds go back"));
	CHECK(load(DATED VALUES END "+value 1 m/size=64k 5 -\n") &&
	      warned("but not its first"));
	CHECK(refused(VALUES END, "but not its first"));
}

static void each_header_rules_its_own_rows(void)
{
	CHECK(load(RUNS_HEAD
	           "a\t1\tm\tns\tlower\t1.5\n"
	           "run;value;label;metric;unit;better\n1;2,5;b;m;ns;lower\n") &&
	      results.config_count == 2 && results.values[1].number == 2.5);
	CHECK_TEXT(results.configs[1].name, "b");
	CHECK(load(RUNS_HEAD "a\t1\tm\tns\tlower\t1\n" RUNS_HEAD
	                     "a\t1\tn\tns\tlower\t2\n") &&
	      results.run_count == 1 && !results.warning_count);
	CHECK(load(RUNS_HEAD "a\t1\tm\tns\tlower\t1\na\t1\tn\tns\tlower\t2\n" RUNS_HEAD
	                     "a\t1\tm\tns\tlower\t3\na\t1\tn\tns\tlower\t4\n") &&
	      results.run_count == 2);
	CHECK(load(RUNS_HEAD "a\t1\tm\tns\tlower\t1\n" RUNS_HEAD
	                     "a\t1\tm\tns\tlower\t2\n") &&
	      results.run_count == 1);
}

static void markdown_is_read(void)
{
	CHECK(load("## Results\n\n**Label** | Metric | Unit | Better | "
	           "Value\n:--|---|---|---|--:\n"
	           "a\\|b | `m` | us | lower | **1.5**\n\nThat is all, for now.\n") &&
	      results.value_count == 1 && results.values->number == 1500 &&
	      warned("f:7:"));
	CHECK_TEXT(results.configs->name, "a|b");
	CHECK_TEXT(results.metrics->name, "m");
#define MARKDOWN "|label|metric|unit|better|value|\n|-|-|-|-|-|\n|\"a|m\\_n|ns|lower|1|\n"
	CHECK(load(MARKDOWN "|b\"|m_n|ns|lower|2|\n</details>\n") &&
	      results.value_count == 2 && results.metric_count == 1);
	CHECK(load(MARKDOWN "\n|h|6.1|4|8|9|\n") && results.value_count == 1 &&
	      warned("f:5:"));
}

static void comments_and_prose_are_no_rows(void)
{
#define CSV "label,metric,unit,better,value\na,m,ns,lower,1\n"
	CHECK(load(CSV "# rebooted, so cold\na,m,ns,lower,2\n") &&
	      results.value_count == 2);
	CHECK(load(CSV "\n\"Faster, he said\n") && warned("f:4: passed over"));
	CHECK(refused(CSV "\"a,m,ns,lower,2\n", "f:3: a quote is never closed"));
}

static void decimal_marks_are_never_mixed(void)
{
#define ROW "a\tm\tns\tlower\t"
	CHECK(refused(HEAD ROW "0.375\n" ROW "0,375\n",
	              "f:3: the value \"0,375\" has a decimal comma, but \"0.375\""));
	CHECK(refused(HEAD ROW "0,375\n" ROW "0.375\n",
	              "f:3: the value \"0.375\" has a decimal point"));
	CHECK(refused(HEAD ROW "1.5\n" ROW "1234,567\n", "f:3: the value"));
	CHECK(refused(HEAD ROW "1,625\n" ROW "1.5\n", "\"1.5\", the mark in \"1,625\""));
	CHECK(
	    refused(HEAD ROW "1,250\n" ROW "1.100\n" ROW "0.875\n", "mark in \"1,250\""));
	CHECK(load(HEAD ROW "1,025\n" ROW "998.5\n") && results.values->number == 1025 &&
	      !results.warning_count);
	CHECK(refused(HEAD ROW "987\n" ROW "1.112\n", "\"987\", the mark in \"1.112\""));
	CHECK(refused(
	    "label;metric;unit;better;value\na;m;s;lower;0,625\nb;m;s;lower;2.500\n",
	    "\"0,625\", the mark in \"2.500\""));
	CHECK(refused(HEAD ROW "1,012\n" ROW "987\na\tn\tns\tlower\t1,5\n", "1,012"));
	CHECK(load(HEAD ROW "2\n" ROW "1.112\n" ROW "987.5\n") && !results.warning_count);
}

static void every_unit_has_its_size(void)
{
	static const struct {
		const char *names;
		double size;
	} sizes[] = {{"Gb/s Gb/sec Gbit/s Gbits/sec GBit/s Gbps gbps Gb/second", 125},
	             {"GB/s GB/sec GBps GByte/s Gbytes/sec GB/S", 1000},
	             {"kb/s Kb/sec kbit/s Kbps", 125e-6},
	             {"Tb/sec Tbps Tbit/s", 125e3},
	             {"Mib/sec Mibit/s", 0.131072},
	             {"MiB/sec MiBps", 1.048576},
	             {"b/s bps bit/s bits/sec", 125e-9},
	             {"Mb Mbit", 125e3},
	             {"MB MBytes", 1e6},
	             {"ps", 1e-3},
	             {"ns nsec nanoseconds ops/s op/s ops/sec MHz", 1},
	             {"us usec microseconds \u00b5s \u03bcs kop/s kops/s GHz", 1e3},
	             {"ms msec milliseconds Mop/s Mops/s", 1e6},
	             {"s sec seconds", 1e9},
	             {"min", 60e9}};

	for (size_t i = 0; i < COUNT(sizes); i++)
		for (const char *at = sizes[i].names; *at; at += strspn(at, " ")) {
			char name[16] = "";

			append(name, sizeof name, "%.*s", (int)strcspn(at, " "), at);
			at += strlen(name);
			CHECK_NEAR(unit_named(name).size / sizes[i].size, 1, 1e-12);
		}
	CHECK(load(HEAD "a\tm\tmb/s\thigher\t8\n") && results.values->number == 8);
	CHECK_TEXT(results.metrics->unit, "mb/s");
	CHECK(refused(HEAD "a\tm\tmb/s\thigher\t8\nb\tm\tMB/s\thigher\t8\n", "the unit"));
}

int main(void)
{
	RUN(every_pair_of_formats_reads_as_two_files);
	RUN(a_cut_at_any_byte_leaves_two_runs);
	RUN(text_beside_a_results_file_gets_a_word);
	RUN(a_copy_counts_once_in_every_format);
	RUN(runs_that_are_only_alike_count_twice);
	RUN(a_cut_copy_gives_way_to_the_whole);
	RUN(a_copy_counts_once_amid_prose);
	RUN(a_run_without_its_first_line_is_named);
	RUN(each_header_rules_its_own_rows);
	RUN(markdown_is_read);
	RUN(comments_and_prose_are_no_rows);
	RUN(decimal_marks_are_never_mixed);
	RUN(every_unit_has_its_size);
	results_free(&results);
	return TESTS_STATUS;
}
