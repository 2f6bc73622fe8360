/*
 * Usage: env SCRATCH
 * Prints the "env" lines that describe this machine and this build. They end up
 * in public mail, so nothing that names a host, a user or a path gets through.
 */
#include "base/build.h"
#include "base/public.h"
#include "os/describe/facts.h"

#include <inttypes.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

/*
 * FreeBSD's "releng/14.1-n267679-10e31f0946d8" and macOS's "root:xnu-8796/RELEASE_X86_64"
 * name a kernel's source, not a path. But another branch's name may be a person's.
 */
static const char *public_version_word(const char *word)
{
	const char *last = strrchr(word, '/');
	char hash[8] = "";

	if (!last)
		return public_text(word, TEXT_MESSAGE);
	if (matches_any(word, "/* *@* */*/*/* *:/*"))
		return HIDDEN;
	if (last == strchr(word, '/') &&
	    matches_any(word, "releng/[0-9]* stable/[0-9]* release/[0-9]* root:xnu-*"))
		return word;
	while (*last &&
	       (sscanf(last, "-n%*[0-9]-%7[0-9a-f]", hash) < 1 || strlen(hash) < 7))
		last++;
	return kept(HIDDEN "%s", last);
}

static void describe_kernel(void)
{
	struct utsname system;

	if (uname(&system) < 0)
		return;
	const struct words version = split_words(system.version, " \n");

	for (size_t i = 0; i < version.count; i++)
		version.at[i] = public_version_word(version.at[i]);
	fact("os", system.sysname);
	fact("release", system.release);
	fact("kernel", join_words(&version, " "));
	fact("machine", system.machine);
}

static void describe_hardware(void)
{
	static struct os_cpu cpus[OS_MAX_CPUS];
	struct os_cache caches[OS_MAX_CACHES];
	const long page_size = sysconf(_SC_PAGESIZE), pages = sysconf(_SC_PHYS_PAGES);
	const int count = os_cpus(cpus);
	struct os_cpu fastest = *cpus;
	struct words sizes = {0};
	int alike = 0;

	for (int i = 0; i < count; i++)
		if (cpus[i].capacity > fastest.capacity)
			fastest = cpus[i];
	for (int i = 0; i < count; i++)
		alike += cpus[i].capacity == fastest.capacity;
	fact("cpus", kept("%d", count));
	if (fastest.capacity && (alike < count || fastest.capacity < OS_FULL_CAPACITY))
		fact("core_kind", kept("capacity %d, on %d of %d CPUs", fastest.capacity,
		                       alike, count));
	for (int i = 0, levels = os_caches(fastest.id, caches); i < levels; i++)
		add_text(&sizes, "%s", size_text(caches[i].size).s);
	fact("caches", join_words(&sizes, " "));
	if (pages > 0)
		fact("memory",
		     kept("%" PRIu64, (uint64_t)pages * (uint64_t)page_size / MIB));
	fact("page_size", kept("%ld", page_size));
}

int main(int argc, char **argv)
{
	const char *scratch = argv[1];

	if (argc != 2) {
		fputs("usage: env SCRATCH\n", stderr);
		return 2;
	}
	fact("version", OSGAUGE_VERSION);
	fact("probes", build_probes);
	fact("compiler", public_text(build_compiler, TEXT_MESSAGE));
	fact("flags", public_text(build_flags, TEXT_OPTIONS));
	fact("backend", build_backend);
	describe_kernel();
	describe_hardware();
	if (strcmp(os_filesystem_type(scratch).s, "unknown") != 0)
		fact("filesystem", os_filesystem_type(scratch).s);
	describe_platform();
	describe_devices(scratch);
	describe_limits();
	describe_settings();
	describe_boot();
	describe_load(NULL);
	fputs(take_facts(), stdout);
	return !flush_stdout();
}
