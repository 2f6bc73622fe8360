/* What the command line and the environment ask for, and the points that come of it. */
#ifndef PROBE_REQUEST_H
#define PROBE_REQUEST_H

#include "base/words.h"
#include "probe/cpus.h"

enum { MAX_PARAMS = 48, MAX_VALUES = 256, MAX_COPIES = 4096 };

/* The library's own parameters follow the probe's. After these come its options. */
enum own_param { OWN_CPUS, OWN_PEER, OWN_COPIES, OWN_AS, OWN_TIMEOUT };
#define OWN_PARAMS OWN_TIMEOUT /* the first option */

enum format { TSV, LMBENCH, RECORD, READABLE };

/* Only command_line.c writes it. */
extern const struct request {
	const struct probe *probe;
	const char *program;
	enum format format;
	uint64_t profile;                                  /* of that enum */
	uint64_t help, version, list, plan, counters, why; /* 0 or 1 */
	uint64_t round, samples, warm_up_us, timeout_s, for_s;
	uint64_t memory, disk; /* the budgets that were set, or 0 */
	const struct method *method;

	struct probe_param params[MAX_PARAMS];
	size_t param_count;
	const char *typed[MAX_PARAMS]; /* a valid list of values, or NULL */
	uint64_t chosen;               /* a bit for each case named */
	struct words names;            /* whole metric names */
	const char *operand, *scratch;
	const char *peer; /* OSGAUGE_PEER, or NULL */
	char **command;
} * request;

int find_word(const char *words, const char *word);   /* its index in "a|b", or -1 */
const struct probe_case *find_case(const char *name); /* NULL if there is none */
int find_param(const char *text); /* by "KEY" or "KEY=..."; -1 if there is none */
bool param_applies(size_t param, const struct probe_case *which);

static inline size_t own_index(enum own_param which)
{
	return request->probe->param_count + which;
}

static inline bool has_flag(const struct probe_case *which, unsigned flags)
{
	return (request->probe->flags | which->flags) & flags;
}

/* params.c: reads "2,8" or "4k..1m", and returns how many values that is. */
size_t read_values(const struct probe_param *param, const char *list,
                   uint64_t values[MAX_VALUES]);
uint64_t initial_value(const struct probe_param *param);
struct short_text value_text(const struct probe_param *param, uint64_t value);

/* point.c: a case with a value for each parameter; its name, and its label for people. */
struct point {
	const struct probe_case *which;
	uint64_t values[MAX_PARAMS];
	uint64_t named; /* a bit for each parameter in the name */
	bool headline, scaling, full;
	char name[200];
};

struct points {
	struct point *at;
	size_t count;
};

static inline uint64_t own_value(const struct point *point, enum own_param which)
{
	return point->values[own_index(which)];
}

static inline bool in_name(const struct point *point, size_t param)
{
	return point->named >> param & 1;
}

/* May its copies run on any CPU? */
bool is_unpinned(const struct point *point);

uint64_t memory_of(const struct point *point); /* one copy's, by its sizes */
void name_point(struct point *point);
const char *point_label(const struct point *point, bool with_axes);
const char *axes_of(const struct point *point); /* "procs,size", or empty */

#endif
