/*
 * The timing library. A probe describes its cases and calls probe_main.
 * Every point (a case with values for its parameters) is measured in a fresh
 * child process, so a probe keeps its state in static variables and frees nothing.
 * lib/README shows how to write one.
 */
#ifndef PROBE_PROBE_H
#define PROBE_PROBE_H

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "os/facilities.h"
#include "probe/checked.h"
#include "stats/calm.h"

/* Describing a probe */

enum probe_unit {
	LATENCY,
	BANDWIDTH,
	RATE,
	BYTES,
	CYCLES,
	MEGAHERTZ,
	PERCENT,
	NUMBER,
	RATIO,
	/* Only the library gives these, in a counted guest. */
	INSTRUCTION_COUNT,
	INSTRUCTIONS_A_MB,
	LINE_MOVES,
};

/* A section is its rank in the summary and its title. Any such string will do. */
#define SYSTEM_CALLS "10 System calls"
#define PROCESSES "20 Processes and signals"
#define EVENTS "12 System calls"
#define THREADS "25 Threads and locks"
#define SWITCHES "30 Context switches and wake-ups"
#define LOCAL_LATENCY "40 Local round trips"
#define LOCAL_BANDWIDTH "50 Local bandwidth"
#define MEMORY_BANDWIDTH "70 Memory bandwidth"
#define MEMORY_LATENCY "75 Memory latency"
#define DISK_IO "80 Disk and files"
#define WORKLOADS "85 Workloads"
#define HARDWARE "78 Processor"
#define MAPPINGS "60 Mappings and page faults"

enum param_type {
	PARAM_COUNT,
	PARAM_SIZE,
	PARAM_WORD,   /* the value is an index into .words */
	PARAM_SWITCH, /* takes no argument; 0 or 1, "no" or "yes" in names */
	PARAM_TEXT,   /* goes to *text, and into no name */
};

/* Set by --KEY VALUE, KEY=VALUE, -FLAG VALUE, or bare if positional. */
struct probe_param {
	const char *key;
	const char *help;
	enum param_type type;
	uint64_t *value;
	const char *initial; /* as a user would type it; else 0 */
	char flag;
	bool positional;
	bool unnamed; /* does not change what is measured: stays out of names */
	uint64_t min, max;
	uint64_t bare_unit; /* bytes in a size typed without a suffix */
	const char *words;  /* "one|two" */
	const char **text;
	const char *cases;  /* "one|two", if it does not apply to all */
	const char *phrase; /* in labels: "%s procs"; by default the bare value */
	bool tiered;        /* labels say which cache, if any, holds that much memory */
	unsigned memory, disk; /* a size needs this many times itself of each budget */
	const char *alias;     /* another key for it */
};

/* A size that may be given bare. Add .memory or .disk if it needs that much. */
#define SIZE_PARAM(variable, about, usual, ...)                                          \
	{                                                                                \
		"size", about, PARAM_SIZE, &(variable), usual, .positional = true,       \
		                                               .min = 1, __VA_ARGS__     \
	}

/* A flag that chooses the case. Outside a function, its variable is static. */
#define CASE_PARAM(letter, about, names)                                                 \
	{                                                                                \
		"case", about, PARAM_WORD, &(uint64_t){0},                               \
		    .flag = (letter), .words = (names), .unnamed = true                  \
	}

enum probe_flags {
	PAIR = 1 << 0,     /* has a peer: runs at cpus=same, core and any */
	UNPINNED = 1 << 1, /* keeps every CPU: for cases that start many workers */
	FILES = 1 << 2,    /* needs a scratch directory */
	DISK = 1 << 3,     /* dirties the disk: few rounds, last, a long deadline */
	SLOW = 1 << 4,     /* a headline, but with few rounds */
	COPIES = 1 << 5,   /* allows -P with .measure: all copies call probe_time alike */
	ON_REQUEST = 1 << 6, /* runs only when named, or in the full profile if .full */
	CONTROL = 1 << 7,
	THREAD_SAFE = 1 << 9, /* its state is _Thread_local: allows --threads */
	DIFFERENCE = 1 << 10, /* its time has something taken off, so it gives no rate */
	NEVER_IDLE = 1 << 11, /* another of its threads always runs: see counted_rows.c */
	OPTIONAL = 1 << 12,   /* in the suite, only for the full profile, ONLY or LIKE */
	SPINS = 1 << 13,      /* it spins on its peer, which no reading may displace */
	STREAMS = 1 << 14,    /* zeroes or copies all its memory, as a bandwidth does */
	CROWDED = 1 << 8, /* its own processes compete for its CPU: never marked busy */
	IN_MEMORY = 1 << 15, /* with FILES: the directory is on a tmpfs, or it skips */
	SLEEPS = 1 << 16,    /* waits for a timer, so its time ignores the clock speed */
};

