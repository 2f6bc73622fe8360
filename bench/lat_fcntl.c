/* Handing over through file locks. */
#include "work/files.h"

static int held, files[2];
static volatile uint64_t *their_steps;

/* A lock is a byte of the first file, or the whole of one file. */
static void set_lock(int lock, short type)
{
	const bool whole = probe_variant();
	struct flock range = {
	    .l_type = type, .l_start = whole ? 0 : 2 * lock, .l_len = !whole};

	MUST_OR_SKIP(fcntl(files[whole ? lock : 0], F_SETLKW, &range), "file locks");
}

/* Hand over hand: with two holders on three locks, neither can pass the other. */
static void step(int locks)
{
	const int next = (held + 1) % locks;

	set_lock(next, F_WRLCK);
	set_lock(held, F_UNLCK);
	held = next;
}

static void follow(void)
{
	set_lock(held = 1, F_WRLCK);
	for (;; step(3))
		++*their_steps;
}

/* It never waits while it holds a lock, so the two cannot deadlock. */
static void contend(void)
{
	for (int file = 0;; file = !file, ++*their_steps) {
		set_lock(file, F_WRLCK);
		set_lock(file, F_UNLCK);
	}
}

static void set_up(void)
{
	files[0] = xopen(make_file("first", 0), O_RDWR);
	files[1] = xopen(make_file("second", 0), O_RDWR);
	their_steps = xshared(sizeof *their_steps);
	set_lock(held = probe_variant(), F_WRLCK);
	probe_peer(probe_variant() ? contend : follow);
	WAIT_UNTIL(*their_steps);
}

REPEAT(run, step(3))
REPEAT(alternate, step(2))

static void check(struct tally *tally)
{
	PROVE(*their_steps >= tally->ops, "the locks did not keep the two in step");
}

static const struct probe_case cases[] = {
    {"handoff", "file lock hand-off",
     "One process unlocks a byte for which the other waits: half a round trip.", set_up,
     run, check, .per_op = 2, .detail = "cpus=same", .full = "cpus=core,any"},
    {"files", "lock + unlock of two files",
     "Locking one whole file and unlocking the other, in turn, while a second process "
     "waits for them. Nothing forces a hand-off. For lmbench's command line.",
     set_up, alternate, .variant = true, .detail = "cpus=any", .full = "cpus=any",
     .flags = ON_REQUEST | CROWDED},
};

PROBE("lat_fcntl", "The cost of fcntl locks.", THREADS, LATENCY, PAIR | FILES,
      CASES(cases))
