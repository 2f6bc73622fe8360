/* Failures, skips and notes: each text once, with the rows and sides that it concerns. */
#include <stdlib.h>
#include <string.h>

#include "report/header.h"
#include "report/mail.h"
#include "report/systems.h"

enum { FEW_NAMES = 4, LONGEST_TEXT = 3 * MAIL_WIDTH };

struct entry {
	const struct remark *remark;
	const char *key; /* the same for one remark on one row, whatever the side */
	uint32_t config;
};

static int by_key_and_side(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	const int order = strcmp(a->key, b->key);

	return order ? order : (a->config > b->config) - (a->config < b->config);
}

bool has_values(const struct results *results, const struct remark *remark)
{
	const uint32_t metric = dictionary_find(&results->metric_names, remark->name);

	return metric != NOT_FOUND &&
	       results_series(results, metric, results->runs[remark->run].config).count;
}

/* The keys sort by kind, and then in the order of the rows. */
static struct entry entry_for(const struct results *results, const struct remark *remark)
{
	const uint32_t metric = dictionary_find(&results->metric_names, remark->name);

	return (struct entry){
	    remark,
	    kept("%d %10u %s %s", remark->kind,
	         metric == NOT_FOUND ? 0 : results->metrics[metric].position,
	         remark->name, remark->text),
	    results->runs[remark->run].config};
}

/* Files the row's name under "KIND in SIDES\nTEXT". The entries have one key. */
static void add_name(struct dictionary *lines, const struct results *results,
                     const struct entry *entries, size_t count, const char **heads)
{
	static const char *const kinds[] = {
	    [REMARK_FAIL] = "FAILED", [REMARK_SKIP] = "Skipped", [REMARK_NOTE] = "Note"};
	const struct remark *remark = entries->remark;
	const char *name = remark->name;
	struct words sides = {0};
	size_t times = 0;

	for (size_t i = 0; i < count; i++) {
		times += entries[i].config == entries->config;
		if (!i || entries[i].config != entries[i - 1].config)
			add_word(&sides, heads[entries[i].config]);
	}
	if (remark->kind == REMARK_FAIL && times > 1)
		name = kept("%s (%zu times)", name, times);
	if (remark->kind == REMARK_SKIP && has_values(results, remark))
		name = kept("%s (in some rounds)", name);
	add_word(
	    words_under(lines, kept("%s%s\n%s", kinds[remark->kind],
	                            in_sides(results, &sides, FEW_NAMES), remark->text)),
	    name);
}

void print_remarks(const struct results *results, const bool *chosen, const char **heads,
                   bool all)
{
	struct entry *entries = lasting(results->remark_count, sizeof *entries);
	struct dictionary lines = {0};
	size_t count = 0;

	for (size_t i = 0; i < results->remark_count; i++)
		if (chosen[i])
			entries[count++] = entry_for(results, &results->remarks[i]);
	qsort(entries, count, sizeof *entries, by_key_and_side);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && !strcmp(entries[first].key, entries[end].key))
			end++;
		add_name(&lines, results, entries + first, end - first, heads);
	}
	for (uint32_t i = 0; i < lines.count; i++)
		mail_line(4, "%s: %s: %.*s", up_to(lines.words[i], "\n"),
		          list_text(lines.data[i], all ? SIZE_MAX : FEW_NAMES),
		          all ? INT32_MAX : LONGEST_TEXT,
		          strchr(lines.words[i], '\n') + 1);
	dictionary_free(&lines);
}
