/* osgauge compare: judges each later configuration against the first, and prints that. */
#include <stdlib.h>
#include <string.h>

#include "judge/gate.h"
#include "report/compare/page.h"
#include "report/systems.h"

enum { WIDEST_HEAD = 10, FEW_CAUSES = 3 };

/* Among several sides a head is one word, so that a reader can tell whose it is. */
static bool names_can_head(const struct results *results)
{
	for (uint32_t i = 0; results->config_count > 2 && i < results->config_count; i++)
		if (strpbrk(results->configs[i].name, " [") || !*results->configs[i].name)
			return false;
	return labels_fit(results, WIDEST_HEAD);
}

/* Returns its status for --check. */
static int judge_side(struct page *page, uint32_t index)
{
	const struct results pair =
	    results_view(page->results, (uint32_t[]){0, index}, 2);
	const bool many = page->side_count > 2;
	struct side *side = &page->sides[index];

	side->comparison = compare_configs(&pair, 0, index, page->options);
	const int status =
	    check_status(&pair, &side->comparison, page->options.only != NULL);

	for (uint32_t i = 0; i < side->comparison.change_count; i++)
		page->undisturbed |= side->comparison.changes[i].basis == UNDISTURBED;
	if (page->style.tsv)
		print_changes(&pair, &side->comparison);
	else
		side->differences = find_differences(
		    page->results, index, many ? kept(" in %s", side->head) : "",
		    at_most(page, many ? 0 : FEW_CAUSES));
	free(pair.order);
	return status;
}

int print_comparison(const struct results *results, struct compare_options options,
                     struct compare_style style)
{
	const uint32_t count = results->config_count;
	const bool named = names_can_head(results);
	struct page page = {results, options,
	                    style,   lasting(count, sizeof *page.sides),
	                    count,   .numbered = count > 2 && !named};
	int status = CHECK_GOOD;

	page.options.exact = style.check;
	if (style.tsv)
		print_change_header();
	for (uint32_t i = 0; i < count; i++) {
		page.sides[i].head = named || page.numbered
		                         ? config_head(results, i, page.numbered)
		                     : i ? "new"
		                         : "base";
		const int own = i ? judge_side(&page, i) : CHECK_GOOD;

		if (style.check && status != CHECK_BAD && own != CHECK_GOOD)
			status = own;
	}
	if (!style.tsv) {
		find_rows(&page);
		print_page(&page);
	}
	for (uint32_t i = 1; i < count; i++)
		comparison_free(&page.sides[i].comparison);
	return status;
}
