/* What the command line and the environment ask for. */
#ifndef PROBE_REQUEST_H
#define PROBE_REQUEST_H

#include "probe/params.h"

enum { MAX_PARAMS = 32, MAX_COPIES = 4096 };

/* The library's own parameters follow the probe's. */
enum own_param { OWN_CPUS, OWN_PEER, OWN_COPIES, OWN_AS, OWN_PARAMS };

enum action { HELP, VERSION, LIST, PLAN, MEASURE };
enum format { TSV, LMBENCH, RECORD, READABLE };

/* Only command_line.c writes it. */
extern const struct request {
	const struct probe *probe;
	const char *program;
	enum action action;
	enum format format;
	enum probe_profile profile;
	uint64_t round, samples, warm_up_us, timeout_s, for_s;
	uint64_t memory, disk; /* the budgets that were set, or 0 */
	bool counters, why;
	const struct method *method;

	struct probe_param params[MAX_PARAMS];
	size_t param_count;
	const char *typed[MAX_PARAMS]; /* a valid list of values, or NULL */
	uint64_t chosen;               /* a bit for each case named */
	const char **names;            /* whole metric names */
	size_t name_count;
	const char *operand, *scratch;
	const char *peer; /* OSGAUGE_PEER, or NULL */
	char **command;
} * request;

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

#endif
