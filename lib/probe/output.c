/* A point's figures as readable lines, as --tsv, or as lines of a results file. */
#include <math.h>

#include "probe/session.h"

static const char *const unit_names[] = {
    [LATENCY] = "ns",    [BANDWIDTH] = "MB/s", [RATE] = "ops/s", [BYTES] = "bytes",
    [CYCLES] = "cycles", [MEGAHERTZ] = "MHz",  [PERCENT] = "%",  [NUMBER] = "count",
};

/* A reading with what it is called. */
struct row {
	const struct point *point;
	const struct findings *findings;
	const struct reading *reading;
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
	printf("%.*f", (int)fmax(5 - floor(log10(value)), 0), value);
}

static void print_scaled(const struct reading *reading)
{
	static const char *const times[] = {"ns", "us", "ms", "s"};
	const char *unit = unit_names[reading->unit];
	double value = reading->value;
	char number[40] = "";

	for (size_t i = 1; reading->unit == LATENCY && value >= 999.5 && i < COUNT(times);
	     i++) {
		value /= 1000;
		unit = times[i];
	}
	if (reading->unit == BANDWIDTH && value >= 999.5) {
		value /= 1000;
		unit = "GB/s";
	}
	append(number, sizeof number, "%s%s", reading->bound ? "<" : "",
	       three_digits(value).s);
	if (reading->unit == BYTES || (reading->unit == NUMBER && value == floor(value)))
		snprintf(number, sizeof number, "%.0f", value);
	printf(" %8s%s%s", number, reading->unit == NUMBER ? "" : " ",
	       reading->unit == NUMBER ? "" : unit);
}

static void print_readable(const struct row *row)
{
	const struct reading *reading = row->reading;

	printf("%-40s", row->label);
	print_scaled(reading);
	if (reading->spread > 0)
		printf("  +/-%.1f%%", fmax(100 * reading->spread, 0.1));
	printf("%s%s", row->findings->busy ? "  (CPU was busy)" : "",
	       row->findings->paged ? "  (paged)" : "");
	if (*reading->remark)
		printf("  (%s)", reading->remark);
	printf("\n");
}

static void print_tsv(const struct row *row)
{
	printf("%s\t", row->name);
	print_exact(row->reading->value);
	printf("\t%s\n", unit_names[row->reading->unit]);
	if (row->reading->bound)
		fprintf(stderr, "%s: too small to resolve: an upper bound\n", row->name);
	if (row->findings->paged)
		fprintf(stderr, "%s: paged\n", row->name);
}

static const char *role_of(const struct row *row)
{
	if (has_flag(row->point->which, CONTROL))
		return "control";
	if (row->reading->role == BESIDE)
		return "beside";
	return row->point->headline && row->reading->role == AS_CASE ? "headline"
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
	printf("metric %s %s %s %s %s %s | %s", row->name, unit_names[row->reading->unit],
	       directions[row->reading->better], role_of(row), axes,
	       section ? section : request.probe->section, row->label);
	label_point(row->point, false, title, sizeof title);
	if (*row->reading->label)
		append(title, sizeof title, ": %s", row->reading->label);
	if (*axes != '-')
		printf(" | %s", title);
	printf("\n");
}

static void print_record(const struct row *row)
{
	print_description(row);
	printf("value %" PRIu64 " %s ", request.round, row->name);
	print_exact(row->reading->value);
	if (row->findings->pulse > 0)
		printf(" %.1f", row->findings->pulse);
	else
		printf(" -");
	printf("%s%s%s\n", row->findings->busy ? " busy" : "",
	       row->findings->paged ? " paged" : "", row->reading->bound ? " bound" : "");
	if (*row->reading->remark)
		printf("note %s %s\n", row->name, row->reading->remark);
}

static void print_skip(const char *name, const char *reason)
{
	if (request.format == RECORD)
		printf("skip %s %s\n", name, reason);
	else
		fprintf(stderr, "%s: skipped: %s\n", name, reason);
}

void print_findings(const struct point *point, const struct findings *findings)
{
	if (request.format == LMBENCH && lmbench_print(point, findings))
		return;
	for (int i = 0; request.format == RECORD && i < findings->fact_count; i++)
		printf("env %s %s\n", findings->facts[i].key, findings->facts[i].value);
	for (int i = 0; i < findings->count; i++) {
		const struct reading *reading = &findings->readings[i];
		struct row row = {point, findings, .reading = reading};

		append(row.name, sizeof row.name, "%s%s%s", point->name,
		       *reading->stat ? "/stat=" : "", reading->stat);
		label_point(point, true, row.label, sizeof row.label);
		if (*reading->label)
			append(row.label, sizeof row.label, ": %s", reading->label);
		if (reading->missing)
			print_skip(row.name, reading->remark);
		else if (request.format == RECORD)
			print_record(&row);
		else if (request.format == TSV)
			print_tsv(&row);
		else
			print_readable(&row);
		flush_output();
	}
}

void print_trouble(const struct point *point, int status, const char *reason)
{
	if (status == EXIT_SKIPPED)
		print_skip(point->name, reason);
	else if (request.format == RECORD)
		printf("fail %" PRIu64 " %s %s\n", request.round, point->name, reason);
	else
		fprintf(stderr, "%s: %s\n", point->name, reason);
	flush_output();
}
