/* Notes, under their rows' labels, with like ones drawn together. */
#include <ctype.h>
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"

static bool label_recurs(const struct results *results, const struct metric *metric)
{
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *other = &results->metrics[results->order[i]];

		if (other->label == metric->label && other->section != metric->section)
			return true;
	}
	return false;
}

void add_subject(const struct summary *summary, char subject[SUBJECT_SIZE],
                 const char *name)
{
	const struct results *results = summary->results;
	const uint32_t index = dictionary_find(&results->metric_names, name);

	if (index == NOT_FOUND || !results->metrics[index].value_count) {
		append(subject, SUBJECT_SIZE, "%s", name);
		return;
	}
	const struct metric *metric = &results->metrics[index];

	append(subject, SUBJECT_SIZE, "%.255s", label_of(metric));
	/* A size that was found is best read next to what is said of it. */
	if (results->config_count == 1 && !strcmp(metric->unit, "bytes")) {
		const double size = estimate_of(results_series(results, index, 0)).median;
		const struct unit unit = unit_for(metric->unit, size);

		append(subject, SUBJECT_SIZE, " %s %s", amount_text(size, unit).s,
		       unit.name);
	}
	if (label_recurs(results, metric))
		append(subject, SUBJECT_SIZE, " (%.60s)", metric->section);
}

/* How much of the text comes before a final figure; 0 if it ends otherwise. */
static size_t stem_length(const struct remark_line *note)
{
	const char *last = strrchr(note->text, ' ');

	return note->one_row && last && isdigit((unsigned char)last[1])
	           ? (size_t)(last + 1 - note->text)
	           : 0;
}

size_t print_note(const struct remark_line *notes, size_t count)
{
	enum { MOST_JOINED = 4 };
	const size_t stem = stem_length(notes);
	char subjects[MOST_JOINED * (SUBJECT_SIZE + 2)] = "", figures[256] = "";
	size_t taken = 1;

	for (; stem && taken < count && taken < MOST_JOINED; taken++) {
		const struct remark_line *next = &notes[taken];

		if (next->config != notes->config || stem_length(next) != stem ||
		    strncmp(next->text, notes->text, stem) != 0 ||
		    strlen(next->text + stem) > 60)
			break;
		append(subjects, sizeof subjects, "; %s", next->names);
		append(figures, sizeof figures, "; %s", next->text + stem);
	}
	mail_line(2, "Note%s: %s%s: %s%s", notes->where, notes->names, subjects,
	          notes->text, figures);
	return taken;
}
