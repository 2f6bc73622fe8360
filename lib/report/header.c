#include "report/header.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/systems.h"
#include "stats/calm.h"

#define PULSES_KEPT 20000
#define MOST_WARNINGS 3
#define STEADY_SPREAD 0.03

const char *clock_text(double mhz)
{
	return kept("%.2f GHz", mhz / 1000);
}

bool has_rows(const struct results *results, enum basis basis, bool details)
{
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->basis == basis && (details || metric->role == ROLE_HEADLINE))
			return true;
	}
	return false;
}

void print_why_whole_spans(const struct results *results)
{
	const uint32_t last = results->config_count - 1;
	const struct config *a = results->configs, *b = a + last;
	const char *why = "too few rounds were undisturbed";
	bool looked = false, found = false;

	if (config_env(results, 0, "cpu") == config_env(results, last, "cpu") &&
	    !is_printed(results, 0) && !is_printed(results, last) &&
	    !is_same_level(b->calm_level, a->calm_level))
		why = kept("%.100s found a higher floor in the controls, so it may never "
		           "have been undisturbed",
		           (a->calm_level > b->calm_level ? a : b)->name);
	for (const struct config *config = a; config <= b; config++) {
		const bool own = results->runs[*config->runs].looked_for_calm;

		looked |= own;
		found |= config->mhz > 0;
		if (config->mhz == 0)
			why = kept(own ? "%.100s found no undisturbed moments"
			               : "%.100s is from osgauge 0.1 or another tool",
			           config->name);
	}
	if (looked)
		mail_line(4, "Figures are from whole spans: %s.",
		          found
		              ? why
		              : "no undisturbed moments were found, or the clock is too "
		                "coarse");
}

void print_figures_caveat(const struct results *results)
{
	if (results->has_counts)
		mail_line(0, "Figures in insn are not time: they miss caches, contention "
		             "and devices.");
	else if (results->guest_count)
		mail_line(0, "%s times in a QEMU guest, not on the machine itself.",
		          results->guest_count == results->run_count
		              ? "Figures are"
		              : "CAUTION: some are");
}

/* How far from their median the middle four fifths lie; -1 if too few. Frees them. */
static double wander(double *numbers, size_t count)
{
	double share = -1;

	if (count >= 3) {
		sort_numbers(numbers, count);
		const double median = sorted_median(numbers, count);

		share = fmax(sorted_quantile(numbers, count, 0.9) / median - 1,
		             1 - sorted_quantile(numbers, count, 0.1) / median);
	}
	free(numbers);
	return share;
}

/* Of the control that wandered most, and of the pulses; of very many, a sample. */
static void print_steadiness(const struct results *results, uint32_t config,
                             const char *indent, const char *unsteady)
{
	const struct config *own = &results->configs[config];
	const size_t stride =
	    1 + results->value_count / results->config_count / PULSES_KEPT;
	double *pulses = NULL, controls = -1;
	size_t pulse_count = 0, seen = 0;

	for (uint32_t m = 0; m < own->metric_count; m++) {
		const struct series series =
		    results_series_by(results, own->metrics[m], config, WHOLE_SPAN);
		double *numbers = NULL;
		size_t count = 0;

		for (size_t i = 0; i < series.count; i++) {
			if (results->metrics[own->metrics[m]].role == ROLE_CONTROL)
				*PUSH(numbers, count) = series.values[i].number;
			if (series.values[i].pulse > 0 && seen++ % stride == 0)
				*PUSH(pulses, pulse_count) = series.values[i].pulse;
		}
		controls = fmax(controls, wander(numbers, count));
	}
	const double pulse = wander(pulses, pulse_count), worst = fmax(controls, pulse);

	if (controls >= 0)
		mail_line(4, "%sThe machine was %s: controls within %s%s", indent,
		          worst <= STEADY_SPREAD     ? "steady"
		          : worst <= UNSTEADY_SPREAD ? "fairly steady"
		                                     : unsteady,
		          percent_text(controls),
		          pulse < 0 ? ""
		                    : kept(", CPU speed within %s", percent_text(pulse)));
	else if (results->config_count == 1 || config_env(results, config, "version"))
		mail_line(4, "%sThe machine's steadiness is unknown: too few controls",
		          indent);
}

/* The speed at which all undisturbed figures are given; 0 if they have several. */
static double common_clock(const struct results *results)
{
	double least = INFINITY, most = 0;

	for (uint32_t i = 0; i < results->config_count; i++)
		if (results->configs[i].shown_mhz > 0) {
			least = fmin(least, results->configs[i].shown_mhz);
			most = fmax(most, results->configs[i].shown_mhz);
		}
	return least == most ? most : 0;
}

static void print_clock(const struct config *config, double common, const char *indent)
{
	const char *own = clock_text(config->mhz), *shown = clock_text(config->shown_mhz);

	if (strcmp(own, shown) != 0)
		mail_line(4,
		          "%sIt ran at %s; its undisturbed figures are converted to %s",
		          indent, own, shown);
	else if (common == 0)
		mail_line(4, "%sIt ran at %s", indent, own);
}

static void print_title(const struct results *results, bool ends_only)
{
	const char *version = config_env(results, 0, "version");

	for (uint32_t i = 1; i < results->config_count; i++)
		if (config_env(results, i, "version") != version)
			version = NULL;
	mail_line(4, "osgauge%s%.30s: %s", version ? " " : "", version ? version : "",
	          results->config_count == 1
	              ? kept("%s, %s", results->configs->name, runs_text(results, 0))
	              : kept("%u configurations%s", results->config_count,
	                     ends_only ? ", of which the first and last:" : ""));
}

void print_header(const struct results *results, struct header_style style)
{
	const struct fact_sets facts = sort_facts(results, "");
	const bool undisturbed =
	    !style.whole_spans && has_rows(results, UNDISTURBED, true);
	const double clock = common_clock(results);
	const char *indent = results->config_count > 1 ? "  " : "";
	/* It is loud only if it reaches a row that is shown. */
	const char *unsteady =
	    has_rows(results, WHOLE_SPAN, style.details) ? "UNSTEADY" : "unsteady";

	print_title(results, style.ends_only);
	print_facts(results, 0, facts.shared);
	for (uint32_t i = 0; i < results->config_count; i++) {
		if (style.ends_only && i && i + 1 < results->config_count &&
		    !config_env(results, i, "note"))
			continue;
		if (*indent)
			mail_line(4, "%s%s, %s",
			          style.heads &&
			                  style.heads[i] != results->configs[i].name
			              ? kept("%s ", style.heads[i])
			              : "",
			          results->configs[i].name, runs_text(results, i));
		print_facts(results, i, facts.own);
		mail_lines(changed_probes(results, i, NULL));
		const struct words caveats = caveats_of(results, i, MOST_WARNINGS);

		for (size_t k = 0; k < caveats.count; k++)
			mail_line(4, "%s%s", indent, caveats.at[k]);
		if (!is_all_counted(results))
			print_steadiness(results, i, indent, unsteady);
		if (undisturbed && results->configs[i].mhz > 0)
			print_clock(&results->configs[i], clock, indent);
	}
	if (undisturbed)
		mail_line(4, "Figures are from undisturbed moments, at %s.",
		          clock > 0 ? clock_text(clock) : "each one's own clock speed");
	else if (!style.whole_spans)
		print_why_whole_spans(results);
	print_figures_caveat(results);
}
