/* The cost of creating and deleting small files. */
#include "work/files.h"

static uint64_t size, count;

static void set_up(void)
{
	probe_need_disk(count * (size + 4 * KIB));
	MUST(chdir(probe_scratch()));
	probe_per_op((double)count);
}

OPERATION(create_and_delete)
{
	for (uint64_t i = 0; i < count; i++, probe_alive()) {
		const int fd = xopen(size_text(i).s, O_WRONLY | O_CREAT | O_EXCL);

		transfer_file(WRITES, (struct data_file){fd, i, size}, 64 * KIB);
		xclose(fd);
	}
	probe_pause();
	check_path(size_text(count - 1).s, count - 1, size);

	const uint64_t start = now_ns();

	for (uint64_t i = 0; i < count; i++, probe_alive())
		MUST(unlink(size_text(i).s));
	probe_count(now_ns() - start);
	probe_resume();
}

static void report_deleting(struct tally *tally)
{
	const double each = (double)tally->counted / (double)(tally->ops * count);
	const bool seen = tally->counted >= FEWEST_CLOCK_STEPS * clock_step_ns();

	probe_report((struct figure){"delete", "delete", each, .role = BESIDE,
	                             .missing = seen ? NULL : "the clock is too coarse"});
}

static const struct probe_param params[] = {
    {"size", "bytes in each file", PARAM_SIZE, &size, .flag = 's'},
    {"files", "files in the directory", PARAM_COUNT, &count, "200", 'n', .min = 1,
     .max = 10000000, .phrase = "%s files"},
};

static const struct probe_case cases[] = {
    {"create", "create a file",
     "open, write and close of a new file, and as a further figure its unlink. "
     "Nothing is synced, so this is the file system's work and not the disk's.",
     set_up, create_and_delete, report_deleting, .headline = "size=0k",
     .detail = "size=1k,4k,10k", .axes = "size", .cost_ms = 60,
     .guards = "more journal work for each file"},
};

PROBE("lat_fs", "Creating and deleting files, in a new directory under DIR.", DISK_IO,
      LATENCY, FILES | DISK, CASES(cases), PARAMS(params), .operand = DIR_OPERAND)
