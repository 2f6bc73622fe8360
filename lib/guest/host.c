#include "guest/host.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/words.h"
#include "run/process.h"
#include "run/say.h"

static struct words named_files;

const char *find_program(const char *name)
{
	const char *path = getenv("PATH");
	const struct words directories =
	    split_words(kept("%s:/usr/sbin:/sbin", path ? path : ""), ":");
	struct stat status;

	for (size_t i = 0; i < directories.count; i++) {
		path = strchr(name, '/') ? name : kept("%s/%s", directories.at[i], name);
		if (!stat(path, &status) && S_ISREG(status.st_mode) &&
		    !access(path, X_OK))
			return path;
	}
	return NULL;
}

void remove_temporaries(void)
{
	for (size_t i = 0; i < named_files.count; i++)
		unlink(named_files.at[i]);
	named_files.count = 0;
}

/* On macOS and the BSDs, to open /dev/fd/N is to share the offset of descriptor N. */
static bool opens_anew(struct temporary file)
{
	const int again = open(file.path, O_RDONLY);

	if (again < 0)
		return false;
	const bool apart = lseek(again, 1, SEEK_SET) == 1 && !lseek(file.fd, 0, SEEK_CUR);

	close(again);
	lseek(file.fd, 0, SEEK_SET);
	return apart;
}

struct temporary make_temporary(const char *directory)
{
	char *name = kept("%s/osgauge-XXXXXX", directory);
	const int fd = mkstemp(name);
	const struct temporary unnamed = {fd, kept("/dev/fd/%d", fd)};

	if (fd < 0)
		give_up("create a guest's file in SCRATCH");
	if (opens_anew(unnamed) && !unlink(name))
		return unnamed;
	if (!named_files.count && atexit(remove_temporaries))
		give_up("arrange to remove a guest's files");
	catch_signals();
	add_word(&named_files, name);
	return (struct temporary){fd, name};
}

static struct temporary copy_of(struct bytes contents, const char *directory)
{
	const struct temporary copy = make_temporary(directory);

	while (contents.size) {
		const ssize_t written = write(copy.fd, contents.at, contents.size);

		if (written < 0)
			give_up("write a guest's file in SCRATCH");
		contents = part_of(contents, (uint64_t)written, contents.size);
	}
	lseek(copy.fd, 0, SEEK_SET);
	return copy;
}

struct temporary unpack(struct bytes contents, const char *unpacker,
                        const char *directory, const char *what)
{
	const struct temporary packed = copy_of(contents, directory);

	if (!unpacker)
		return packed;
	if (!find_program(unpacker))
		reject("%s is compressed: install %s, which unpacks it", what, unpacker);
	const struct temporary plain = make_temporary(directory);
	/* With -f, they pass on the length that Linux puts after the data. */
	int status;
	const char *complaint =
	    output_of(COMMAND("/bin/sh", "-c", "exec \"$0\" -dcf <\"$1\" >\"$2\"",
	                      find_program(unpacker), packed.path, plain.path),
	              true, &status);

	close(packed.fd);
	complaint = trimmed(complaint, strlen(complaint));
	if (status)
		reject("%s cannot be unpacked by %s: %.*s", what, unpacker,
		       (int)strcspn(complaint, "\n"), complaint);
	return plain;
}
