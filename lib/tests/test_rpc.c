/* ONC RPC's messages and records, against words written out from RFC 5531. */
#include <arpa/inet.h>

#include "tests/check.h"
#include "work/rpc.h"

struct words {
	size_t count;
	uint32_t word[128];
};

#define WORDS(...) ((struct words){COUNT(((uint32_t[]){__VA_ARGS__})), {__VA_ARGS__}})
#define NO_REPLY ((struct words){0})
#define CALL(program, version, procedure) 7, 0, 2, program, version, procedure
#define NO_AUTH 0, 0, 0, 0
#define ECHO_CALL CALL(RPC_PROGRAM, 1, 1), NO_AUTH
#define ACCEPTED 7, 1, 0, 0, 0
#define DENIED 7, 1, 1
#define LAST UINT32_C(0x80000000)

static uint32_t message[RECORD_WORDS];

static size_t load(struct words words)
{
	for (size_t i = 0; i < words.count; i++)
		words.word[i] = htonl(words.word[i]);
	memcpy(message, words.word, 4 * words.count);
	return 4 * words.count;
}

static bool holds(size_t size, struct words wanted)
{
	for (size_t i = 0; i < wanted.count; i++)
		wanted.word[i] = htonl(wanted.word[i]);
	return size == 4 * wanted.count && !memcmp(message, wanted.word, size);
}

static bool answers(struct words call, struct words reply)
{
	return holds(rpc_answer(message, load(call)), reply);
}

static bool is_right_reply(struct words reply)
{
	return rpc_is_reply(message, load(reply), 7, 99);
}

/* Whether a connection that sends these words gets just those back. */
static bool serves(struct words input, struct words output)
{
	int there[2], back[2];

	MUST(pipe(there));
	MUST(pipe(back));
	xwrite(there[1], message, load(input));
	xclose(there[1]);
	rpc_serve((struct channel){there[0], back[1]});
	xclose(there[0]);
	xclose(back[1]);
	const ssize_t size = MUST(read(back[0], message, sizeof message));

	xclose(back[0]);
	return holds((size_t)size, output);
}

static void calls_have_the_standard_layout(void)
{
	CHECK(holds(rpc_make_call(message, 7, 99), WORDS(ECHO_CALL, 99)));
}

static void procedures_run(void)
{
	CHECK(answers(WORDS(CALL(RPC_PROGRAM, 1, 0), NO_AUTH), WORDS(ACCEPTED, 0)));
	CHECK(answers(WORDS(ECHO_CALL, 99), WORDS(ACCEPTED, 0, 99)));
	/* A credential of five bytes takes two words. */
	CHECK(answers(WORDS(CALL(RPC_PROGRAM, 1, 1), 1, 5, 11, 0, 0, 0, 99),
	              WORDS(ACCEPTED, 0, 99)));
}

static void wrong_calls_get_their_errors(void)
{
	CHECK(answers(WORDS(CALL(100003, 1, 0), NO_AUTH), WORDS(ACCEPTED, 1)));
	CHECK(answers(WORDS(CALL(RPC_PROGRAM, 9, 0), NO_AUTH), WORDS(ACCEPTED, 2, 1, 1)));
	CHECK(answers(WORDS(CALL(RPC_PROGRAM, 1, 2), NO_AUTH), WORDS(ACCEPTED, 3)));
	CHECK(answers(WORDS(ECHO_CALL), WORDS(ACCEPTED, 4)));
	CHECK(
	    answers(WORDS(7, 0, 3, RPC_PROGRAM, 1, 0, NO_AUTH), WORDS(DENIED, 0, 2, 2)));
}

static void what_is_no_call_gets_no_reply(void)
{
	CHECK(answers(WORDS(ACCEPTED, 0, 99), NO_REPLY));
	CHECK(answers(WORDS(CALL(RPC_PROGRAM, 1, 0), 0, UINT32_MAX, 0, 0), NO_REPLY));
	for (size_t size = 0; size < 40; size++) {
		load(WORDS(ECHO_CALL));
		CHECK(rpc_answer(message, size) == 0);
	}
}

static void no_reply_outgrows_its_call(void)
{
	uint64_t seed = 5531;

	for (int i = 0; i < 20000; i++) {
		const size_t size = 1 + random_below(&seed, load(WORDS(ECHO_CALL, 99)));
		void *const exact = xcalloc(size, 1); /* for the sanitizer to guard */

		memcpy(exact, message, size);
		((uint8_t *)exact)[random_below(&seed, size)] =
		    (uint8_t)random_next(&seed);
		CHECK(rpc_answer(exact, size) <= size);
		free(exact);
	}
}

static void only_the_echo_passes_as_a_reply(void)
{
	CHECK(is_right_reply(WORDS(ACCEPTED, 0, 99)));
	CHECK(!is_right_reply(WORDS(ACCEPTED, 0, 98)));
	CHECK(!is_right_reply(WORDS(8, 1, 0, 0, 0, 0, 99)));
	CHECK(!is_right_reply(WORDS(ACCEPTED, 3, 99)));
	CHECK(!is_right_reply(WORDS(ACCEPTED, 0)));
	CHECK(!is_right_reply(WORDS(DENIED, 0, 0, 0, 99)));
	CHECK(!is_right_reply(WORDS(ECHO_CALL, 99)));
}

static void records_are_joined_and_parted(void)
{
	CHECK(serves(WORDS(24, CALL(RPC_PROGRAM, 1, 1), 0, 16, NO_AUTH, LAST | 4, 99),
	             WORDS(LAST | 28, ACCEPTED, 0, 99)));
	CHECK(serves(WORDS(LAST | 44, ECHO_CALL, 1, LAST | 44, ECHO_CALL, 2),
	             WORDS(LAST | 28, ACCEPTED, 0, 1, LAST | 28, ACCEPTED, 0, 2)));
}

static void broken_records_end_the_connection(void)
{
	CHECK(serves(WORDS(LAST | 48, ECHO_CALL, 99), NO_REPLY));
	CHECK(serves(WORDS(44, ECHO_CALL, 99), NO_REPLY));
	CHECK(serves(WORDS(UINT32_MAX, ECHO_CALL, 99), NO_REPLY));
}

int main(void)
{
	RUN(calls_have_the_standard_layout);
	RUN(procedures_run);
	RUN(wrong_calls_get_their_errors);
	RUN(what_is_no_call_gets_no_reply);
	RUN(no_reply_outgrows_its_call);
	RUN(only_the_echo_passes_as_a_reply);
	RUN(records_are_joined_and_parted);
	RUN(broken_records_end_the_connection);
	return TESTS_STATUS;
}
