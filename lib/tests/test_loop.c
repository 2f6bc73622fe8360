/* The driver's loop, its plan and its gate, on fake sides. */
#include "tests/fake_sides.h"

#define TWO_JOBS "job headline 1 one/a\njob headline 1 two/a"
#define WITH_CONTROL TWO_JOBS "\njob control 1 control/a"
#define THREE_NAMES "job headline 1 one/a one/b one/c"
#define CHECKED                                                                          \
	{                                                                                \
		.check = true                                                            \
	}

static bool steady(const struct call *call)
{
	return measured(call, "ns", 100);
}

static bool is(const struct call *call, char side, const char *name)
{
	return call->side == side && !strcmp(call->name, name);
}

static void every_side_takes_a_turn_before_the_next(void)
{
	for (size_t sides = 2; sides <= MAX_SIDES; sides += 3) {
		CHECK(!play((struct scenario){sides, "ROUNDS=5", .jobs = {WITH_CONTROL},
		                              steady}));
		CHECK(events->count >= sides * 2 * 2 * 5 &&
		      events->count % (2 * sides) == 0);
		for (size_t first = 0; first < events->count; first += 2 * sides) {
			const struct event *turn = &events->at[first];
			unsigned seen = 0;

			for (size_t i = 0; i < 2 * sides; i++) {
				CHECK(turn[i].round == turn->round);
				CHECK_TEXT(turn[i].name, turn->name);
				/* Sides that are timed never work at once. */
				CHECK(turn[i].kind == (i % 2 ? FINISHED : STARTED));
				seen |= 1U << (turn[i].side - 'A');
			}
			CHECK(seen == (1U << sides) - 1);
		}
		for (int round = 1; round <= 5; round++)
			CHECK(lines_like(kept("r-%c.txt", (int)('A' + sides - 1)),
			                 kept("value?%d?two/a?100?-", round)) == 1);
	}
}

/* The machine's speed varies threefold from turn to turn, but not within one. */
static bool with_the_machine(const struct call *call)
{
	size_t starts = 0;

	for (size_t i = 0; i < events->count; i++)
		starts += events->at[i].kind == STARTED;
	uint64_t turn = (starts - 1) / 2, own = starts << 20;
	const double value = 100 + 200 * random_unit(&turn) + random_unit(&own);

	return measured(call, "ns", is(call, 'B', "two/a") ? 1.1 * value : value);
}

static void values_are_judged_with_those_of_their_own_turn(void)
{
	CHECK(play((struct scenario){2, "ROUNDS=20 ONLY=one", CHECKED, .jobs = {TWO_JOBS},
	                             with_the_machine}) == CHECK_GOOD);
	CHECK(play((struct scenario){2, "ROUNDS=20 ONLY=two", CHECKED, .jobs = {TWO_JOBS},
	                             with_the_machine}) == CHECK_BAD);
}

static void each_side_gets_each_place_in_a_shuffled_order(void)
{
	enum { SIDES = 4, ROUNDS = 80 };
	int places[SIDES][SIDES] = {{0}}, follows[SIDES][SIDES] = {{0}};

	CHECK(!play(
	    (struct scenario){SIDES, "ROUNDS=80 ONLY=one", .jobs = {TWO_JOBS}, steady}));
	CHECK(events->count == (size_t)2 * SIDES * ROUNDS);
	for (size_t i = 0; i < events->count / 2; i++) {
		const int side = events->at[2 * i].side - 'A';

		places[side][i % SIDES]++;
		if (i % SIDES)
			follows[side][events->at[2 * i - 1].side - 'A']++;
	}
	for (int side = 0; side < SIDES; side++) {
		int predecessors = 0;

		for (int other = 0; other < SIDES; other++) {
			CHECK(places[side][other] == ROUNDS / SIDES);
			predecessors += follows[side][other] > 0;
		}
		CHECK(predecessors > 1);
	}
}

