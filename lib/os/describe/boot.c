/* Which kernel this is: its configuration, its boot options, and which boot. */
#include "os/describe/facts.h"

#include <sys/utsname.h>

enum { MAX_CONFIG = 2 << 20 };

/* The file's size; 0 if it is missing or too long. */
static size_t read_whole(const char *path, char *buffer)
{
	FILE *file = sysfile_open(path);

	if (!file)
		return 0;
	const size_t size = fread(buffer, 1, MAX_CONFIG - 1, file);
	const bool whole = feof(file);

	fclose(file);
	buffer[size] = '\0';
	return whole ? size : 0;
}

static bool read_config(char text[MAX_CONFIG])
{
	static char packed[MAX_CONFIG];
	const size_t size = read_whole("/proc/config.gz", packed);
	struct utsname system;

	if (gunzip((const uint8_t *)packed, size, text, MAX_CONFIG))
		return true;
	return uname(&system) >= 0 &&
	       (read_whole(kept("/boot/config-%s", system.release), text) ||
	        read_whole(kept("/lib/modules/%s/config", system.release), text));
}

void describe_boot(os_fact *fact)
{
	static char config[MAX_CONFIG];

	fact("boot", hashed(file_text("/proc/sys/kernel/random", "boot_id")));
	describe_options("cmdline", sysfile_line("/proc", "cmdline").s, ' ', fact);
	if (read_config(config))
		describe_kernel_config(config, fact);
}
