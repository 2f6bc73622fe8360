#include "report/remarks.h"

#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/systems.h"

enum { SIDES_NAMED = 4 };

struct entry {
	struct remark remark;
	uint32_t config, position;
};

struct line {
	const char *start, *text;
	struct words names;
};

/* Equal only for the same remark on the same row, whatever the side. */
static int by_remark(const struct entry *a, const struct entry *b)
{
	if (a->remark.kind != b->remark.kind)
		return a->remark.kind < b->remark.kind ? -1 : 1;
	if (a->position != b->position)
		return a->position < b->position ? -1 : 1;
	const int names = strcmp(a->remark.name, b->remark.name);

	return names ? names : strcmp(a->remark.text, b->remark.text);
}

static int by_remark_and_side(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	const int order = by_remark(a, b);

	return order ? order : (a->config > b->config) - (a->config < b->config);
}

/* "Skipped in old, new", of entries that are one remark; no side if it is on all. */
static const char *start_of(const struct results *results, const struct entry *entries,
                            size_t count, bool numbered)
{
	static const char *const kinds[] = {
	    [REMARK_FAIL] = "FAILED", [REMARK_SKIP] = "Skipped", [REMARK_NOTE] = "Note"};
	struct words sides = {0};

	for (size_t i = 0; i < count; i++)
		if (!i || entries[i].config != entries[i - 1].config)
			add_word(&sides,
			         config_head(results, entries[i].config, numbered));
	return sides.count == results->config_count
	           ? kinds[entries->remark.kind]
	           : kept("%s in %s", kinds[entries->remark.kind],
	                  list_text(&sides, SIDES_NAMED));
}

static const char *name_of(const struct results *results, const struct entry *entry,
                           size_t count)
{
	const struct remark *remark = &entry->remark;
	const uint32_t metric = dictionary_find(&results->metric_names, remark->name);
	size_t times = 1;

	while (times < count && entry[times].config == entry->config)
		times++;
	if (remark->kind == REMARK_FAIL && times > 1)
		return kept("%s (%zu times)", remark->name, times);
	if (remark->kind == REMARK_SKIP && metric != NOT_FOUND &&
	    results_series(results, metric, entry->config).count)
		return kept("%s (in some rounds)", remark->name);
	return remark->name;
}

static struct entry *sorted_entries(const struct results *results,
                                    const struct remark *remarks, size_t count)
{
	struct entry *entries = allocate(count, sizeof *entries);

	for (size_t i = 0; i < count; i++) {
		const uint32_t metric =
		    dictionary_find(&results->metric_names, remarks[i].name);

		entries[i] = (struct entry){
		    remarks[i], results->runs[remarks[i].run].config,
		    metric == NOT_FOUND ? 0 : results->metrics[metric].position};
	}
	qsort(entries, count, sizeof *entries, by_remark_and_side);
	return entries;
}

struct words word_remarks(const struct results *results, struct remark *remarks,
                          size_t count, bool numbered, size_t most_names)
{
	struct entry *entries = sorted_entries(results, remarks, count);
	struct line *lines = allocate(count, sizeof *lines);
	struct dictionary keys = {0};
	struct words texts = {0};

	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && !by_remark(&entries[first], &entries[end]))
			end++;
		const char *start =
		    start_of(results, entries + first, end - first, numbered);
		const char *text = entries[first].remark.text;
		struct line *line =
		    &lines[dictionary_add(&keys, kept("%s\n%s", start, text))];

		line->start = start;
		line->text = text;
		add_word(&line->names, name_of(results, &entries[first], end - first));
	}
	for (const struct line *line = lines; line < lines + keys.count; line++)
		add_word(&texts, kept("%s: %s: %s", line->start,
		                      list_text(&line->names, most_names), line->text));
	dictionary_free(&keys);
	free(lines);
	free(entries);
	free(remarks);
	return texts;
}
