/* The parts of os_describe, which make facts fit for public mail. */
#ifndef OS_DESCRIBE_FACTS_H
#define OS_DESCRIBE_FACTS_H

#include "base/words.h"
#include "os/os.h"
#include "os/sysfile.h"

/* Each is in the file of its name. */
void describe_boot(os_fact *fact);
void describe_bsd(const char *scratch, os_fact *fact);
void describe_devices(const char *scratch, os_fact *fact);
void describe_limits(os_fact *fact);
void describe_settings(os_fact *fact);

/* Reports config.* and kconfig.N from a Linux or BSD configuration, which it cuts up. */
void describe_kernel_config(char *text, os_fact *fact);

/* Reports boot or mount options, less all that could identify anything. */
void describe_options(const char *key, const char *options, char separator,
                      os_fact *fact);

/* Unpacks into text and ends it with a 0. False if damaged or too long. */
bool gunzip(const uint8_t *packed, size_t size, char *text, size_t room);

/* facts.c: each text lasts, and is empty if the system does not have it. */

/* A file's first line; of a menu like "a [b] c", only the choice. */
const char *file_text(const char *directory, const char *name);
const char *variable_text(const char *name);
const char *variable_number(const char *name);

/* A short hash, to stand in place of the text. */
const char *hashed(const char *text);

/* The paths that match, sorted. */
struct words find_files(const char *pattern);

#endif
