#include "run/lines.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "run/process.h"
#include "run/say.h"

int open_lines(struct lines *lines)
{
	int ends[2];

	open_pipe(ends);
	if (fcntl(ends[0], F_SETFL, O_NONBLOCK))
		give_up("set up a pipe");
	lines->fd = ends[0];
	lines->start = lines->end = 0;
	*lines->last = '\0';
	return ends[1];
}

void close_lines(struct lines *lines)
{
	if (lines->fd >= 0)
		close(lines->fd);
	lines->fd = -1;
}

char *next_line(struct lines *lines)
{
	char *line = lines->text + lines->start;
	char *end = memchr(line, '\n', lines->end - lines->start);

	if (!end)
		return NULL;
	*end = '\0';
	lines->start += (size_t)(end + 1 - line);
	return line;
}

static void note_last(struct lines *lines)
{
	size_t end = lines->end, start;

	while (end && lines->text[end - 1] == '\n')
		end--;
	for (start = end; start && lines->text[start - 1] != '\n';)
		start--;
	if (end)
		snprintf(lines->last, sizeof lines->last, "%.*s", (int)(end - start),
		         lines->text + start);
	flatten(lines->last);
}

bool read_lines(struct lines *lines)
{
	const size_t room = sizeof lines->text - 1;

	while (next_line(lines))
		continue;
	lines->end -= lines->start;
	memmove(lines->text, lines->text + lines->start, lines->end);
	lines->start = 0;
	const ssize_t got =
	    lines->fd < 0 ? 0
	                  : read(lines->fd, lines->text + lines->end, room - lines->end);

	if (!got)
		close_lines(lines);
	if (got <= 0)
		return false;
	lines->end += (size_t)got;
	if (lines->end == room && !memchr(lines->text, '\n', room))
		lines->text[lines->end++] = '\n';
	note_last(lines);
	return true;
}
