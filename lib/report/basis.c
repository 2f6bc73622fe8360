#include "report/basis.h"

#include "report/mail.h"
#include "stats/calm.h"

struct short_text clock_text(double mhz)
{
	struct short_text text = {""};

	append(text.s, sizeof text.s, "%.2f GHz", mhz / 1000);
	return text;
}

bool has_undisturbed_rows(const struct results *results)
{
	for (uint32_t i = 0; results->calm_count && i < results->order_count; i++)
		if (results->metrics[results->order[i]].basis == UNDISTURBED)
			return true;
	return false;
}

static double first_clock(const struct results *results)
{
	for (uint32_t i = 0; i < results->config_count; i++)
		if (results->configs[i].shown_mhz > 0)
			return results->configs[i].shown_mhz;
	return 0;
}

bool has_one_clock(const struct results *results)
{
	const double first = first_clock(results);

	for (uint32_t i = 0; i < results->config_count; i++)
		if (results->configs[i].shown_mhz > 0 &&
		    results->configs[i].shown_mhz != first)
			return false;
	return true;
}

/* Not so a file from 0.1, a plain table or lmbench's. */
static bool looked_for_calm(const struct results *results, uint32_t index)
{
	const struct config *config = &results->configs[index];

	for (uint32_t i = 0; i < config->run_count; i++)
		if (results->runs[config->runs[i]].looked_for_calm)
			return true;
	return false;
}

/* Of one configuration, or two. */
static const char *why_whole_spans(const struct results *results, uint32_t new)
{
	const struct config *a = results->configs, *b = &results->configs[new];
	const uint32_t lacking = a->mhz > 0 ? new : 0;

	if (a->mhz == 0 && b->mhz == 0)
		return "no undisturbed moments were found, or the clock is too coarse";
	if (a->mhz == 0 || b->mhz == 0)
		return kept(
		    "%.100s %s", results->configs[lacking].name,
		    looked_for_calm(results, lacking)
		        ? "found no undisturbed moments"
		        : "has nothing else, as it is from osgauge 0.1 or another tool");
	if (config_env(results, 0, "cpu") == config_env(results, new, "cpu") &&
	    !is_printed(results, 0) && !is_printed(results, new) &&
	    !is_same_level(b->calm_level, a->calm_level))
		return kept("%.100s found a higher floor in the controls, so it may "
		            "never have been undisturbed",
		            (a->calm_level > b->calm_level ? a : b)->name);
	return new ? "the two have too few undisturbed values in common"
	           : "too few rounds were undisturbed";
}

const char *basis_text(const struct results *results)
{
	bool looked = false;

	if (has_undisturbed_rows(results))
		return kept("Figures are from undisturbed moments, at %s.",
		            has_one_clock(results) ? clock_text(first_clock(results)).s
		                                   : "each one's own clock speed");
	for (uint32_t i = 0; i < results->config_count; i++)
		looked |= looked_for_calm(results, i);
	if (!looked)
		return NULL;
	return kept(
	    "Figures are from whole spans: %s.",
	    results->config_count <= 2
	        ? why_whole_spans(results, results->config_count - 1)
	        : "not all configurations have undisturbed values that can be compared");
}

void print_figures_caveat(const struct results *results)
{
	if (results->has_counts)
		mail_line(0, "Figures in insn are not time: they miss caches, contention "
		             "and devices.");
	else if (results->guest_count && results->guest_count == results->run_count)
		mail_line(
		    0, "Figures are times in a QEMU guest, not on the machine itself.");
	else if (results->guest_count)
		mail_line(0, "CAUTION: some figures are times in a QEMU guest, and "
		             "others are not.");
}
