/* The same pages for an issue tracker. Only mail.c and table.c call these. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "base/words.h"

/* A line that starts with blanks belongs to the item before. "" ends a block. */
void markdown_item(const char *text);

/* A table's first row is its head. The emphasis is for the first cell. */
void markdown_row(struct words cells, const char *emphasis);

/* Shown as they are, so none may start with backquotes. */
void markdown_block(struct words lines);

#endif
