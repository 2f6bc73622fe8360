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
	if (summary->in_classic && (metric == NOT_FOUND || !summary->in_classic[metric]))
		return false;
	if (metric != NOT_FOUND && !summary->in_classic &&
	    (results->metrics[metric].role == ROLE_DETAIL ||
	     results->metrics[metric].role == ROLE_CONTROL))
		return false;
	append(key, sizeof key, "%u %p", entry->config, (const void *)entry->remark.name);
	return dictionary_add(noted, key) == count;
}

/* The entries have one kind, text and configuration. The caller frees the list. */
static char *list_names(const struct summary *summary, const struct entry *entries,
                        size_t count)
{
	const struct remark *first = &entries->remark;
	const bool brief = !summary->all && first->kind != REMARK_FAIL;
	size_t size = 64, used = 0, names = 0;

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
	return list;
}

/* How many entries from the first on have its kind and text, and perhaps its
 * configuration. */
static size_t count_alike(const struct entry *entries, size_t count, bool in_one_config)
{
	size_t alike = 1;

	while (alike < count && entries[alike].remark.kind == entries->remark.kind &&
	       entries[alike].remark.text == entries->remark.text &&
	       (!in_one_config || entries[alike].config == entries->config))
		alike++;
	return alike;
}

/* Whether every configuration has the very same entries. */
static bool is_everywhere(const struct entry *entries, size_t count, uint32_t configs)
{
	const size_t each = count_alike(entries, count, true);

	if (count / each != configs)
		return false;
	for (size_t i = 0; i < count; i++)
		if (entries[i].config != i / each ||
		    entries[i].remark.name != entries[i % each].remark.name)
			return false;
	return true;
}

/* The entries have one kind and text. */
static void print_group(const struct summary *summary, const struct entry *entries,
                        size_t count)
{
	static const char *const kinds[] = {"FAILED", "Skipped", "Note"};
	const bool everywhere =
	    is_everywhere(entries, count, summary->results->config_count);

	for (size_t start = 0; start < count;) {
		const size_t length = count_alike(entries + start, count - start, true);
		char *list = list_names(summary, entries + start, length);

		mail_line(2, "%s%s%s: %s: %s", kinds[entries->remark.kind],
		          everywhere ? "" : " in ",
		          everywhere ? "" : column_head(summary, entries[start].config).s,
		          list, entries->remark.text);
		free(list);
		start += everywhere ? count : length;
	}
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
	for (size_t start = 0, length; start < count; start += length) {
		length = count_alike(entries + start, count - start, false);
		print_group(summary, entries + start, length);
	}
	dictionary_free(&noted);
	free(entries);
}
