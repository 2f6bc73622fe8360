/* A program's lines, from a pipe that is read without waiting. */
#ifndef RUN_LINES_H
#define RUN_LINES_H

#include "base/base.h"

struct lines {
	int fd; /* -1 once it has ended */
	size_t start, end;
	char text[32 * KIB]; /* a longer line is cut in two */
	char last[300];      /* the last that was not empty, even if it is unfinished */
};

int open_lines(struct lines *lines);  /* returns the end to write to */
bool read_lines(struct lines *lines); /* drops older ones; false if nothing came */
void close_lines(struct lines *lines);

/* NULL unless it is whole: one that was cut short could hold a number that was. */
char *next_line(struct lines *lines);

#endif
