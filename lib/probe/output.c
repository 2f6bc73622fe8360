/* Prints a point's figures. */
#include <math.h>

#include "probe/steps.h"

static const char *const unit_names[] = {
    [LATENCY] = "ns",
    [BANDWIDTH] = "MB/s",
    [RATE] = "ops/s",
    [BYTES] = "bytes",
    [CYCLES] = "cycles",
    [MEGAHERTZ] = "MHz",
    [PERCENT] = "%",
    [NUMBER] = "count",
    [RATIO] = "ratio",
    [INSTRUCTION_COUNT] = "insn",
    [INSTRUCTIONS_A_MB] = "insn/MB",
    [LINE_MOVES] = "moves",
};

#define STOPPED "stopped or suspended meanwhile: not to be trusted"

/* A metric with its name and label. */
struct row {
	const struct point *point;
	const struct result *result;
	const struct metric *metric;
	char name[240], label[260];
};

void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		fail_errno("cannot write the output");
}

/* Six significant digits and no exponent, for any tool that reads numbers. */
static void print_exact(double value)
{
	printf("%.*f", value > 0 ? (int)fmax(5 - floor(log10(value)), 0) : 0, value);
}

static void print_scaled(const struct metric *metric)
{
	static const char *const times[] = {"ns", "us", "ms", "s"};
	const char *unit = unit_names[metric->unit];
	double value = metric->value;
	char number[40] = "";

	for (size_t i = 1; metric->unit == LATENCY && value >= 999.5 && i < COUNT(times);
	     i++) {
		value /= 1000;
		unit = times[i];
	}
	if (metric->unit == BANDWIDTH && value >= 999.5) {
		value /= 1000;
		unit = "GB/s";
	}
	append(number, sizeof number, "%s%s", metric->bound ? "<" : "",
	       three_digits(value).s);
	if (metric->unit == BYTES || (metric->unit == NUMBER && value == floor(value)))
		snprintf(number, sizeof number, "%s%.0f", metric->bound ? "<" : "",
		         value);
	printf(" %8s%s%s", number, metric->unit == NUMBER ? "" : " ",
	       metric->unit == NUMBER ? "" : unit);
}

static void print_readable(const struct row *row)
{
	const struct metric *metric = row->metric;

	printf("%-40s", row->label);
	print_scaled(metric);
	if (metric->spread > 0)
		printf("  +/-%.1f%%", fmax(100 * metric->spread, 0.1));
	printf("%s%s%s", row->result->busy ? "  (CPU was busy)" : "",
	       row->result->paged ? "  (paged)" : "",
	       row->result->stopped ? "  (" STOPPED ")" : "");
	if (*metric->remark)
		printf("  (%s)", metric->remark);
	printf("\n");
}

static void print_tsv(const struct row *row)
{
	printf("%s\t", row->name);
	print_exact(row->metric->value);
	printf("\t%s\n", unit_names[row->metric->unit]);
	if (row->metric->bound)
		fprintf(stderr, "%s: too small to resolve: an upper bound\n", row->name);
	if (row->result->paged)
		fprintf(stderr, "%s: paged\n", row->name);
}

static const char *role_of(const struct row *row)
{
	if (has_flag(row->point->which, CONTROL))
		return "control";
	if (row->metric->role == BESIDE)
		return "beside";
	return row->point->headline && row->metric->role == AS_CASE ? "headline"
	                                                            : "detail";
}

static void print_description(const struct row *row)
{
	static const char *const directions[] = {
	    [LOWER] = "lower", [HIGHER] = "higher", [NEITHER] = "none"};
	const char *section = row->point->which->section;
	char axes[64], title[260];

	if (row->point->scaling)
		section = "90 Scaling: each copy, with one on every CPU";
	axes_of(row->point, axes, sizeof axes);
	printf("metric %s %s %s %s %s %s | %s", row->name, unit_names[row->metric->unit],
	       directions[row->metric->better], role_of(row), axes,
	       section ? section : request->probe->section, row->label);
	label_point(row->point, false, title, sizeof title);
	if (*row->metric->label)
		append(title, sizeof title, ": %s", row->metric->label);
	if (*axes != '-')
		printf(" | %s", title);
	printf("\n");
}

