/* Large working sets, in the kind of page that is asked for. */
#ifndef WORK_BUFFER_H
#define WORK_BUFFER_H

#include "probe.h"

enum pages { NORMAL_PAGES, HUGE_PAGES, LARGEST_PAGES /* huge if they can be had */ };
#define PAGES_WORDS "normal|huge"

/* Mapped and aligned to its pages, but untouched. HUGE_PAGES skips if there are none. */
char *fresh_buffer(uint64_t size, enum pages pages);

/* The size of that mapping. A huge page is 2m, but 32m or 512m on some kernels. */
uint64_t whole_pages(uint64_t size, enum pages pages);

/* Every page touched. HUGE_PAGES skips unless the kernel really granted them. */
char *touched_buffer(uint64_t size, enum pages pages);

bool got_huge_pages(const char *buffer, uint64_t size);

/* For a figure that is named after normal pages: skips if a touched buffer has others. */
void need_normal_pages(const char *buffer, uint64_t size);

/* Writes a byte to each page. */
void touch_pages(char *buffer, uint64_t size);

#define BUFFER_PARAM(variable, usual) SIZE_PARAM(variable, "how much", usual, .memory = 1)

#endif