static void counted_sides_work_at_once_and_boot_for_each_round(void)
{
	unsigned boots[3] = {1, 1, 1};
	int working = 0, most_working = 0;

	CHECK(!play((struct scenario){3, "ROUNDS=4",
	                              .jobs = {TWO_JOBS "\njob disk 1 two/b"}, steady,
	                              .concurrent = true, .boots = true}));
	for (size_t i = 0; i < events->count; i++) {
		const struct event *event = &events->at[i];

		working += (event->kind == STARTED) - (event->kind == FINISHED);
		most_working = working > most_working ? working : most_working;
		boots[event->side - 'A'] += event->kind == REBOOTED;
		CHECK(event->kind == REBOOTED ? !working
		                              : event->round == boots[event->side - 'A']);
	}
	CHECK(most_working == 3 && boots[2] == 4);
	CHECK(lines_like("r-C.txt", "value*two/b*") == 4);
}

static void sides_share_a_pair_but_not_an_id(void)
{
	struct dictionary ids = {0}, pairs = {0};

	for (int run = 0; run < 2; run++) {
		CHECK(
		    !play((struct scenario){3, "ROUNDS=1", .jobs = {TWO_JOBS}, steady}));
		for (int side = 'A'; side <= 'C'; side++) {
			FILE *file = fopen(kept("%s/r-%c.txt", folder, side), "r");

			for (char line[999]; file && fgets(line, sizeof line, file);)
				if (matches_any(line, "env?id?* env?pair?*"))
					dictionary_add(line[4] == 'i' ? &ids : &pairs,
					               line);
			CHECK(file && !fclose(file));
		}
	}
	CHECK(ids.count == 6 && pairs.count == 2);
	dictionary_free(&ids);
	dictionary_free(&pairs);
}

static bool crashes(const struct call *call)
{
	return is(call, 'B', "one/b") ? ended(call, -1, "crashed") : steady(call);
}

static bool never_answers(const struct call *call)
{
	return call->side == 'B' ? ended(call, 0, "gave no answer") : steady(call);
}

static bool skips_and_hangs(const struct call *call)
{
	if (is(call, 'B', "one/a"))
		return fprintf(call->out, "skip one/a no such thing\n") > 0;
	return is(call, 'B', "one/b") ? ended(call, -1, "timed out") : steady(call);
}

static void a_fault_costs_only_its_own_row(void)
{
	CHECK(play((struct scenario){2, "ROUNDS=2", .jobs = {THREE_NAMES}, crashes}) ==
	      1);
	CHECK(lines_like("r-B.txt", "value*one/[ac]*") == 4);
	CHECK(lines_like("r-B.txt", "fail*one/b?crashed") == 2);
	CHECK(lines_like("r-B.txt", "fail*") == 2 && !lines_like("r-A.txt", "fail*"));
	CHECK(lines_like("r-B.txt", "end?complete*"));

	CHECK(play((struct scenario){2, "ROUNDS=1", .jobs = {THREE_NAMES},
	                             never_answers}) == 1);
	CHECK(lines_like("r-B.txt", "fail*") == 3);
	CHECK(events->count == 6); /* one process on A, and no more than two on B */

	CHECK(play((struct scenario){2, "ROUNDS=3", .jobs = {THREE_NAMES},
	                             skips_and_hangs}) == 1);
	CHECK(lines_like("r-B.txt", "skip*") == 1 && lines_like("r-B.txt", "fail*") == 1);
	CHECK(lines_like("r-B.txt", "value*one/c*") == 3);
	CHECK(lines_like("r-A.txt", "value*") == 9);
}

/* A name of the probe "one" is a time, and of "two" a count. Its last part is its value.
 */
static bool says_its_name(const struct call *call)
{
	const char *value = strchr(call->name, '/') + 1;

	if (!strcmp(value, "rude"))
		return fputs("end complete 1\n", call->out) < 0;
	fprintf(call->out,
	        "metric %s %s lower headline - 1 Fakes | x\nvalue %u %s %s -\n",
	        call->name, *call->name == 'o' ? "ns" : "insn",
	        call->round + !strcmp(value, "8"), call->name, value);
	return true;
}