static void print_calm(const struct row *row)
{
	const struct calm *calm = &row->metric->calm;

	if (calm->value > 0) {
		printf(" calm=");
		print_exact(calm->value);
		printf(",%" PRIu32 ",%.0f,%.4f,%d", calm->batches, calm->mhz, calm->level,
		       row->result->cpu);
	} else if (row->result->watched && !*row->metric->stat) {
		printf(" disturbed");
	}
}

static void print_counters(const struct row *row)
{
	const struct counter *counter = row->result->use.counters;

	/* Late rounds take none, and an empty line would say that all were 0. */
	if (!counter->name || row->result->stopped)
		return;
	printf("counters %s %.4g", row->name,
	       row->result->use.units / units_in(row->metric));
	for (; counter->name; counter++)
		printf(" %s=%.4g", counter->name, counter->count * units_in(row->metric));
	printf("\n");
}

/* A guest's scratch is in memory by default, which a reader would not expect. */
static void print_note(const struct row *row)
{
	const struct probe_case *which = row->point->which;
	const char *type = getenv("OSGAUGE_GUEST_FS"), *remark = row->metric->remark;

	if (type && has_flag(which, FILES) && !has_flag(which, IN_MEMORY))
		printf("note %s on %s%s%s\n", row->name, type, *remark ? "; " : "",
		       remark);
	else if (*remark)
		printf("note %s %s\n", row->name, remark);
}

static void print_record(const struct row *row)
{
	print_description(row);
	printf("value %" PRIu64 " %s ", request->round, row->name);
	print_exact(row->metric->value);
	if (row->result->control_ns > 0)
		printf(" %.1f", row->result->control_ns);
	else
		printf(" -");
	printf("%s%s%s%s", row->result->busy ? " busy" : "",
	       row->result->paged ? " paged" : "", row->metric->bound ? " bound" : "",
	       row->result->stopped ? " stopped" : "");
	if (row->result->work)
		printf(" work=%" PRIu64, row->result->work);
	print_calm(row);
	if (row->result->distance >= 1)
		printf(" distance=%.0f", row->result->distance);
	printf("\n");
	if (!*row->metric->stat)
		print_counters(row);
	print_note(row);
}

/* A line of that kind in a results file; otherwise a message. */
void print_remark(const char *kind, const char *name, const char *lead, const char *text)
{
	if (request->format == RECORD)
		printf("%s %s %s\n", kind, name, text);
	else
		fprintf(stderr, "%s: %s%s\n", name, lead, text);
	flush_output();
}

void print_result(const struct point *point, const struct result *result)
{
	if (result->stopped && (request->format == LMBENCH || request->format == TSV))
		fprintf(stderr, "%s: " STOPPED "\n", point->name);
	if (request->format == LMBENCH && lmbench_print(point, result)) {
		flush_output();
		return;
	}
	if (request->format == RECORD && request->probe->version > 1)
		printf("env probe_version.%s %u\n", request->probe->name,
		       request->probe->version);
	for (int i = 0; request->format == RECORD && i < result->fact_count; i++)
		printf("env %s\n", result->facts[i]);
	for (int i = 0; i < result->count; i++) {
		const struct metric *metric = &result->metrics[i];
		struct row row = {point, result, .metric = metric};

		append(row.name, sizeof row.name, "%s%s%s", point->name,
		       *metric->stat ? "/stat=" : "", metric->stat);
		label_point(point, true, row.label, sizeof row.label);
		if (*metric->label)
			append(row.label, sizeof row.label, ": %s", metric->label);
		if (metric->missing)
			print_remark("skip", row.name, "skipped: ", metric->remark);
		else if (request->format == RECORD)
			print_record(&row);
		else if (request->format == TSV)
			print_tsv(&row);
		else
			print_readable(&row);
		flush_output();
	}
}

void print_failure(const struct point *point, int status, const char *reason)
{
	char failure[32] = "";

	append(failure, sizeof failure, "fail %" PRIu64, request->round);
	if (status == EXIT_SKIPPED)
		print_remark("skip", point->name, "skipped: ", reason);
	else
		print_remark(failure, point->name, "", reason);
}
