/* A comparison as it is printed: every later side against the first. */
#ifndef REPORT_COMPARE_PAGE_H
#define REPORT_COMPARE_PAGE_H

#include "report/causes.h"
#include "report/commands.h"
#include "report/counters.h"
#include "report/environment/environment.h"

/* A configuration. The first has only its name and head. */
struct side {
	const char *name, *head;
	struct comparison comparison;
	struct differences differences;
};

/* A row on one later side. */
struct cell {
	const struct side *side;
	const struct change *change;
	struct parts parts;
	struct moved_counters counters;
};

/* Why a row is worth a line, the best reason first. */
enum interest { CHANGED, COUNTERS_MOVED, UNTESTED, DOUBTFUL, UNCHANGED, BOOKKEEPING };

struct row {
	const struct metric *metric;
	struct cell *cells; /* of the sides that have it, or whose base has */
	size_t cell_count;
	const struct cell *lead; /* the most interesting; it gives the next three */
	enum interest interest;
	double size;              /* of its change, in logarithms */
	const char *cause;        /* rows with the same text are a group */
	const char **notes;       /* by side; NULL if none has any */
	const struct row *leader; /* the first of its group, perhaps itself */
	size_t priority;          /* a mail with room for more rows than this shows it */
};

struct page {
	const struct results *results;
	struct compare_options options;
	struct compare_style style;
	struct side *sides;
	size_t side_count;
	bool undisturbed; /* some figures are, so the others are marked */
	bool numbered;    /* the heads are [1], [2] and so on */
	struct row *rows; /* by interest and size; with --all, in display order */
	size_t row_count;
	size_t worth_showing, shown; /* rows, by priority */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares side */
#define FOR_LATER_SIDES(side, page)                                                      \
	for (const struct side *side = (page)->sides + 1;                                \
	     (side) < (page)->sides + (page)->side_count; (side)++)

/* NOLINTEND(bugprone-macro-parentheses) */

enum { FEW_NAMES = 3 };

/* How many of a list to show. */
static inline size_t at_most(const struct page *page, size_t few)
{
	return page->style.all ? SIZE_MAX : few;
}

/* " in NAME", where there is more than one side that a line could be about. */
static inline const char *where(const struct page *page, const struct side *side)
{
	return page->side_count > 2 ? kept(" in %s", side->head) : "";
}

/* alarms.c: another machine, a disturbed one, a boot option that did nothing. */
void print_alarms(const struct page *page);

/* And what is less alarming: a debug kernel, a run cut short, the user's own note. */
void print_caveats(const struct page *page);

/* rank.c: gathers the comparisons' rows, and orders them. */
void find_rows(struct page *page);
void free_rows(struct page *page);

/* rows.c: the table of the rows that are shown, and its key. Both take a page. */
void print_rows(const void *subject);
void print_rows_key(const struct page *page);

/* notes.c: above the table, and below it. The second takes a page. */
void print_failures(const struct page *page);
void print_notes(const void *subject);

/* text.c: the whole of it. */
void print_page(struct page *page);

/* repeat.c: the commands that measure it again, if the runs tell. */
void print_repeat(const struct page *page);

#endif
