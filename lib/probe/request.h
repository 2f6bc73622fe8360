/* Inside the library: what was asked for, and the points that it comes to. */
#ifndef PROBE_REQUEST_H
#define PROBE_REQUEST_H

#include "probe/probe.h"

enum { MAX_PARAMS = 24, MAX_VALUES = 256, MAX_POINTS = 4096, MAX_COPIES = 4096 };
enum { MAX_SAMPLES = 1000 };

/* The library's own parameters follow the probe's. */
enum own_param { OWN_CPUS, OWN_PEER, OWN_COPIES, OWN_AS, OWN_PARAMS };

/* The values of cpus=. */
enum relation { SAME_CPU, SMT_SIBLING, OTHER_CORE, FAR_CORE, ANY_CPU };

enum action { MEASURE, LIST, PLAN };
enum format { READABLE, TSV, RECORD, LMBENCH };

struct request {
	const struct probe *probe;
	const char *program;
	enum action action;
	enum format format;
	enum probe_profile profile;
	uint64_t round, samples, warm_up_us, timeout_s, for_s;
	bool counters;

	struct probe_param params[MAX_PARAMS];
	size_t param_count;
	const char *typed[MAX_PARAMS]; /* a list of values, or NULL */
	uint64_t chosen;               /* a bit for each case named */
	const char **names;            /* whole metric names */
	size_t name_count;
	const char *operand, *scratch;
	char **command;

	struct os_cpu cpus[OS_MAX_CPUS];
	int cpu_count;
	bool can_pin, cpus_listed;
};
extern struct request request;

struct point {
	const struct probe_case *which;
	uint64_t values[MAX_PARAMS];
	uint32_t named; /* a bit for each parameter in the name */
	bool headline, scaling, full;
	char name[200];
};

struct points {
	struct point *at;
	size_t count;
};

static inline size_t own_index(enum own_param which)
{
	return request.param_count - OWN_PARAMS + which;
}

static inline uint64_t own_value(const struct point *point, enum own_param which)
{
	return point->values[own_index(which)];
}

static inline bool in_name(const struct point *point, size_t param)
{
	return point->named >> param & 1;
}

static inline bool has_flag(const struct probe_case *which, unsigned flags)
{
	return (request.probe->flags | which->flags) & flags;
}

/* options.c */
void read_command_line(const struct probe *probe, int argc, char **argv);

/* words.c */
void set_param(size_t index, const char *text, bool adding);
bool is_metric_name(const char *word);
void take_word(const char *word);
void settle_second_party(void);

/* params.c */
void declare_params(const struct probe *probe);
int find_param(const char *key, size_t length); /* -1 if there is none */
int find_word(const char *words, const char *word);
bool param_applies(size_t param, const struct probe_case *which);
size_t read_values(const struct probe_param *param, const char *list,
                   uint64_t values[MAX_VALUES]);
uint64_t initial_value(const struct probe_param *param);
struct short_text value_text(const struct probe_param *param, uint64_t value);

/* points.c */
const struct probe_case *find_case(const char *name); /* NULL if there is none */
struct points requested_points(void);

/* labels.c */
void name_point(struct point *point);
void label_point(const struct point *point, bool with_axes, char *label, size_t size);
void axes_of(const struct point *point, char *axes, size_t size);

/* budget.c */
void read_budgets(void);
uint64_t memory_budget(void);
uint64_t disk_budget(void);
uint64_t memory_of(const struct point *point); /* one copy's, by its sizes */
uint64_t shrink_to_budgets(const struct probe_param *param, uint64_t size,
                           uint64_t copies);

/* help.c */
void print_help(void);
void print_list(struct points points);
void print_plan(struct points points);

#endif