static void only_possible_values_are_kept(void)
{
	CHECK(play((struct scenario){
	          2, "ROUNDS=1",
	          .jobs = {"job headline 1 one/0 one/-1 one/nan one/inf one/1e999 one/1x "
	                   "one/7\n"
	                   "job headline 1 two/0 two/-0 two/-1\n"
	                   "job headline 1 one/rude\njob headline 1 one/8"},
	          says_its_name}) == 1);
	CHECK(lines_like("r-A.txt", "value*") == 2);
	CHECK(lines_like("r-A.txt", "value?1?one/7?7?- value?1?two/0?0?-") == 2);
	CHECK(lines_like("r-A.txt", "fail*impossible*") == 8);
	CHECK(lines_like("r-A.txt", "fail?1?one/rude?*bad* fail?1?one/8?*bad*") == 2);
	CHECK(lines_like("r-A.txt", "end*") == 1);
}

static bool rises_from_zero(const struct call *call)
{
	return measured(call, "insn", is(call, 'B', "two/a") ? 3 : 0);
}

static void a_count_of_zero_reaches_the_gate(void)
{
	CHECK(play((struct scenario){2, "ONLY=one", CHECKED, .jobs = {TWO_JOBS},
	                             rises_from_zero}) == CHECK_GOOD);
	CHECK(play((struct scenario){2, "ONLY=two", CHECKED, .jobs = {TWO_JOBS},
	                             rises_from_zero}) == CHECK_BAD);
}

static void rows_that_only_the_base_has_reach_the_gate(void)
{
	const char *lacking[] = {"job headline 1 one/a",
	                         "job headline 1 one/a\nskip two/a it sleeps"};

	for (size_t i = 0; i < COUNT(lacking); i++) {
		CHECK(
		    play((struct scenario){2, "", CHECKED, .jobs = {TWO_JOBS, lacking[i]},
		                           steady, .concurrent = i}) == CHECK_SKIP);
		CHECK(lines_like("r-A.txt", "value*two/a*") > 0);
		CHECK(lines_like("r-B.txt", "skip?two/a*") == 1);
		CHECK(lines_like("r-B.txt", "*it?sleeps") == (int)i);
		CHECK(!lines_like("r-B.txt", "value*two/a* fail*"));
	}
	CHECK(play((struct scenario){2, "", CHECKED,
	                             .jobs = {TWO_JOBS, "job headline 1 one/a\nx two/"},
	                             steady}) == CHECK_BAD);
	/* A row that is new cannot be worse. */
	CHECK(play((struct scenario){2, "", CHECKED, .jobs = {*lacking, TWO_JOBS},
	                             steady}) == CHECK_GOOD);
	CHECK(lines_like("r-B.txt", "skip?two/a*") &&
	      !lines_like("r-B.txt", "value*two/a*"));
}

static bool fails_at_first(const struct call *call)
{
	static int calls;

	return call->side == 'B' && !calls++ ? ended(call, 1, "exit status 1")
	                                     : steady(call);
}

static void a_failed_trial_is_a_failure(void)
{
	struct scenario commands = {2,
	                            "ONLY=lat_cmd/ab",
	                            {.check = true, .commands = true},
	                            .jobs = {"job disk 1 lat_cmd/ab"},
	                            fails_at_first};

	CHECK(play(commands) == CHECK_BAD);
	CHECK(lines_like("r-B.txt", "fail*") == 1 && lines_like("r-B.txt", "value*") > 0);
	commands.behave = steady;
	CHECK(play(commands) == CHECK_GOOD);
}

static int victim;
static enum executor_state fate;

static bool dies_in_round_two(const struct call *call)
{
	if (call->side != victim || call->round < 2)
		return steady(call);
	call->executor->state = fate;
	call->answer->stopped = fate == EXECUTOR_LOST;
	return ended(call, -1, "the guest died");
}

static void only_a_new_side_that_broke_is_blamed(void)
{
	for (victim = 'A'; victim <= 'B'; victim++) {
		for (fate = EXECUTOR_BROKEN; fate <= EXECUTOR_LOST; fate++) {
			const bool broken = fate == EXECUTOR_BROKEN;
			const char *file = kept("r-%c.txt", victim);

			CHECK(play((struct scenario){
			          2, "", CHECKED, .jobs = {TWO_JOBS}, dies_in_round_two,
			          .concurrent = true, .boots = true}) ==
			      (broken && victim == 'B' ? CHECK_BAD : CHECK_ERROR));
			CHECK(lines_like(file, "fail*") == broken);
			CHECK(lines_like(file, "value?1?*") == 2);
			CHECK(lines_like(file, "end?partial*"));
		}
	}
}

