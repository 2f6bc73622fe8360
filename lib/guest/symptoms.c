#include "guest/symptoms.h"

#include <string.h>

#include "base/base.h"
#include "base/words.h"

const char *cause_in(const char *line)
{
	static const char no_ramdisk[] =
	    "it did not load the RAM disk: it needs CONFIG_BLK_DEV_INITRD";
	static const char *const known[][2] = {
	    {"Unable to mount root fs", no_ramdisk},
	    {"Cannot open root device", no_ramdisk},
	    {"Failed to execute /init",
	     "it cannot run our init: it needs CONFIG_BINFMT_ELF"},
	    {"No working init found", no_ramdisk},
	    {"Initramfs unpacking failed", "the RAM disk does not fit in its memory"},
	    {"futex facility returned", "libc needs CONFIG_FUTEX"},
	    {"kernel too old", "it is too old for the probes' libc"},
	};
	static const char *const quoted[] = {"Kernel panic",
	                                     "BUG: ",
	                                     "qemu-system-",
	                                     "qemu: ",
	                                     "error while loading shared",
	                                     "osgauge: "};

	for (size_t i = 0; i < COUNT(known); i++)
		if (strstr(line, known[i][0]))
			return known[i][1];
	for (size_t i = 0; i < COUNT(quoted); i++)
		if (strstr(line, quoted[i]) && !strstr(line, "warning:")) {
			char *cause = kept("%.200s", strstr(line, quoted[i]));

			flatten(cause);
			return cause;
		}
	return NULL;
}

bool is_backtrace(const char *line)
{
	return strstr(line, " ? ") || strstr(line, ": 0000") || strstr(line, ": ffff") ||
	       strstr(line, "Code: ") || strstr(line, "TASK>");
}
