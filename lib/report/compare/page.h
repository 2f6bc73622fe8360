/* A comparison as it is printed: every later side against the first. */
#ifndef REPORT_COMPARE_PAGE_H
#define REPORT_COMPARE_PAGE_H

#include "report/causes.h"
#include "report/commands.h"
#include "report/environment/environment.h"

/* A row on one later side. Sides have no cell if neither they nor the base have it. */
struct cell {
	uint32_t side;
	const struct change *change;
	struct parts parts;
	struct moved_counters counters;
	const struct cell *next;
};

/* Why a row is worth a line, the best reason first. */
enum interest { CHANGED, COUNTERS_MOVED, UNTESTED, DOUBTFUL, UNCHANGED, BOOKKEEPING };

struct row {
	const struct metric *metric;
	const struct cell *cells;
	const struct cell *lead; /* the most interesting; it gives the next two */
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
	uint32_t side_count;
	const char **heads;              /* by side */
	struct comparison *comparisons;  /* by side, from 1 */
	struct differences *differences; /* likewise */
	bool undisturbed;                /* some figures are, so the others are marked */
	struct row *rows,
	    *rows_end; /* by interest and size; with --all, in display order */
	size_t worth_showing, shown; /* rows, by priority */
};

enum { FEW_NAMES = 3 };

/* How many of a list to show. */
static inline size_t at_most(const struct page *page, size_t few)
{
	return page->style.all ? SIZE_MAX : few;
}

/* rank.c: gathers the comparisons' rows, and orders them. */
void find_rows(struct page *page);

/* rows.c: the table of the rows that are shown, and its key. */
void print_rows(const struct page *page);
void print_key(const struct page *page);

/* alarms.c: above the table, what changes its meaning. */
void print_alarms(const struct page *page);

/* notes.c: below it, what it leaves out. */
void print_more(const struct page *page);
void print_notes(const struct page *page);

/* Failures or skips: those that only later sides have, which are news, or the others. */
void print_chosen_remarks(const struct page *page, enum remark_kind kind, bool news);

/* repeat.c: the commands that measure it again, if the runs tell. */
struct words repeat_lines(const struct page *page);

/* text.c: the whole of it. */
void print_page(struct page *page);

#endif
