#include "run/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "run/process.h"
#include "run/say.h"

void writer_open(struct writer *writer)
{
	*writer = (struct writer){.path = "standard output", .fd = STDOUT_FILENO};
	writer->lines = open_memstream(&writer->text, &writer->length);
	if (!writer->lines)
		give_up("keep the results");
}

bool writer_create(struct writer *writer, const char *path)
{
	writer->path = path;
	writer->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
	return writer->fd >= 0;
}

bool writer_save(struct writer *writer)
{
	if (!fflush(writer->lines) &&
	    write_fully(writer->fd, writer->text + writer->saved,
	                writer->length - writer->saved)) {
		writer->saved = writer->length;
		return true;
	}
	if (!writer->failed)
		say("cannot write %s: %s", writer->path, strerror(errno));
	writer->failed = true;
	/* Half a line could pass for a whole one. */
	fseeko(writer->lines, (off_t)writer->saved, SEEK_SET);
	fflush(writer->lines);
	if (writer->fd != STDOUT_FILENO)
		(void)!ftruncate(writer->fd, (off_t)writer->saved);
	return false;
}
