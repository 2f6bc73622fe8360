/*
 * The facts that describe a machine, fit for public mail; osgauge-results(5) has the
 * keys. Every source that any system has is asked. One that is missing gives empty text.
 */
#ifndef OS_DESCRIBE_FACTS_H
#define OS_DESCRIBE_FACTS_H

#include "base/words.h"
#include "os/os.h"
#include "os/sysfile.h"

/* Where there is no zcat, as in a guest, such lines give /proc/config.gz in hex. */
#define PACKED_CONFIG "packed_config "

/* Makes an "env" line. For each key, the first text that is not blank counts. */
void fact(const char *key, const char *text);

/* The lines that were made since the last call. */
const char *take_facts(void);

/* Each is in the file of its name. */
void describe_boot(void);
void describe_devices(const char *scratch);
void describe_limits(void);
void describe_platform(void);
void describe_settings(void);

/* At the start of a run; or with the CPU times of then, at its end. */
void describe_load(const struct os_cpu_times *start);

/* From the text of a Linux or BSD configuration. False if it is none. */
bool describe_kernel_config(const char *text);

/* Boot or mount options, parted by blanks, less all that could identify anything. */
void describe_options(const char *key, const char *options);

/* The paths that match, sorted. */
struct words find_files(const char *pattern);

/* The first lines of those files, each value once; of a menu "a [b] c", the choice. */
const char *file_text(const char *pattern);

/* The stream may be NULL. It is closed by `finish`, which must not fail. */
const char *whole_text(FILE *stream, int (*finish)(FILE *stream));
const char *whole_file(const char *path);
const char *cpuinfo(const char *field);

/* By sysctl, on a BSD or macOS. */
const char *variable_text(const char *name);
const char *variable_number(const char *name);

/* A short hash, to stand in place of the text. */
const char *hashed(const char *text);

#endif