/* What a timed span came to. Counts of the kernel's include untimed pauses. */
struct tally {
	double ns;
	uint64_t ops;
	uint64_t all_ops; /* with those outside the span, such as the warm-up */
	uint64_t counted; /* by probe_count, within the span */
	uint64_t minor_faults, major_faults, switches; /* of this process */
	double spread;    /* half the middle half of the batches, over their median */
	struct calm calm; /* the ns of an operation; only the suite takes readings */
	const char *note; /* finish may give the case's figure a remark */
};

struct probe_case {
	const char *name;
	const char *label; /* a summary row: with its parameters, at most 34 columns */
	const char *about; /* for the catalogue: what is timed, and what is left out */

	void (*setup)(void);
	void (*run)(uint64_t n); /* does n operations */
	/* Proves the work. It may correct the tally, and report further figures. */
	void (*finish)(struct tally *tally);
	/* In place of run, for a case that times itself and calls probe_report. */
	void (*measure)(void);
	int variant; /* for cases that share their functions: see probe_variant */

	/*
	 * Default points, as blank-separated groups: "procs=2,8/size=0k..64k".
	 * A..B doubles, A..B*4 quadruples, A..B+ adds the half steps; ALL is
	 * the number of CPUs. "" is the one point with no keys. With neither
	 * headline nor detail, that point is a headline. L1, L2 and L3
	 * are sizes well inside those caches, and MEM is far outside; MEM_EACH is one
	 * CPU's share of it. Sizes shrink to the budgets.
	 */
	const char *headline; /* a process each, every round */
	const char *detail;   /* one process for all, in a few rounds */
	const char *full;     /* further details, in the full profile */
	const char
	    *scaling;     /* also at one copy and at one a CPU, for the scaling table */
	const char *axes; /* the keys that make a grid: "size", "procs,size" */

	const char *aliases; /* other names on the command line: "one|two" */
	const char *section; /* if not the probe's */
	unsigned flags;      /* beside the probe's */
	unsigned buffers;    /* if more than one: multiplies the memory of its sizes */
	unsigned cost_ms;    /* of a point, if far from 40; quick leaves out 300 and up */
	unsigned full_ms; /* of one of the full profile's further points, if far more */

	const char *guards; /* for the catalogue: what has regressed here before */

	unsigned per_op;     /* as probe_per_op, where that is a constant */
	void (*check)(void); /* in place of finish, for a proof that needs no tally */
};

enum probe_operand {
	NO_OPERAND,
	FILE_OPERAND,
	DIR_OPERAND,
	HOST_OPERAND,
	COMMAND_OPERAND
};

struct probe {
	const char *name;
	const char *about;
	const char *section;
	enum probe_unit unit;
	unsigned flags;
	const struct probe_case *cases;
	size_t case_count;
	const struct probe_param *params;
	size_t param_count;
	enum probe_operand operand;
	/* Runs once, after the command line is read. It may do another job and exit. */
	void (*prepare)(void);
	unsigned version;   /* 1 unless given; raise it when a name changes its meaning */
	void (*bare)(void); /* all that it does when it is given no argument */
};

#define CASES(array) .cases = (array), .case_count = COUNT(array)
#define PARAMS(array) .params = (array), .param_count = COUNT(array)

int probe_main(const struct probe *probe, int argc, char **argv);

/* A probe's main function, from the members of its struct probe. */
#define PROBE(...)                                                                       \
	int main(int argc, char **argv)                                                  \
	{                                                                                \
		static const struct probe probe = {__VA_ARGS__};                         \
		return probe_main(&probe, argc, argv);                                   \
	}

/* Defines a run function whose operation is one expression. */
#define REPEAT(name, operation)                                                          \
	static void name(uint64_t n)                                                     \
	{                                                                                \
		while (n--)                                                              \
			(void)(operation);                                               \
	}

