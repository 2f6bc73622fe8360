#include "results/labels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "results/units.h"

#define DIGITS "0123456789"

struct search {
	const struct labelled *row;
	const struct case_label *which;
	char found[MAX_NAME + 1];
	unsigned count; /* 2 if several names fit */
};

static const char *title_of(const struct case_label *which)
{
	return which->section + strspn(which->section, DIGITS " ");
}

uint32_t section_rank(const char *section)
{
	uint32_t rank = strcmp(section, SCALING_SECTION) ? NOT_FOUND : SCALING_RANK;

	for (const struct case_label *which = case_labels; which->probe; which++)
		if (!strcmp(title_of(which), section))
			rank = (uint32_t)min_u64(rank, strtoul(which->section, NULL, 10));
	return rank;
}

/* Counted instructions stand in for times. */
static bool is_same_unit(const char *printed, const char *declared)
{
	return !strcmp(strcmp(printed, INSTRUCTIONS) ? printed : "ns", declared);
}

const struct stat_label *find_stat(const char *label, const char *unit)
{
	for (const struct stat_label *stat = stat_labels; stat->label; stat++)
		if (!strcmp(stat->label, label) && is_same_unit(unit, stat->unit))
			return stat;
	return NULL;
}

static bool applies(const struct key_phrase *phrase, const struct case_label *which)
{
	char cases[300] = "", name[100] = "";

	if (*phrase->probe && strcmp(phrase->probe, which->probe) != 0)
		return false;
	append(cases, sizeof cases, "|%s|", phrase->cases);
	append(name, sizeof name, "|%s|", which->name);
	return !*phrase->cases || strstr(cases, name);
}

/* What follows the phrase at the start of text, with its value; or NULL. */
static const char *after_phrase(const struct key_phrase *phrase, const char *text,
                                struct short_text *value)
{
	snprintf(value->s, sizeof value->s, "%s", phrase->value);
	for (const char *at = phrase->text; *at; at++) {
		const bool is_number = *at == '#' || *at == '$';
		size_t length = is_number    ? strspn(text, DIGITS)
		                : *at == '*' ? strspn(text, LETTERS_AND_DIGITS)
		                             : *at == *text;

		if (!length || length >= sizeof value->s - 1)
			return NULL;
		length += *at == '$' && text[length] && strchr("kmg", text[length]);
		if (is_number)
			snprintf(value->s, sizeof value->s, "%.*s", (int)length, text);
		text += length;
	}
	return text;
}

static const char *axis_for(const struct labelled *row, const char *key)
{
	for (size_t i = 0; i < COUNT(row->axes); i++)
		if (row->axes[i] && starts_with(row->axes[i], key) &&
		    row->axes[i][strlen(key)] == '=')
			return row->axes[i];
	return NULL;
}

/* Tries every way to read the rest of a label as phrases, from this one on. */
static void read_phrases(struct search *search, const struct key_phrase *phrase,
                         const char *rest, const char *name, int axes_left)
{
	while (phrase->key && !applies(phrase, search->which))
		phrase++;
	if (!phrase->key) {
		if (*rest || axes_left || !strcmp(name, search->found))
			return;
		search->count++;
		snprintf(search->found, sizeof search->found, "%s", name);
		return;
	}
	const struct key_phrase *next = phrase;
	const char *axis = axis_for(search->row, phrase->key);
	char longer[MAX_NAME + 1];
	struct short_text value;

	while (next->key && !strcmp(next->key, phrase->key) &&
	       !strcmp(next->probe, phrase->probe))
		next++;
	snprintf(longer, sizeof longer, "%s%s%s", name, axis ? "/" : "",
	         axis ? axis : "");
	read_phrases(search, next, rest, longer, axes_left - (axis != NULL));
	for (; !axis && starts_with(rest, ", ") && phrase < next; phrase++) {
		const char *after = after_phrase(phrase, rest + 2, &value);

		snprintf(longer, sizeof longer, "%s/%s=%s", name, phrase->key, value.s);
		if (after)
			read_phrases(search, next, after, longer, axes_left);
	}
}

static void search_cases(struct search *search, const char *label, const char *unit)
{
	const struct labelled *row = search->row;

	for (const struct case_label *which = case_labels; which->probe; which++) {
		char name[MAX_NAME + 1] = "";

		if (!starts_with(label, which->label) ||
		    (strcmp(row->section, title_of(which)) != 0 &&
		     strcmp(row->section, SCALING_SECTION) != 0) ||
		    !(unit ? is_same_unit(unit, which->unit)
		           : which->any_unit || !row->unit))
			continue;
		search->which = which;
		append(name, sizeof name, "%s/%s", which->probe, which->name);
		read_phrases(search, key_phrases, label + strlen(which->label), name,
		             (row->axes[0] != NULL) + (row->axes[1] != NULL));
	}
}

/* The scaling rows of 0.1 did not say that they had a copy for each CPU. */
static bool lacks_copies(const struct labelled *row)
{
	return !strcmp(row->section, SCALING_SECTION) && !strstr(row->label, " copies") &&
	       !strstr(row->label, " 1 copy");
}

/* Without a unit, any case will do. */
static void search_label(struct search *search, const char *start, const char *rest)
{
	const struct labelled *row = search->row;
	char label[400] = "";

	append(label, sizeof label, "%s%s", start, rest);
	if (lacks_copies(row))
		append(label, sizeof label, ", %s copies", row->cpus ? row->cpus : "?");
	if (row->unit)
		search_cases(search, label, row->unit);
	if (!search->count)
		search_cases(search, label, NULL);
}

static bool name_of_case(const struct labelled *row, char name[MAX_NAME + 1])
{
	struct search search = {.row = row};

	if (!lacks_copies(row))
		search_label(&search, "", row->label);
	for (const struct old_label *old = old_labels; old->section && !search.count;
	     old++)
		if (!strcmp(old->section, row->section) &&
		    starts_with(row->label, old->then))
			search_label(&search, old->now, row->label + strlen(old->then));
	memcpy(name, search.found, sizeof search.found);
	return search.count == 1;
}

bool name_of_label(const struct labelled *row, char name[MAX_NAME + 1])
{
	const char *colon = strstr(row->label, ": ");
	const struct stat_label *stat = find_stat(colon ? colon + 2 : "", row->unit);
	struct labelled owner = *row;
	char label[400] = "";

	/* Rows without a label, or with several, are printed by name. */
	if (is_metric_name(row->label) && !row->axes[0] &&
	    (strchr(row->label, '/') || !strcmp(row->section, "Results"))) {
		*name = 0;
		return append(name, MAX_NAME + 1, "%s", row->label);
	}
	if (!stat)
		return name_of_case(row, name) && is_metric_name(name);
	append(label, sizeof label, "%.*s", colon ? (int)(colon - row->label) : 300,
	       row->label);
	owner.label = label;
	owner.unit = NULL;
	return name_of_case(&owner, name) &&
	       append(name, MAX_NAME + 1, "/stat=%s", stat->stat) && is_metric_name(name);
}
