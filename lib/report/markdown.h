/*
 * The same pages for an issue tracker. While Markdown is in use, mail_line prints
 * list items, and table_print prints GitHub's tables.
 */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "base/base.h"

void use_markdown(bool wish);
bool is_markdown(void); /* false between fences */

/* A line that starts with blanks belongs to the item before. */
void markdown_item(const char *text);
void markdown_gap(void);

/* For table.c. A table's first row is its head. */
void markdown_cell(const char *text, const char *emphasis);
void markdown_end_row(void);

/* Opens or closes a block shown as it is, which must hold no backquote. */
void markdown_fence(void);

#endif
