/* Appends to a results file. Lines are printed to `lines`, and then saved together. */
#ifndef RUN_WRITER_H
#define RUN_WRITER_H

#include <stdbool.h>
#include <stdio.h>

struct writer {
	const char *path;
	int fd;
	FILE *lines;
	char *text; /* after writer_save, the whole file */
	size_t length, saved;
};

/* The writer must not move. "-" is standard output. False with errno if the name is
 * taken. */
bool writer_create(struct writer *writer, const char *path);

/* Saves all new lines, or else drops them and returns false with errno. */
bool writer_save(struct writer *writer);

#endif
