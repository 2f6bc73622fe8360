/* Go's benchmark text, as go test really prints it. */
#include "tests/reading.h"

#define HEAD(package) "goos: linux\ngoarch: arm64\npkg: " package "\n"
#define NAME(name) "Benchmark" name "-4   \t"
#define TIME(ns) "    5000\t      " #ns " ns/op\n"
#define LINE(name, ns) NAME(name) TIME(ns)
#define STACK                                                                            \
	"\n\ngoroutine 9 [running]:\nx.org/p.BenchmarkB(0x10?)\n\t/p/p_test.go:4 "       \
	"+0x18\n"
#define DIED "exit status 2\nFAIL\tx.org/p\t0.5s\n"

static void every_unit_is_a_row_and_a_count_may_be_zero(void)
{
	CHECK_TEXT(contents_of(
	               NAME("A") "9\t2.5 ns/op\t0 B/op\t7 p50-ns\t0.00 MB/s\t-1 drift\n"),
	           "A-4=2.5 A-4/stat=B_per_op=0 A-4/stat=p50-ns=7 "
	           "?A-4/stat=MB_per_s(no usable fi) ?A-4/stat=drift(no usable fi)");
	CHECK(results.metrics[1].better == BETTER_LOWER &&
	      results.metrics[2].better == BETTER_LOWER);
	CHECK(load("Unit hits/op assume=exact better=higher\nBenchmarkA 9 5 hits/op\n") &&
	      results.metrics->better == BETTER_HIGHER);
	CHECK_TEXT(contents_of(LINE("sort_all", 3) LINE("_x", 4) "Benchmark 1 5 ns/op\n"),
	           "sort_all-4=3 _x-4=4 Benchmark=5");
	CHECK(refused(HEAD("p") NAME("A") "9\t2.5 ns/op\t12\n",
	              "f:4: these are not numbers"));
}

static void logs_may_stand_anywhere(void)
{
	static const char *const logs[] = {"{\"level\":\"info\"}\n",
	                                   "12:00:01 read 5 items\n",
	                                   "seed: 17\n",
	                                   "..",
	                                   "got 3 ",
	                                   "\n\n",
	                                   "Benchmarking the cache\n",
	                                   "panic: recovered\n",
	                                   "rate: 5 100 req/s\n"};

	for (size_t i = 0; i < COUNT(logs); i++)
		for (int place = 0; place < 4; place++) {
			char text[500] = "";

			append(text, sizeof text,
			       "%s" HEAD("p") "%s" NAME("A") "%s" TIME(10)
			           NAME("A") "%s" TIME(11) "PASS\n",
			       place == 0 ? logs[i] : "", place == 1 ? logs[i] : "",
			       place == 2 ? logs[i] : "", place == 3 ? logs[i] : "");
			const bool right = !strcmp(contents_of(text), "A-4=10,11");

			if (!right)
				printf("# log %zu, place %d: %s\n", i, place,
				       contents_of(text));
			CHECK(right);
			CHECK(results.config_count == 1 && !results.warning_count);
		}
	CHECK_TEXT(contents_of(NAME("A") "start\n" TIME(10)), "A-4=10");
	CHECK_TEXT(contents_of(HEAD("p") "BenchmarkA\nseed: 1\n" LINE(
	               "A", 10) "seed: 2\n" LINE("A", 11)),
	           "A-4=10,11");
	CHECK(results.config_count == 1);
	CHECK(load(LINE("A", 10) "log\n" TIME(11)) && warned("f:3: passed over figures"));
}

static void a_benchmark_that_dies_is_a_failure(void)
{
	CHECK_TEXT(contents_of(LINE("A", 1) NAME("B") "panic: index" STACK DIED),
	           "A-4=1 !B-4(panic: index)");
	CHECK_TEXT(contents_of(LINE("A", 1) "panic: index" STACK DIED),
	           "A-4=1 !B-4(panic: index)");
	CHECK_TEXT(contents_of("panic: index" STACK DIED), "!B(panic: index)");
	CHECK_TEXT(contents_of(LINE("A", 1) "fatal error: out of memory\n" DIED),
	           "A-4=1 !go-test(fatal error:)");
	CHECK_TEXT(contents_of(HEAD("p") "BenchmarkB\n" NAME(
	               "B") "0\tNaN ns/op\npanic: index" STACK DIED),
	           "!B-4(panic: index)");
	CHECK_TEXT(contents_of(LINE("A", 1) NAME("B") "signal: killed\n" DIED),
	           "A-4=1 !B-4(no figures f)");
	CHECK_TEXT(contents_of(LINE("A", 1) NAME("B")), "A-4=1 !B-4(no figures f)");
	CHECK_TEXT(contents_of(LINE("A", 1) NAME(
	               "B") "--- FAIL: BenchmarkB-4\n--- SKIP: BenchmarkC\nFAIL\n"),
	           "A-4=1 !B-4(go test says) ?C-4(go test skip)");
	CHECK_TEXT(contents_of("FAIL\tx.org/p [build failed]\n"),
	           "?go-test(FAIL x.org/p)");
	CHECK_TEXT(contents_of("FAIL\tx.org/p [setup failed]\n"),
	           "?go-test(FAIL x.org/p)");
	CHECK_TEXT(contents_of(LINE("A", 1) "no database\n" DIED),
	           "A-4=1 !go-test(FAIL x.org/p)");
}

static void packages_keep_their_benchmarks_apart(void)
{
	static const char *const files[] = {
	    HEAD("p") LINE("A", 1),
	    LINE("A", 2) "ok  \tp\t1.0s\n" LINE("A", 3) "ok  \tq\t1.0s\n"};

	CHECK_TEXT(contents_of(files[1]), "p/A-4=2 q/A-4=3");
	CHECK_TEXT(
	    contents_of("ok  \tempty\t0.1s\n" LINE("A", 2) "PASS\nok  \tp\t1.0s\n"),
	    "A-4=2");
	for (int first = 0; first < 2; first++) {
		results_free(&results);
		CHECK(read_bytes(&results, "f", files[first], strlen(files[first]),
		                 &error) &&
		      read_bytes(&results, "g", files[!first], strlen(files[!first]),
		                 &error));
		results_finish(&results);
		CHECK_TEXT(contents(), first ? "p/A-4=2,1 q/A-4=3" : "p/A-4=1,2 q/A-4=3");
	}
}

static void only_a_repeat_under_other_settings_is_another_configuration(void)
{
	CHECK(load("commit-time:\tnoon\n" LINE("A", 1) "commit-time: dusk\n" LINE("A", 2)
	               LINE("B", 3)) &&
	      results.config_count == 2 && results.configs[1].metric_count == 2);
	CHECK_TEXT(config_env(&results, 0, "commit-time"), "noon");
	CHECK(load("port: 1\n" LINE("A", 1) "port: 2\n" LINE("B", 2)) &&
	      results.config_count == 1);
	CHECK(load("id: 7\naccel: count\n" LINE("A", 1) LINE("A", 2)) &&
	      results.run_count == 2 && !is_guest(results.runs));
}

int main(void)
{
	RUN(every_unit_is_a_row_and_a_count_may_be_zero);
	RUN(logs_may_stand_anywhere);
	RUN(a_benchmark_that_dies_is_a_failure);
	RUN(packages_keep_their_benchmarks_apart);
	RUN(only_a_repeat_under_other_settings_is_another_configuration);
	results_free(&results);
	return TESTS_STATUS;
}
