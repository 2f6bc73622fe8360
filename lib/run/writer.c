#include "run/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "run/process.h"

bool writer_create(struct writer *writer, const char *path)
{
	*writer = (struct writer){.path = "standard output", .fd = STDOUT_FILENO};
	if (strcmp(path, "-") != 0) {
		writer->path = path;
		writer->fd =
		    open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
	}
	if (writer->fd >= 0)
		writer->lines = open_memstream(&writer->text, &writer->length);
	return writer->lines;
}

/* Half a line could pass for a whole one. */
static bool drop_unsaved(struct writer *writer)
{
	const int cause = errno;

	fseeko(writer->lines, (off_t)writer->saved, SEEK_SET);
	fflush(writer->lines);
	if (writer->fd == STDOUT_FILENO || !ftruncate(writer->fd, (off_t)writer->saved))
		errno = cause;
	return false;
}

bool writer_save(struct writer *writer)
{
	if (fflush(writer->lines) ||
	    !write_fully(writer->fd, writer->text + writer->saved,
	                 writer->length - writer->saved))
		return drop_unsaved(writer);
	writer->saved = writer->length;
	return true;
}
