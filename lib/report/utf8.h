/* For outputs that must be valid UTF-8, whatever bytes came in. */
#ifndef REPORT_UTF8_H
#define REPORT_UTF8_H

#include <stddef.h>

/* The bytes in the text's first character; 0 if they are not valid. */
size_t utf8_length(const char *text);

#endif
