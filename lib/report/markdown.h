/*
 * The same pages for an issue tracker. While Markdown is in use, mail_line prints
 * list items, and table_print prints GitHub's tables.
 */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "base/words.h"

void use_markdown(bool wish);
bool is_markdown(void); /* false between fences */

/* A line that starts with blanks belongs to the item before. "" ends a block. */
void markdown_item(const char *text);

/* A table's first row is its head. The emphasis is for the first cell. */
void markdown_row(struct words cells, const char *emphasis);

/* Opens or closes a block shown as it is, which must hold no backquote. */
void markdown_fence(void);

#endif
