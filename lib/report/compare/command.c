/* osgauge compare: judges each later configuration against the first, and prints that. */
#include <stdlib.h>
#include <string.h>

#include "judge/gate.h"
#include "report/commands.h"
#include "report/compare/page.h"
#include "report/systems.h"

enum { WIDEST_HEAD = 10 };

/* Among several sides a head is one word, so that a reader can tell whose it is. */
static bool names_can_head(const struct results *results)
{
	for (uint32_t i = 0; results->config_count > 2 && i < results->config_count; i++)
		if (strpbrk(results->configs[i].name, " [") || !*results->configs[i].name)
			return false;
	return labels_fit(results, WIDEST_HEAD);
}

int print_comparison(const struct results *results, struct compare_options options,
                     struct compare_style style)
{
	const bool names_fit = names_can_head(results);
	struct page page = {results,
	                    options,
	                    style,
	                    .sides = allocate(results->config_count, sizeof *page.sides),
	                    .side_count = results->config_count,
	                    .numbered = results->config_count > 2 && !names_fit};
	int status = CHECK_GOOD;

	options.exact = style.check;
	if (style.tsv)
		print_change_header();
	for (uint32_t i = 0; i < page.side_count; i++) {
		struct side *side = &page.sides[i];

		side->name = results->configs[i].name;
		side->head = names_fit || page.numbered
		                 ? config_head(results, i, page.numbered)
		             : i ? "new"
		                 : "base";
		if (!i)
			continue;
		const struct results pair = results_view(results, (uint32_t[]){0, i}, 2);

		side->comparison = compare_configs(&pair, 0, i, options);
		const int own =
		    check_status(&pair, &side->comparison, options.only != NULL);

		for (uint32_t k = 0; k < side->comparison.change_count; k++)
			page.undisturbed |=
			    side->comparison.changes[k].basis == UNDISTURBED;
		if (style.check && status != CHECK_BAD && own != CHECK_GOOD)
			status = own;
		if (style.tsv)
			print_changes(&pair, &side->comparison);
		else
			side->differences = find_differences(results, 0, i);
		free(pair.order);
	}
	if (!style.tsv) {
		find_rows(&page);
		print_page(&page);
		free_rows(&page);
	}
	for (uint32_t i = 1; i < page.side_count; i++) {
		comparison_free(&page.sides[i].comparison);
		free(page.sides[i].differences.at);
	}
	free(page.sides);
	return status;
}
