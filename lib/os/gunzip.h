/* Enough of gzip (RFC 1951 and 1952) to read a kernel's configuration. */
#ifndef OS_GUNZIP_H
#define OS_GUNZIP_H

#include "base/base.h"

/* Unpacks into text and ends it with a 0. False if damaged or too long. */
bool gunzip(const uint8_t *packed, size_t size, char *text, size_t room);

#endif