/* The row of "two" is noisy. On side C, that of "one" is a fifth slower. */
static bool noisy(const struct call *call)
{
	uint64_t seed = call->round * 10 + (unsigned)call->side;
	const double noise = (*call->name == 't' ? 0.15 : 0.001) * random_normal(&seed);

	return measured(call, "ns", (is(call, 'C', "one/a") ? 120 : 100) * exp(noise));
}

static void a_check_measures_until_it_is_decided(void)
{
	CHECK(play((struct scenario){2, "", CHECKED, .jobs = {TWO_JOBS}, noisy}) ==
	      CHECK_GOOD);
	const int first_look = lines_like("r-B.txt", "value*one/a*");

	CHECK(lines_like("r-B.txt", "value*two/a*") > 2 * first_look);
	CHECK(lines_like("r-A.txt", "env?limit?60") == 1);

	CHECK(play((struct scenario){3, "", CHECKED, .jobs = {TWO_JOBS}, noisy}) ==
	      CHECK_BAD);
	CHECK(lines_like("r-B.txt", "value*two/a*") <= 2 * first_look);

	CHECK(play((struct scenario){2, "ROUNDS=7 ONLY=two", CHECKED, .jobs = {TWO_JOBS},
	                             noisy}) == CHECK_SKIP);
	CHECK(lines_like("r-B.txt", "value*") == 7);
}

static bool scattered_counts(const struct call *call)
{
	const bool high = *call->name == 't' && (call->round + (unsigned)call->side) % 2;

	return measured(call, "insn", high ? 1300 : 1000);
}

static void counted_sides_go_on_only_with_unclear_rows(void)
{
	CHECK(!play((struct scenario){2, "", .jobs = {TWO_JOBS}, scattered_counts,
	                              .concurrent = true, .boots = true}));
	CHECK(lines_like("r-B.txt", "value*one/a*") == 2);
	CHECK(lines_like("r-B.txt", "value*two/a*") == 12);
}

/* The row of "one" is high on B by chance, and that of "two" for good. */
static bool unlucky_counts(const struct call *call)
{
	const bool high = call->side == 'B' && (*call->name == 't' || call->round <= 2);

	return measured(call, "insn", high ? 1300 : 1000);
}

static void a_changed_count_is_confirmed(void)
{
	CHECK(play((struct scenario){2, "ONLY=one", CHECKED, .jobs = {TWO_JOBS},
	                             unlucky_counts, .concurrent = true,
	                             .boots = true}) != CHECK_BAD);
	CHECK(play((struct scenario){2, "ONLY=two", CHECKED, .jobs = {TWO_JOBS},
	                             unlucky_counts, .concurrent = true,
	                             .boots = true}) == CHECK_BAD);
	CHECK(lines_like("r-B.txt", "value*two/a*") == 6);
}

int main(void)
{
	RUN(every_side_takes_a_turn_before_the_next);
	RUN(values_are_judged_with_those_of_their_own_turn);
	RUN(each_side_gets_each_place_in_a_shuffled_order);
	RUN(counted_sides_work_at_once_and_boot_for_each_round);
	RUN(sides_share_a_pair_but_not_an_id);
	RUN(a_fault_costs_only_its_own_row);
	RUN(only_possible_values_are_kept);
	RUN(a_count_of_zero_reaches_the_gate);
	RUN(rows_that_only_the_base_has_reach_the_gate);
	RUN(a_failed_trial_is_a_failure);
	RUN(only_a_new_side_that_broke_is_blamed);
	RUN(a_check_measures_until_it_is_decided);
	RUN(counted_sides_go_on_only_with_unclear_rows);
	RUN(a_changed_count_is_confirmed);
	remove_folder();
	return TESTS_STATUS;
}
