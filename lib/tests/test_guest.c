/* Images' headers, the RAM disk's format, QEMU's command line and a kernel's words. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/job.h"
#include "guest/packing.h"
#include "guest/symptoms.h"
#include "run/process.h"
#include "tests/check.h"

static uint8_t data[4096];
static const struct bytes file = {data, sizeof data};

#define PUT(offset, bytes) memcpy(data + (offset), bytes, sizeof(bytes) - 1)
#define BEGIN(offset, bytes) (memset(data, 0, sizeof data), PUT(offset, bytes))

static bool is_refused(size_t size, const char *cause)
{
	const char *problem = read_image(part_of(file, 0, size)).problem;

	return problem && strstr(problem, cause);
}

static bool holds(size_t offset, size_t size, const char *unpacker)
{
	const struct image image = read_image(file);

	return !image.problem && image.contents.at == data + offset &&
	       image.contents.size == size &&
	       !strcmp(unpacker_for(image.contents) ? unpacker_for(image.contents) : "",
	               unpacker);
}

static void kernels_are_known_by_their_headers(void)
{
	BEGIN(0x202, "HdrS");
	CHECK(is_refused(sizeof data, "only x86-64")); /* 32 bits */
	PUT(0x236, "\x7f");
	PUT(0x1f1, "\3\0\0\x80"); /* 4 sectors and 128 paragraphs */
	PUT(0x20e, "\0\1");
	PUT(0x300, "6.1.0 (someone@somewhere)");
	CHECK(read_image(file).architecture == X86_64);
	CHECK_TEXT(read_image(file).release, "6.1.0");
	CHECK(is_refused(sizeof data - 16, "cut short"));
	BEGIN(0x38, "ARM\x64");
	PUT(1000, "Linux version 7.0-rc1 (someone)");
	CHECK(read_image(file).architecture == ARM64);
	CHECK_TEXT(read_image(file).release, "7.0-rc1");
	BEGIN(0x38, "RSC\x05");
	CHECK(is_refused(sizeof data, "only x86-64"));
	BEGIN(0, "MZ");
	CHECK(is_refused(sizeof data, "not a Linux") && is_refused(0, "not a Linux"));
}

static void a_zboot_image_gives_its_payload(void)
{
	BEGIN(0, "MZ\0\0zimg\0\1\0\0\x10\2");
	PUT(0x100, "\x1f\x8b");
	CHECK(holds(0x100, 0x210, "gzip"));
	PUT(0x100, "\x28\xb5\x2f\xfd");
	CHECK(holds(0x100, 0x210, "zstd"));
	CHECK(is_refused(0x30f, "cut short"));
	PUT(24, "lz4");
	PUT(0x100, "\2");
	CHECK(is_refused(sizeof data, "lz4") && is_refused(sizeof data, "+257 "));
}

static void a_unified_image_gives_its_kernel(void)
{
	enum { HEADER = 0x80, SECOND = HEADER + 24 + 16 + 40 };

	BEGIN(0, "MZ");
	data[0x3c] = HEADER;
	PUT(HEADER, "PE\0\0\0\0\2");
	data[HEADER + 20] = 16;
	PUT(SECOND, ".linux\0\0\x23\1\0\0\0\0\0\0\0\2\0\0\0\4");
	CHECK(holds(0x400, 0x123, ""));
	CHECK(is_refused(0x500, "cut short"));
}

static void programs_are_known_by_their_headers(void)
{
	enum { TABLE = 64, SECOND = TABLE + 56 };

	BEGIN(0, "\177ELF\2\1");
	data[18] = 62;
	CHECK(elf_architecture(file) == X86_64);
	data[18] = 183;
	CHECK(elf_architecture(file) == ARM64);
	data[32] = TABLE;
	data[56] = 2;
	CHECK(!elf_loader(file));
	data[SECOND] = 3;
	PUT(SECOND + 8, "\0\2");
	PUT(0x200, "/lib/ld.so");
	CHECK_TEXT(elf_loader(file), "/lib/ld.so");
	CHECK_TEXT(elf_loader(part_of(file, 0, 0x204)), "/lib");
	data[4] = 1; /* 32 bits */
	CHECK(elf_architecture(file) == OTHER_ARCHITECTURE);
}

static bool is_within(struct bytes part, struct bytes whole)
{
	return !part.size ||
	       (part.at >= whole.at && part.at + part.size <= whole.at + whole.size);
}

static void damaged_headers_lead_nowhere_outside(void)
{
	uint64_t seed = 1;

	for (int try = 0; try < 3000; try++) {
		const struct bytes cut = part_of(file, 0, random_below(&seed, 700));

		for (size_t i = 0; i < cut.size; i++)
			data[i] =
			    random_below(&seed, 4) ? 0 : (uint8_t)random_next(&seed);
		PUT(0, "MZ");
		if (try % 2) {
			PUT(4, "zimg");
			PUT(data[8], "\x1f\x8b");
		} else {
			PUT(data[0x3c], "PE");
		}
		CHECK(is_within(read_image(cut).contents, cut));
		CHECK(!module_needs(cut).count);
	}
}

