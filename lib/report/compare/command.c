/* osgauge compare: judges each later configuration against the first, and prints that. */
#include "judge/gate.h"
#include "report/compare/page.h"
#include "report/systems.h"

enum { WIDEST_HEAD = 10, FEW_CAUSES = 3 };

/* Returns its status for --check. */
static int judge_side(struct page *page, uint32_t index)
{
	const struct results pair =
	    results_view(page->results, (uint32_t[]){0, index}, 2);
	const bool many = page->side_count > 2;
	struct comparison *comparison = &page->comparisons[index];

	*comparison = compare_configs(&pair, 0, index, page->options);
	const int status = check_status(&pair, comparison, page->options.only != NULL);

	for (uint32_t i = 0; i < comparison->change_count; i++)
		page->undisturbed |= comparison->changes[i].basis == UNDISTURBED;
	if (page->style.tsv)
		print_changes(&pair, comparison);
	else
		page->differences[index] = find_differences(
		    page->results, index, many ? kept(" in %s", page->heads[index]) : "",
		    at_most(page, many ? 0 : FEW_CAUSES));
	return status;
}

int print_comparison(const struct results *results, struct compare_options options,
                     struct compare_style style)
{
	const uint32_t count = results->config_count;
	/* Among several sides a head is one word, so that it can be read back. */
	struct page page = {results,
	                    options,
	                    style,
	                    count,
	                    heads_of(results, WIDEST_HEAD, count > 2 ? " [" : ""),
	                    .comparisons = lasting(count, sizeof *page.comparisons),
	                    .differences = lasting(count, sizeof *page.differences)};
	int status = CHECK_GOOD;

	if (count == 2 && *page.heads != results->configs->name) {
		page.heads[0] = "base";
		page.heads[1] = "new";
	}
	page.options.exact = style.check;
	if (style.tsv)
		print_change_header();
	for (uint32_t i = 1; i < count; i++) {
		const int own = judge_side(&page, i);

		if (style.check && status != CHECK_BAD && own != CHECK_GOOD)
			status = own;
	}
	if (!style.tsv) {
		find_rows(&page);
		print_page(&page);
	}
	for (uint32_t i = 1; i < count; i++)
		comparison_free(&page.comparisons[i]);
	return status;
}
