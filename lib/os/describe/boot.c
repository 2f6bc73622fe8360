/* Which kernel this is: its configuration, its boot options, and which boot. */
#include "os/describe/facts.h"
#include "os/sysctl.h"

#include <sys/utsname.h>

/* False if the kernel does not hold its configuration. */
static bool describe_packed_config(void)
{
	enum { BYTES_A_LINE = 100 };
	FILE *packed = sysfile_open("/proc/config.gz");

	if (!packed)
		return false;
	const char *path = shell_quoted(kept("%s/proc/config.gz", sysfile_root));
	const char *command = kept("zcat 2>/dev/null <%s", path);

	if (!describe_kernel_config(whole_text(popen(command, "r"), pclose))) {
		for (int byte, count = 0; (byte = getc(packed)) != EOF; count++)
			printf("%s%02x", count % BYTES_A_LINE ? "" : "\n" PACKED_CONFIG,
			       byte);
		putchar('\n');
	}
	fclose(packed);
	return true;
}

void describe_boot(void)
{
	struct utsname system;
	uint64_t id[2];

	fact("boot", hashed(file_text("/proc/sys/kernel/random/boot_id")));
	if (sysctl_read("kern.boot_id", id, sizeof id) == sizeof id)
		fact("boot", hashed(kept("%jx %jx", (uintmax_t)id[0], (uintmax_t)id[1])));
	fact("boot", hashed(variable_text("kern.bootsessionuuid")));
	describe_options("cmdline", sysfile_line("/proc", "cmdline").s);
	describe_options("cmdline", variable_text("kern.bootargs"));
	if (describe_packed_config() ||
	    describe_kernel_config(variable_text("kern.conftxt")) || uname(&system) < 0)
		return;
	if (!describe_kernel_config(whole_file(kept("/boot/config-%s", system.release))))
		describe_kernel_config(
		    whole_file(kept("/lib/modules/%s/config", system.release)));
}
