/* The top of a summary: what ran where, and how steady the machine was. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "report/basis.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/systems.h"

#define PULSES_KEPT 20000
#define MOST_WARNINGS 3
#define STEADY_SPREAD 0.03

/* How far from their median the middle four fifths of the numbers lie; -1 if too few. */
static double wander(double *numbers, size_t count)
{
	if (count < 3)
		return -1;
	sort_numbers(numbers, count);
	const double median = sorted_median(numbers, count);

	return fmax(sorted_quantile(numbers, count, 0.9) / median - 1,
	            1 - sorted_quantile(numbers, count, 0.1) / median);
}

/* Of the control that wandered most. */
static double control_wander(const struct results *results, uint32_t config)
{
	const struct config *own = &results->configs[config];
	double worst = -1;

	for (const uint32_t *m = own->metrics; m < own->metrics + own->metric_count;
	     m++) {
		if (results->metrics[*m].role != ROLE_CONTROL)
			continue;
		const struct series series =
		    results_series_by(results, *m, config, WHOLE_SPAN);
		double *numbers = allocate(series.count, sizeof *numbers);

		for (size_t i = 0; i < series.count; i++)
			numbers[i] = series.values[i].number;
		worst = fmax(worst, wander(numbers, series.count));
		free(numbers);
	}
	return worst;
}

/* Of very many pulses, every so many will do. */
static double pulse_wander(const struct results *results, uint32_t config)
{
	const struct config *own = &results->configs[config];
	const size_t stride =
	    1 + results->value_count / results->config_count / PULSES_KEPT;
	double *pulses = NULL;
	size_t count = 0, seen = 0;

	for (const uint32_t *m = own->metrics; m < own->metrics + own->metric_count;
	     m++) {
		const struct series series =
		    results_series_by(results, *m, config, WHOLE_SPAN);

		for (size_t i = 0; i < series.count; i++)
			if (series.values[i].pulse > 0 && seen++ % stride == 0)
				*PUSH(pulses, count) = series.values[i].pulse;
	}
	const double result = wander(pulses, count);

	free(pulses);
	return result;
}

/* Whether the machine's unsteadiness reaches any row that is shown. */
static bool shows_whole_spans(const struct results *results, struct header_style style)
{
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->basis == WHOLE_SPAN &&
		    (style.details || metric->role == ROLE_HEADLINE))
			return true;
	}
	return false;
}

static void print_steadiness(const struct results *results, uint32_t config,
                             struct header_style style, const char *indent)
{
	const double controls = control_wander(results, config);
	const double pulse = pulse_wander(results, config), worst = fmax(controls, pulse);

	if (controls >= 0)
		mail_line(4, "%sThe machine was %s: controls within %s%s", indent,
		          worst <= STEADY_SPREAD              ? "steady"
		          : worst <= UNSTEADY_SPREAD          ? "fairly steady"
		          : shows_whole_spans(results, style) ? "UNSTEADY"
		                                              : "unsteady",
		          percent_text(controls).s,
		          pulse >= 0
		              ? kept(", CPU speed within %s", percent_text(pulse).s)
		              : "");
	else if (results->config_count == 1 || config_env(results, config, "version"))
		mail_line(4, "%sThe machine's steadiness is unknown: too few controls",
		          indent);
}

/* The line on all figures gives the clock, unless this one's was another. */
static void print_clock(const struct results *results, uint32_t index, const char *indent)
{
	const struct config *config = &results->configs[index];
	const struct short_text own = clock_text(config->mhz);

	if (config->mhz == 0)
		return;
	if (strcmp(own.s, clock_text(config->shown_mhz).s) != 0)
		mail_line(4,
		          "%sIt ran at %s; its undisturbed figures are converted to %s",
		          indent, own.s, clock_text(config->shown_mhz).s);
	else if (!has_one_clock(results))
		mail_line(4, "%sIt ran at %s", indent, own.s);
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
	const unsigned shared = shared_facts(results);
	const bool several = results->config_count > 1;
	const char *indent = several ? "  " : "";
	const char *basis = basis_text(results);

	print_title(results, style.ends_only);
	print_facts(results, 0, shared);
	for (uint32_t i = 0; i < results->config_count; i++) {
		if (style.ends_only && i && i + 1 < results->config_count &&
		    !config_env(results, i, "note"))
			continue;
		if (several)
			mail_line(4, "%s%s, %s",
			          style.numbered ? kept("[%u] ", i + 1) : "",
			          results->configs[i].name, runs_text(results, i));
		print_facts(results, i, ~shared);
		print_changed_probes(results, 0, i, NULL);
		const struct words caveats = caveats_of(results, i, MOST_WARNINGS);

		for (size_t k = 0; k < caveats.count; k++)
			mail_line(4, "%s%s", indent, caveats.at[k]);

		if (!is_all_counted(results))
			print_steadiness(results, i, style, indent);
		if (!style.whole_spans && has_undisturbed_rows(results))
			print_clock(results, i, indent);
	}
	if (basis && !style.whole_spans)
		mail_line(4, "%s", basis);
	print_figures_caveat(results);
}
