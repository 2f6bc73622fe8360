/*
 * Usage: env SCRATCH | --mark | --since MARK
 * Prints the "env" lines that describe this machine and this build. They end up
 * in public mail, so nothing that names a host, a user or a path gets through.
 * --since prints the lines for the end of a run that began with --mark.
 */
#include "base/base.h"
#include "base/build.h"
#include "base/public.h"
#include "base/words.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MAX_TEXT = 4096 };

static void fact(const char *key, const char *value)
{
	char text[MAX_TEXT], *rest;

	snprintf(text, sizeof text, "%s", value);
	flatten(text);
	const char *word = strtok_r(text, " ", &rest);
	if (!word)
		return;
	printf("env %s", key);
	for (; word; word = strtok_r(NULL, " ", &rest))
		printf(" %s", word);
	putchar('\n');
}

static void number_fact(const char *key, uint64_t number)
{
	printf("env %s %" PRIu64 "\n", key, number);
}

/*
 * FreeBSD's "releng/14.1-n267679-10e31f0946d8" and macOS's "root:xnu-8796/RELEASE_X86_64"
 * name a kernel's source, not a path. Returns the part that is public, or NULL.
 */
static const char *source_revision(const char *word)
{
	if (matches_any(word, "/* *@* */*/*/* *:/*"))
		return NULL;
	if (!matches_any(word, "*/*/*") &&
	    matches_any(word, "releng/[0-9]* stable/[0-9]* release/[0-9]* root:xnu-*/*"))
		return word;
	/* Another branch's name may be a person's. */
	for (const char *at = strrchr(word, '/'); at && (at = strstr(at + 1, "-n"));) {
		const char *hash = at + 2 + strspn(at + 2, "0123456789");

		if (*hash == '-' && strspn(hash + 1, "0123456789abcdef") >= 7)
			return at;
	}
	return NULL;
}

static void describe_kernel_version(const char *version)
{
	const struct words words = split_words(version, " \n");
	char text[MAX_TEXT] = "";

	for (size_t i = 0; i < words.count; i++) {
		const char *word = words.at[i];
		const bool is_path = strchr(word, '/');
		const char *revision = source_revision(word);

		if (revision)
			append(text, sizeof text, "%s%s ", revision == word ? "" : HIDDEN,
			       revision);
		else
			append(text, sizeof text, "%s ",
			       is_path ? HIDDEN : public_text(word, TEXT_MESSAGE));
	}
	fact("kernel", text);
}

static void describe_kernel(void)
{
	struct utsname system;

	if (uname(&system) < 0)
		return;
	fact("os", system.sysname);
	fact("release", system.release);
	describe_kernel_version(system.version);
	fact("machine", system.machine);
}

static void describe_cpus(void)
{
	static struct os_cpu cpus[OS_MAX_CPUS];
	struct os_cache caches[OS_MAX_CACHES];
	char sizes[128] = "", kind[64] = "";

	const int count = os_cpus(cpus);
	const struct os_cpu *fastest = cpus;
	int alike = 0;

	for (int i = 0; i < count; i++)
		if (cpus[i].capacity > fastest->capacity)
			fastest = &cpus[i];
	for (int i = 0; i < count; i++)
		alike += cpus[i].capacity == fastest->capacity;
	number_fact("cpus", (uint64_t)count);
	append(kind, sizeof kind, "capacity %d, on %d of %d CPUs", fastest->capacity,
	       alike, count);
	if (fastest->capacity && (alike < count || fastest->capacity < OS_FULL_CAPACITY))
		fact("core_kind", kind);

	const int levels = os_caches(fastest->id, caches);

	for (int level = 0; level < levels; level++)
		append(sizes, sizeof sizes, "%s ", size_text(caches[level].size).s);
	fact("caches", sizes);
}

static void describe_memory(void)
{
	const long page_size = sysconf(_SC_PAGESIZE), pages = sysconf(_SC_PHYS_PAGES);

	if (pages > 0)
		number_fact("memory", (uint64_t)pages * (uint64_t)page_size / MIB);
	number_fact("page_size", (uint64_t)page_size);
}

static void describe_load(const char *load_key, const char *running_key)
{
	const double load = os_load_average();
	const int running = os_running_tasks();

	if (load >= 0)
		printf("env %s %.2f\n", load_key, load);
	if (running >= 0)
		number_fact(running_key, (uint64_t)running);
}

struct ticks {
	uint64_t worked, stolen;
};

/* Zeros where the system does not say. */
static struct ticks ticks_now(void)
{
	struct os_cpu_times times = {0};

	os_cpu_times(&times);
	return (struct ticks){times.user + times.system + times.interrupt, times.stolen};
}

/* As a share of the time that the CPUs had work. */
static void describe_stolen(const char *key, struct ticks start)
{
	const double fewest_ticks = 100; /* or one tick would look like a lot */
	const struct ticks now = ticks_now();
	const double stolen = (double)now.stolen - (double)start.stolen;
	const double worked = (double)now.worked - (double)start.worked;

	if (stolen >= 0 && worked >= fewest_ticks)
		printf("env %s %.1f\n", key, 100 * stolen / (stolen + worked));
}

static void describe_start(const char *scratch)
{
	char filesystem[64];

	fact("version", OSGAUGE_VERSION);
	fact("probes", build_probes);
	fact("compiler", public_text(build_compiler, TEXT_MESSAGE));
	fact("flags", public_text(build_flags, TEXT_OPTIONS));
	fact("backend", build_backend);
	describe_kernel();
	describe_cpus();
	describe_memory();
	os_filesystem_type(scratch, filesystem, sizeof filesystem);
	if (strcmp(filesystem, "unknown") != 0)
		fact("filesystem", filesystem);
	os_describe(scratch, fact);
	describe_load("load", "running");
	describe_stolen("stolen_since_boot", (struct ticks){0, 0});
}

static void describe_end(const char *mark)
{
	struct ticks start;
	char *rest;

	describe_load("load_end", "running_end");
	start.worked = strtoull(mark, &rest, 10);
	start.stolen = strtoull(rest, NULL, 10);
	if (start.worked)
		describe_stolen("stolen", start);
}

int main(int argc, char **argv)
{
	if (argc == 2 && !strcmp(argv[1], "--mark")) {
		const struct ticks now = ticks_now();

		printf("%" PRIu64 " %" PRIu64 "\n", now.worked, now.stolen);
	} else if (argc == 3 && !strcmp(argv[1], "--since")) {
		describe_end(argv[2]);
	} else if (argc == 2) {
		describe_start(argv[1]);
	} else {
		fputs("usage: env SCRATCH | --mark | --since MARK\n", stderr);
		return 2;
	}
	return !flush_stdout();
}
