/*
 * The same pages for an issue tracker. After markdown_begin, mail_line prints
 * list items, and tables are to be printed with the functions below.
 */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "base/base.h"

void markdown_begin(void);
bool is_markdown(void); /* false between fences */

/* A line that starts with blanks belongs to the item before. */
void markdown_item(const char *text);
void markdown_gap(void);

/* A table's first row is its head. A row of just a heading is bold. */
void markdown_cell(const char *format, ...) PRINTF_LIKE(1);
void markdown_end_row(void);
void markdown_heading_row(const char *text);

/* Opens or closes a block shown as it is, which must hold no backquote. */
void markdown_fence(void);

#endif
