/* What base/public.c knows to be harmless. Each function takes one word. */
#ifndef BASE_HARMLESS_H
#define BASE_HARMLESS_H

#include <stdbool.h>

/* A letter, or one of the usual words of options, shells and error messages. */
bool is_common_word(const char *word);

/* Such a word, a short number, or a path that every machine has. */
bool is_plain(const char *word);

/* Of an option or a variable. An address or an id is richer in digits. */
bool is_option_name(const char *word);

bool is_plain_value(const char *name, const char *value, bool in_command);

/* An executable file, by its path or in PATH; or a shared library or a module. */
bool is_program(const char *word);

/* Whether a word of one of our own messages cannot be a path, an address or a host. */
bool is_prose(const char *word);

#endif