/* The same for several statements, which follow in braces. */
#define OPERATION(name)                                                                  \
	static void name##_once(void);                                                   \
	REPEAT(name, name##_once())                                                      \
	static void name##_once(void)

/* For .prepare: as if typed. The first does nothing if the user named a case. */
void probe_choose(const char *case_name);
void probe_set(const char *key, const char *values);

/* What was asked for */

int probe_variant(void);
const char *probe_operand(void);   /* the FILE, DIR or HOST, or NULL */
bool probe_is_remote(void);        /* the HOST is another machine */
char **probe_command(void);        /* the COMMAND and its arguments, or NULL */
bool probe_typed(const char *key); /* or it is in the point's name */
int probe_copy(void);              /* which of the -P copies this is, from 0 */

enum probe_profile { QUICK, DEFAULT, FULL };
enum probe_profile probe_profile(void);

const char *probe_program(void); /* this program's; skips if it cannot be found */

/* The path of a helper program in bin/tools; skips if it is not there. */
const char *probe_tool(const char *name);

/* Timing */

uint64_t now_ns(void); /* monotonic */

/* 0 if the clock is so fine that no two readings are the same. */
uint64_t clock_step_ns(void);

/* Skips if a time is under this many steps of the clock. */
enum { FEWEST_CLOCK_STEPS = 10 };
void need_clock_for(double ns);

static inline double timeval_ns(struct timeval time)
{
	return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

/* One operation is this many bytes (for a bandwidth), or this many of the thing timed. */
void probe_per_op(double units);

/* Within run: adds to the tally's count, for work that varies between operations. */
void probe_count(uint64_t units);

/* A finish for such work: the figure is then per unit counted. */
static inline void per_counted(struct tally *tally)
{
	probe_per_op((double)tally->counted / (double)tally->ops);
}

/* Within run: leaves what lies between the two out of the time. Pairs may nest. */
void probe_pause(void);
void probe_resume(void);

/* Puts the deadline off. Batches do this; long set-up or measure code must too. */
void probe_alive(void);

/* Within measure: calibrates, warms up and samples for this share of the usual span. */
struct tally probe_time(void (*run)(uint64_t n), double share);

/*
 * Within measure, for counters and profiles: the work that the case's figure is of, and
 * how many operations or bytes that came to. probe_time calls the first two.
 */
void probe_span_begin(void);
void probe_span_end(void);
void probe_span_units(double units);

/*
 * The least time of an operation over some short batches of n. Only for the
 * hardware's constants, to which interference can add but never take.
 */
double best_ns(void (*run)(uint64_t n), uint64_t n, int batches);

/* Makes the compiler compute a value, and forget what it knew of it. */
#define KEEP(value) __asm__ volatile("" : "+r"(value))

/* A seeded generator that is cheap enough for a timed loop. Its high bits are the best.
 */
static inline uint32_t quick_random(uint64_t *state)
{
	*state = *state * UINT64_C(6364136223846793005) + 1;
	return (uint32_t)(*state >> 32);
}

/* What malloc gave, or a failure. No compiler can then leave that call out. */
static inline void *need_block(void *block)
{
	__asm__ volatile("" : : "r"(block) : "memory");
	if (!block)
		fail("out of memory");
	return block;
}

/* Reporting */

enum figure_role { AS_CASE, DETAIL, BESIDE };
enum direction { BY_UNIT, LOWER, HIGHER, NEITHER };

struct figure {
	const char *stat;  /* NULL for the case's own figure */
	const char *label; /* of a stat: follows the case's */
	double value;      /* unless it is above 0 and finite, the point fails */
	enum probe_unit unit;
	enum figure_role role;
	enum direction better;
	double resolution;   /* a value below this is given as this upper bound */
	double spread;       /* as in a tally, if known */
	const char *note;    /* a remark to show with it */
	const char *missing; /* why there is no value: the figure is skipped */
	struct calm calm;    /* the same figure over the undisturbed batches, if any */
	uint64_t
	    work; /* if it is a mean, of how many operations: its weight in a total */
};
void probe_report(struct figure figure);

/* Within measure: the case's own figure, for so many operations or bytes in this time. */
void probe_report_work(uint64_t units, double ns, enum probe_unit unit);

/* The calm member of a figure whose value is in proportion to the tally's time. */
struct calm calm_in_proportion(const struct tally *tally, double value);

/* Records something that the machine supplied, in the run's environment. */
void probe_fact(const char *key, const char *value);

/* Other processes */

/*
 * As fork, for a process on the peer's CPU: false in that one. The library ends it. If it
 * ends sooner, the point fails.
 */
bool probe_fork(void);
void probe_peer(void (*serve)(void));      /* the same, for one that runs this */
void probe_rival(void (*run)(uint64_t n)); /* or that does operations without end */

/* As probe_peer, in a thread, which must never return. */
void probe_peer_thread(void (*serve)(void));

/* Moves the calling thread to one of the CPUs in cpus.h, or skips. */
void probe_move_to(int cpu);

/* Has the library remove this copy's System V semaphore set. */
void probe_own_semaphores(int id);

/* Scratch files, for cases with FILES. The library removes them. */

const char *probe_scratch(void); /* this copy's own empty directory */

/* Skips the point unless this much more fits the budget, or the user typed a size. */
void probe_need_memory(uint64_t bytes);
void probe_need_disk(uint64_t bytes);

/* What one copy may use. */
uint64_t probe_memory_budget(void);

#endif
