/* Prints a point's figures. */
#include <math.h>

#include "probe/steps.h"

#define STOPPED "stopped or suspended meanwhile: not to be trusted"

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

/* What is being printed. */
static const struct point *point;
static const struct result *result;

void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		fail_errno("cannot write the output");
}

/* Six significant digits and no exponent, for any tool that reads numbers. */
static int decimals_of(double value)
{
	return value > 0 ? (int)fmax(5 - floor(log10(value)), 0) : 0;
}

static const char *label_for(const struct figure *figure, bool with_axes)
{
	return kept("%s%s%s", point_label(point, with_axes), *figure->label ? ": " : "",
	            figure->label);
}

static void print_readable(const struct figure *figure)
{
	static const char *const times[] = {"ns", "us", "ms", "s", NULL},
	                         *const rates[] = {"MB/s", "GB/s", NULL};
	const char *const only[] = {unit_names[figure->unit], NULL};
	const char *const *unit = figure->unit == LATENCY     ? times
	                          : figure->unit == BANDWIDTH ? rates
	                                                      : only;
	double value = figure->value;

	for (; unit[1] && value >= 999.5; unit++)
		value /= 1000;

	const bool whole =
	    figure->unit == BYTES || (figure->unit == NUMBER && value == floor(value));

	printf("%-40s %8s", label_for(figure, true),
	       kept("%s%s", is_bound(figure) ? "<" : "",
	            whole ? kept("%.0f", value) : three_digits(value).s));
	if (figure->unit != NUMBER)
		printf(" %s", *unit);
	if (figure->spread > 0)
		printf("  +/-%.1f%%", fmax(100 * figure->spread, 0.1));
	printf("%s%s%s", result->busy ? "  (CPU was busy)" : "",
	       result->paged ? "  (paged)" : "",
	       result->stopped ? "  (" STOPPED ")" : "");
	if (*figure->note)
		printf("  (%s)", figure->note);
	printf("\n");
}

static void print_tsv(const struct figure *figure, const char *name)
{
	printf("%s\t%.*f\t%s\n", name, decimals_of(figure->value), figure->value,
	       unit_names[figure->unit]);
	if (is_bound(figure))
		fprintf(stderr, "%s: too small to resolve: an upper bound\n", name);
	if (result->paged)
		fprintf(stderr, "%s: paged\n", name);
}

static const char *role_of(const struct figure *figure)
{
	if (has_flag(point->which, CONTROL))
		return "control";
	if (figure->role == BESIDE)
		return "beside";
	return point->headline && figure->role == AS_CASE ? "headline" : "detail";
}

static void print_metric(const struct figure *figure, const char *name)
{
	static const char *const directions[] = {
	    [LOWER] = "lower", [HIGHER] = "higher", [NEITHER] = "none"};
	const char *section = point->which->section, *axes = axes_of(point);

	if (point->scaling)
		section = "90 Scaling: each copy, with one on every CPU";
	printf("metric %s %s %s %s %s %s | %s%s%s\n", name, unit_names[figure->unit],
	       directions[figure->better], role_of(figure), *axes ? axes : "-",
	       section ? section : request->probe->section, label_for(figure, true),
	       *axes ? " | " : "", *axes ? label_for(figure, false) : "");
}

static void print_value(const struct figure *figure, const char *name)
{
	const struct calm *calm = &figure->calm;

	printf("value %" PRIu64 " %s %.*f", request->round, name,
	       decimals_of(figure->value), figure->value);
	printf(" %s", result->control_ns > 0 ? kept("%.1f", result->control_ns) : "-");
	printf("%s%s%s%s", result->busy ? " busy" : "", result->paged ? " paged" : "",
	       is_bound(figure) ? " bound" : "", result->stopped ? " stopped" : "");
	if (result->work)
		printf(" work=%" PRIu64, result->work);
	if (calm->value > 0)
		printf(" calm=%.*f,%" PRIu32 ",%.0f,%.4f,%d", decimals_of(calm->value),
		       calm->value, calm->batches, calm->mhz, calm->level, result->cpu);
	else if (result->watched && !*figure->stat)
		printf(" disturbed");
	if (result->distance >= 1)
		printf(" distance=%.0f", result->distance);
	printf("\n");
}

static void print_counters(const struct figure *figure, const char *name)
{
	const struct counter *counter = result->use.counters;

	/* Late rounds take none, and an empty line would say that all were 0. */
	if (!counter->name || result->stopped || *figure->stat)
		return;
	printf("counters %s %.4g", name, result->use.units / units_in(figure));
	for (; counter->name; counter++)
		printf(" %s=%.4g", counter->name, counter->count * units_in(figure));
	printf("\n");
}

static void print_record(const struct figure *figure, const char *name)
{
	const char *type = getenv("OSGAUGE_GUEST_FS"), *note = figure->note;

	print_metric(figure, name);
	print_value(figure, name);
	print_counters(figure, name);
	/* A guest's scratch is in memory by default, which a reader would not expect. */
	if (type && has_flag(point->which, FILES) && !has_flag(point->which, IN_MEMORY))
		printf("note %s on %s%s%s\n", name, type, *note ? "; " : "", note);
	else if (*note)
		printf("note %s %s\n", name, note);
}

void print_remark(const char *kind, const char *name, const char *text)
{
	if (request->format == RECORD)
		printf("%s %s %s\n", kind, name, text);
	else
		fprintf(stderr, "%s: %s%s\n", name,
		        strcmp(kind, "skip") ? "" : "skipped: ", text);
	flush_output();
}

void print_result(const struct point *measured, const struct result *outcome)
{
	point = measured;
	result = outcome;
	if (result->stopped && (request->format == LMBENCH || request->format == TSV))
		fprintf(stderr, "%s: " STOPPED "\n", point->name);
	const bool printed = request->format == LMBENCH && lmbench_print(point, result);

	if (request->format == RECORD && request->probe->version > 1)
		printf("env probe_version.%s %u\n", request->probe->name,
		       request->probe->version);
	if (request->format == RECORD)
		fputs(result->facts, stdout);
	for (int i = 0; !printed && i < result->count; i++) {
		const struct figure *figure = &result->metrics[i];
		const char *name = kept("%s%s%s", point->name,
		                        *figure->stat ? "/stat=" : "", figure->stat);

		if (figure->missing)
			print_remark("skip", name, figure->missing);
		else if (request->format == RECORD)
			print_record(figure, name);
		else if (request->format == TSV)
			print_tsv(figure, name);
		else
			print_readable(figure);
		flush_output(); /* before the next figure's warnings */
	}
	flush_output();
}
