/* Failures, skips and notes: each text once, with the rows that it concerns. */
#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"

#define FEW_NAMES 4

struct entry {
	struct remark remark;
	uint32_t config;
};

static int by_text(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	if (a->remark.kind != b->remark.kind)
		return a->remark.kind < b->remark.kind ? -1 : 1;
	if (a->remark.text != b->remark.text)
		return strcmp(a->remark.text, b->remark.text);
	if (a->config != b->config)
		return a->config < b->config ? -1 : 1;
	return strcmp(a->remark.name, b->remark.name);
}

/* The notes worth a line: the last for each row shown, since they may vary by round. */
static bool is_wanted(const struct summary *summary, const struct entry *entry,
                      struct dictionary *noted)
{
	const struct results *results = summary->results;
	const uint32_t metric =
	    dictionary_find(&results->metric_names, entry->remark.name);
	const uint32_t count = noted->count;
	char key[64] = "";

	if (entry->remark.kind != REMARK_NOTE || summary->all)
		return true;
	if (metric != NOT_FOUND && (results->metrics[metric].role == ROLE_DETAIL ||
	                            results->metrics[metric].role == ROLE_CONTROL))
		return false;
	append(key, sizeof key, "%u %p", entry->config, (const void *)entry->remark.name);
	return dictionary_add(noted, key) == count;
}

/* The entries have one kind, text and configuration. */
static void print_group(const struct summary *summary, const struct entry *entries,
                        size_t count)
{
	static const char *const kinds[] = {"FAILED", "Skipped", "Note"};
	const struct remark *first = &entries->remark;
	const bool brief = !summary->all && first->kind != REMARK_FAIL;
	size_t size = 64, used = 0, names = 0;
	char where[48] = "";

	for (size_t i = 0; i < count; i++)
		size += strlen(entries[i].remark.name) + 32;
	char *list = allocate(size, 1);

	for (size_t i = 0, times; i < count; i += times) {
		const char *name = entries[i].remark.name;

		for (times = 1;
		     i + times < count && entries[i + times].remark.name == name;)
			times++;
		if (++names > FEW_NAMES && brief)
			continue;
		append(list + used, size - used, "%s%s", used ? ", " : "", name);
		if (times > 1 && first->kind == REMARK_FAIL)
			append(list + used, size - used, " (%zu times)", times);
		used += strlen(list + used);
	}
	if (names > FEW_NAMES && brief)
		append(list, size, " and %zu more", names - FEW_NAMES);
	if (summary->results->config_count > 1)
		append(where, sizeof where, " in %s",
		       column_head(summary, entries->config).s);
	mail_line(2, "%s%s: %s: %s", kinds[first->kind], where, list, first->text);
	free(list);
}

void print_remarks(const struct summary *summary)
{
	const struct results *results = summary->results;
	struct entry *entries = allocate(results->remark_count, sizeof *entries);
	struct dictionary noted = {0};
	size_t count = 0;

	for (size_t i = results->remark_count; i--;) {
		entries[count] = (struct entry){
		    results->remarks[i], results->runs[results->remarks[i].run].config};
		count += is_wanted(summary, &entries[count], &noted);
	}
	qsort(entries, count, sizeof *entries, by_text);
	for (size_t start = 0, end = 1; start < count; end++) {
		if (end < count &&
		    entries[end].remark.kind == entries[start].remark.kind &&
		    entries[end].remark.text == entries[start].remark.text &&
		    entries[end].config == entries[start].config)
			continue;
		print_group(summary, entries + start, end - start);
		start = end;
	}
	dictionary_free(&noted);
	free(entries);
}
