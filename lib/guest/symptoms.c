#include "guest/symptoms.h"

#include <string.h>

#include "base/words.h"

/* Without the level, the time and the caller: "<4>[  1.5][  T1] ". */
static const char *message_of(const char *line)
{
	while ((*line == '<' || *line == '[') && strpbrk(line, ">]"))
		line = strpbrk(line, ">]") + 1;
	return line + strspn(line, " ");
}

const char *complaint_in(const char *line)
{
	const char *message = message_of(line);

	return matches_any(message,
	                   "WARNING:* BUG:* watchdog:?BUG:* kernel?BUG?* UBSAN:* "
	                   "INFO:?task* rcu:?INFO:* Out?of?memory:*")
	           ? kept("%.200s", message)
	           : NULL;
}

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
	    {"terminating on signal", "qemu was told to end by a signal"},
	    {"CPU does not support", "libc needs a newer GUEST_CPU"},
	};
	const char *message = message_of(line);

	for (size_t i = 0; i < COUNT(known); i++)
		if (strstr(message, known[i][0]))
			return known[i][1];
	if (starts_with(message, "osgauge: "))
		return kept("%.200s", message + strlen("osgauge: "));
	return matches_any(message, "Kernel?panic* BUG:* kernel?BUG?* qemu*:?* "
	                            "*error?while?loading?shared*") &&
	               !strstr(message, "warning:")
	           ? kept("%.200s", message)
	           : NULL;
}

bool is_backtrace(const char *line)
{
	return strstr(line, " ? ") || strstr(line, ": 0000") || strstr(line, ": ffff") ||
	       strstr(line, "Code: ") || strstr(line, "TASK>");
}

bool is_unknown_option(const char *option, const char *boot)
{
	/* Linux acts on these before it parses its options, and then disowns them. */
	static const char read_early[] =
	    "nokaslr no5lvl pti nopti spectre_v2 nospectre_v2 spectre_v2_user "
	    "spec_store_bypass_disable nospec_store_bypass_disable tsx clearcpuid "
	    "setcpuid "
	    "noxsave* mem_encrypt dis_ucode_ldr split_lock_detect fred nousershstk vga "
	    "edd "
	    "BOOT_IMAGE";
	const char *name = up_to(option, "=");
	const struct words given = split_words(boot, " \"");

	for (size_t i = 0; i < given.count && strcmp(given.at[i], "--") != 0; i++)
		if (!strcmp(given.at[i], name) ||
		    starts_with(given.at[i], kept("%s=", name)))
			return !matches_any(name, read_early);
	return false;
}
