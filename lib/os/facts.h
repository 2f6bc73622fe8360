/* Turning what a system says of itself into facts fit for public mail. */
#ifndef OS_FACTS_H
#define OS_FACTS_H

#include "base/base.h"
#include "os/os.h"

/* options.c */

/* Reports boot or mount options, less all that could identify anything. */
void describe_options(const char *key, const char *options, char separator,
                      os_fact *fact);

/* Reports a short hash in place of the text. */
void describe_hashed(const char *key, const char *text, os_fact *fact);

/* kernel_config.c */

/* Reports config.* and kconfig.N from a Linux or BSD configuration, which it cuts up. */
void describe_kernel_config(char *text, os_fact *fact);

#endif