enum { MODE = 1, FILE_SIZE = 6, NAME_SIZE = 11, HEADER = 110 };

static size_t field(const char *entry, int number)
{
	char digits[9] = "";

	memcpy(digits, entry + 6 + 8 * number, 8);
	return strtoul(digits, NULL, 16);
}

/* Checks one entry against the kernel's "initramfs buffer format"; returns the next. */
static const char *check_entry(const char *entry, const char *name, size_t mode,
                               const char *contents)
{
	const size_t data_at = (HEADER + strlen(name) + 1 + 3) / 4 * 4,
	             size = strlen(contents);

	CHECK(!memcmp(entry, "070701", 6));
	CHECK(field(entry, MODE) == mode);
	CHECK(field(entry, FILE_SIZE) == size);
	CHECK(field(entry, NAME_SIZE) == strlen(name) + 1);
	CHECK_TEXT(entry + HEADER, name);
	CHECK(!memcmp(entry + data_at, contents, size));
	return entry + data_at + (size + 3) / 4 * 4;
}

static void a_ramdisk_has_each_path_once_after_its_directories(void)
{
	static char bytes[4096];
	const struct bytes hello = {(const uint8_t *)"hello", 5};
	const char *at = bytes;
	FILE *disk = fmemopen(bytes, sizeof bytes, "w");

	ramdisk_begin(disk);
	ramdisk_add("/a/bc/d", hello);
	ramdisk_link("/a/b c,", "bc");
	ramdisk_add("/a/bc/d", hello);
	const uint64_t size = ramdisk_end();

	CHECK(!fclose(disk));
	at = check_entry(at, "a", 040755, "");
	at = check_entry(at, "a/bc", 040755, "");
	at = check_entry(at, "a/bc/d", 0100755, "hello");
	at = check_entry(at, "a/b c,", 0120777, "bc");
	CHECK(check_entry(at, "TRAILER!!!", 0, "") == bytes + size);
}

static void a_copy_brings_the_links_on_its_way(void)
{
	static char bytes[16384];
	const char *top = getenv("TMPDIR");
	char *made = kept("%s/osgauge-XXXXXX", top ? top : "/tmp");
	FILE *disk = fmemopen(bytes, sizeof bytes, "w");

	ramdisk_begin(disk);
	const char *here = ramdisk_copy(mkdtemp(made)), *at = bytes + ftell(disk);

	CHECK(here && !chdir(here) && !mkdir("real", 0700) && !symlink("real/.", "link"));
	FILE *out = fopen("real/file", "w");

	CHECK(out && fputs("hello", out) >= 0 && !fclose(out) &&
	      !chmod("real/file", 0640));
	CHECK_TEXT(ramdisk_copy("link/../link/file"), kept("%s/real/file", here));
	CHECK(!ramdisk_copy("link/gone"));
	ramdisk_end();
	CHECK(!fclose(disk));
	at = check_entry(at, kept("%s/link", here + 1), 0120777, "real/.");
	at = check_entry(at, kept("%s/real", here + 1), 040700, "");
	check_entry(at, kept("%s/real/file", here + 1), 0100640, "hello");
	CHECK(!unlink("link") && !unlink("real/file") && !rmdir("real") && !chdir("/") &&
	      !rmdir(made));
}

static const char *settings[KEY_COUNT] = {
    [KEY_BOOT] = "panic=5 $x 'y'", [KEY_GUEST_CPU] = ""};

/* The word after an option; "" if there is no such option. */
static const char *option(struct machine machine, const char *name)
{
	machine.settings = settings;
	machine.counting = !strcmp(settings[KEY_ACCEL], "count");
	machine.qemu = "qemu";
	machine.version = "10.0.2";
	machine.kernel = "a b,c";
	machine.plugin = machine.ramdisk.path = machine.profiles.path = "file";
	const struct words command = qemu_command(&machine);

	for (size_t i = 1; i + 1 < command.count; i++)
		if (!strcmp(command.at[i], name))
			return command.at[i + 1];
	return "";
}

static void the_cpu_is_modern_unless_chosen(void)
{
	struct machine machine = {.architecture = X86_64};

	settings[KEY_ACCEL] = "count";
	CHECK(matches_any(option(machine, "-cpu"), "qemu64?*+avx2*+fma*"));
	settings[KEY_GUEST_CPU] = "x86-64-v3,+svm";
	CHECK(matches_any(option(machine, "-cpu"), "qemu64?*+avx2*+svm"));
	settings[KEY_GUEST_CPU] = "max";
	CHECK_TEXT(option(machine, "-cpu"), "max");
	machine.architecture = ARM64;
	settings[KEY_GUEST_CPU] = "";
	CHECK_TEXT(option(machine, "-cpu"), "neoverse-n1");
	settings[KEY_ACCEL] = "hvf";
	CHECK_TEXT(option(machine, "-cpu"), "host");
}

