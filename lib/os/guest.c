#include "os/guest.h"

#include <stdlib.h>

#include "os/sysfile.h"

bool os_disk_counts(struct os_disk_counts *counts)
{
	/* The fields that Linux's Documentation/block/stat.rst lists. */
	enum { READS, READ = 2, WRITES = 4, WRITTEN = 6, DISCARDS = 11, FLUSHES = 15 };
	const uint64_t sector = 512;
	uint64_t field[FLUSHES + 1];
	char line[400], *at = line;

	if (!sysfile_line("/sys/block/vda", "stat", line, sizeof line))
		return false;
	for (size_t i = 0; i < COUNT(field); i++)
		field[i] = strtoull(at, &at, 10);
	*counts = (struct os_disk_counts){field[READS] + field[WRITES] + field[DISCARDS],
	                                  (field[READ] + field[WRITTEN]) * sector,
	                                  field[FLUSHES]};
	return true;
}
