/*
 * Each format has a test for the line that begins it, and a reader. The test gets the
 * text from that line on. The reader gets the format's own lines, stops after the last
 * that it knows, and returns false after a refusal. read/formats.c lists them.
 */
#ifndef RESULTS_FORMATS_READERS_H
#define RESULTS_FORMATS_READERS_H

#include "results/formats/source.h"

bool begins_native(const char *line);
bool read_native(struct source *source);
bool is_native_record(const char *line);
bool read_cause_line(struct source *source, uint32_t run, const char *kind, char *line);

bool begins_comparison(const char *line);
bool read_comparison(struct source *source);

bool begins_summary(const char *line);
bool read_summary(struct source *source);

bool begins_table(const char *line);
bool read_table(struct source *source);
/* False, with an error, if a line near the start is a header that lacks columns. */
bool check_table_header(struct source *source);

bool begins_go(const char *line);
bool read_go(struct source *source);

bool begins_ministat(const char *line);
bool read_ministat(struct source *source);
/* How many lines hold numbers; 0 if there is anything else but comments. */
size_t count_number_lines(const char *text);

bool begins_lmbench(const char *line);
bool read_lmbench(struct source *source);
bool begins_lmbench_tables(const char *line);
bool read_lmbench_tables(struct source *source);
/* Looks for what lmbench's programs print, in any text. It may find nothing. */
bool read_lmbench_output(struct source *source);

#endif