static void every_guest_is_offline_and_the_users_options_come_last(void)
{
	static const char *const accels[] = {"count", "kvm", "hvf"};

	for (enum architecture kind = X86_64; kind <= ARM64; kind++)
		for (size_t i = 0; i < COUNT(accels); i++) {
			const struct machine machine = {
			    .architecture = kind, .mkfs = "mkfs", .disk.path = "a,b,"};

			settings[KEY_ACCEL] = accels[i];
			CHECK_TEXT(option(machine, "-nic"), "none");
			CHECK_TEXT(option(machine, "-kernel"), "a b,c");
			CHECK(strstr(option(machine, "-drive"), ",file=a,,b,,"));
			CHECK(matches_any(option(machine, "-append"),
			                  "*panic=-1*panic=5?$x?'y'"));
		}
}

static bool blames(const char *line, const char *cause)
{
	return cause_in(line) && strstr(cause_in(line), cause);
}

static void a_kernels_last_words_give_the_cause(void)
{
	CHECK(blames("Kernel panic - not syncing: VFS: Unable to mount root fs on "
	             "unknown-block(0,0)",
	             "CONFIG_BLK_DEV_INITRD"));
	CHECK(blames("[ 1.2] Failed to execute /init (error -8)", "CONFIG_BINFMT_ELF"));
	CHECK(blames("[ 1.2][ T1] BUG: kernel NULL pointer dereference", "NULL pointer"));
	CHECK(blames("[ 1.2] osgauge: it has no ttyS1", "ttyS1"));
	CHECK(!blames("[ 1.2] Kernel panic", "1.2"));
	CHECK(!cause_in("qemu-system-x86_64: warning: TCG doesn't support a feature"));
	CHECK(!cause_in("[ 0.9] DEBUG: a driver") && !complaint_in("<7>[ 0.9] DEBUG: x"));
	CHECK(complaint_in("<0>[ 9.0] watchdog: BUG: soft lockup"));
	CHECK(is_backtrace("[ 1.2] RAX: 0000000000000000 RBX: ffff888003a0c000"));
	CHECK(!is_backtrace("[ 1.2]  do_exit+0x15/0x40"));
}

static struct guest_job job;

static struct answer answer_to(const char *const lines[])
{
	const struct probes probes = {.directories = split_words("/", " "), .own = "/"};

	begin_job(&job,
	          &(struct task){COMMAND("/probe", "a\nb"), COMMAND("K=v w"), "", 5},
	          &(struct machine){.probes = &probes, .filesystem = "tmpfs"});
	for (; *lines; lines += 2)
		CHECK(take_job_line(&job, lines[0], lines[1]) == !lines[2]);
	struct answer answer = job_answer(&job);
	const struct words left = split_words(answer.output, "\n");

	answer.output = join_words(&left, ";");
	return answer;
}

static void a_complaint_goes_to_the_case_that_was_running(void)
{
	struct answer answer = answer_to(
	    COMMAND("out", "value 3 p/a 1 -", "log", "<4>[1.0] ---[ cut here ]---", "log",
	            "<4>[1.0] WARNING: first", "log", "<1>[1.0] BUG: second", "out",
	            "value 3 p/b 2 -", "out", "value 3 p/b/stat=x 3 -", "out",
	            "value 3 p/bc 4 -", "end", "0"));

	CHECK(matches_any(job.orders, "env?K=v?w\n*\narg?/probe\narg?a\037b"));
	CHECK_TEXT(answer.output,
	           "value 3 p/a 1 -;fail 3 p/b the kernel logged WARNING: first;"
	           "value 3 p/bc 4 -");
	answer =
	    answer_to(COMMAND("out", "value 1 p/a 1 -", "log", "BUG: late", "end", "0"));
	CHECK_TEXT(answer.output, "fail 1 p/a the kernel logged BUG: late");
	answer = answer_to(COMMAND("out", "value 1 p/a 1 -", "log",
	                           "Out of memory: Killed", "end", "-9"));
	CHECK_TEXT(answer.output, "value 1 p/a 1 -");
	CHECK(answer.status < 0 && strstr(answer.reason, "Out of memory"));
	answer = answer_to(COMMAND("err", "needs x", "end", "77"));
	CHECK(answer.status == 77 && !strcmp(answer.reason, "needs x"));
}

int main(void)
{
	RUN(kernels_are_known_by_their_headers);
	RUN(a_zboot_image_gives_its_payload);
	RUN(a_unified_image_gives_its_kernel);
	RUN(programs_are_known_by_their_headers);
	RUN(damaged_headers_lead_nowhere_outside);
	RUN(a_ramdisk_has_each_path_once_after_its_directories);
	RUN(a_copy_brings_the_links_on_its_way);
	RUN(the_cpu_is_modern_unless_chosen);
	RUN(every_guest_is_offline_and_the_users_options_come_last);
	RUN(a_kernels_last_words_give_the_cause);
	RUN(a_complaint_goes_to_the_case_that_was_running);
	return TESTS_STATUS;
}
