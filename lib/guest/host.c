/* The host's programs, and the files that we make for QEMU and them to open. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "guest/machine.h"
#include "run/process.h"
#include "run/say.h"

static struct words named_files;

const char *find_program(const char *name)
{
	return find_executable(name, "/usr/sbin:/sbin");
}

static void remove_temporaries(void)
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

struct temporary make_temporary(const struct machine *machine)
{
	char *name = kept("%s/osgauge-XXXXXX", machine->settings[KEY_SCRATCH]);
	const int fd = mkstemp(name);
	const struct temporary unnamed = {fd, kept("/dev/fd/%d", fd)};

	if (fd < 0)
		give_up("create a guest's file in SCRATCH");
	if (opens_anew(unnamed) && !unlink(name))
		return unnamed;
	if (!named_files.count && atexit(remove_temporaries))
		give_up("arrange to remove a guest's files");
	final_clean_up = remove_temporaries;
	catch_signals();
	add_word(&named_files, name);
	return (struct temporary){fd, name};
}

struct temporary unpack(const struct machine *machine, struct bytes contents,
                        const char *what)
{
	const char *unpacker = unpacker_for(contents) ? unpacker_for(contents) : "cat";
	const struct temporary plain = make_temporary(machine);
	int status;

	if (!find_program(unpacker))
		reject("%s is packed: install %s, which unpacks it", what, unpacker);
	/* With -f, they pass on the length that Linux puts after the data. */
	const char *complaint =
	    feed(COMMAND(find_program(unpacker), unpacker_for(contents) ? "-dcf" : NULL),
	         (const char *)contents.at, contents.size, plain.fd, CAPTURED, &status);

	if (status)
		reject("%s cannot be unpacked by %s: %s", what, unpacker,
		       up_to(complaint + strspn(complaint, "\n"), "\n"));
	return plain;
}

void make_disk(struct machine *machine)
{
	const char *type = machine->settings[KEY_GUEST_FS];

	machine->filesystem = *type ? type : "tmpfs";
	if (!strcmp(machine->filesystem, "tmpfs"))
		return;
	if (type[strspn(type, LETTERS_AND_DIGITS)])
		reject("GUEST_FS=%s: expected a file system, such as ext4", type);
	machine->mkfs = find_program(kept("mkfs.%s", type));
	if (!machine->mkfs)
		reject("GUEST_FS=%s needs mkfs.%s: install it, or put it in PATH", type,
		       type);
	machine->disk = make_temporary(machine);
}

const char *format_disk(const struct machine *machine)
{
	const struct temporary disk = machine->disk;
	int status;

	/* Emptied first, so that mkfs finds nothing to ask about. */
	if (ftruncate(disk.fd, 0) || ftruncate(disk.fd, (off_t)machine->disk_size))
		return kept("cannot make the scratch disk in SCRATCH: %s",
		            strerror(errno));
	const struct words lines = split_words(
	    output_of(COMMAND(machine->mkfs, disk.path), true, &status), "\n");

	if (is_host_full(machine))
		return "cannot make the scratch disk: SCRATCH is full";
	return status
	           ? kept("mkfs.%s failed: %s", machine->filesystem,
	                  lines.count ? lines.at[lines.count - 1] : "it did not say why")
	           : NULL;
}

bool is_host_full(const struct machine *machine)
{
	struct statvfs space;

	return machine->mkfs && !fstatvfs(machine->disk.fd, &space) && space.f_blocks &&
	       (uint64_t)space.f_bavail * space.f_frsize < MIB;
}
