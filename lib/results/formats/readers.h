/*
 * Each format has a test for the line that begins it, and a reader. The test gets the
 * text from that line on. The reader gets the format's own lines in source.at, and stops
 * after the last that it knows. read/formats.c lists them.
 */
#ifndef RESULTS_FORMATS_READERS_H
#define RESULTS_FORMATS_READERS_H

#include "results/formats/source.h"

bool begins_native(const char *line);
void read_native(void);
bool is_native_record(const char *line);

bool begins_printed(const char *line); /* a summary or a comparison */
void read_printed(void);

bool begins_table(const char *line);
void read_table(void);

bool begins_go(const char *line);
void read_go(void);

bool begins_ministat(const char *line);
void read_ministat(void);
/* How many lines hold numbers; 0 if there is anything else but comments. */
size_t count_number_lines(const char *text);

bool begins_lmbench(const char *line);
void read_lmbench(void);
void read_lmbench_output(void); /* looks in any text for what its programs print */

bool begins_lmbench_tables(const char *line);
void read_lmbench_tables(void);

#endif
