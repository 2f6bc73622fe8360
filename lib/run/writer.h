/* Appends to a results file. Lines are printed to `lines`, and then saved together. */
#ifndef RUN_WRITER_H
#define RUN_WRITER_H

#include <stdbool.h>
#include <stdio.h>

struct writer {
	FILE *lines;
	char *text; /* after writer_save, the whole file */
	size_t length, saved;
	const char *path;
	int fd;
	bool failed;
};

/* It writes to standard output unless it gets a file, and must not move. */
void writer_open(struct writer *writer);

/* False with errno, as when the name is taken. */
bool writer_create(struct writer *writer, const char *path);

/* Saves all new lines, or else drops them, says so once and returns false. */
bool writer_save(struct writer *writer);

#endif
