/*
 * Every report's tables: as text that fits a mail, or as Markdown. Start from a zeroed
 * table, add the columns, then the rows, and print. Labels come first and are no column.
 * Only a cell's text is copied; the others must last.
 */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "base/words.h"

enum column_kind {
	COLUMN_KEY,    /* at most one, and first: a unit, repeated with the labels */
	COLUMN_FIGURE, /* flush right; a wide table continues below before one of these */
	COLUMN_SUFFIX  /* flush left against the column before, with no blank between */
};

struct table {
	const char *title; /* or NULL; after a gap, and again where it continues */
	int least_label;   /* the room kept for labels; one that lacks room goes above */
	bool brief; /* to save a line, a row closes up and drops its first free text */
	struct table_column *columns;
	struct table_line *lines;
	size_t column_count, line_count, last_row;
};

/* The head may be empty, or have up to three lines. Only Markdown shows a suffix's. */
void table_column(struct table *table, enum column_kind kind, const char *head);

/* Begins a row with its label. */
void table_row(struct table *table, const char *label);

/* The row's next cell. One past the last column is free text, parted by two blanks. */
void table_cell(struct table *table, const char *text);

/* A line under the row, which stays with the cell that was added last. */
void table_note(struct table *table, const char *text);

/* A line above the rows that follow, if any do. */
void table_heading(struct table *table, const char *text);

/* Prints the table if it has rows, and frees it. */
void table_print(struct table *table);

#endif
