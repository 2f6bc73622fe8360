/* Bonnie's job: six ways through one large file. */
#include "work/crew.h"

enum { BY_CHAR = 2 * SYNCS, SEEKERS = 3, SEEKS = 4000 };

static uint64_t size, block;
static struct pattern pattern;
static struct data_file file;

static void set_up(void)
{
	if (size < block)
		bad_usage("the file is smaller than a block");
	size -= size % block;
	file = *make_data_files(1, size, probe_variant() & READS ? COLD : EMPTY);
	pattern = pattern_new(block);
}

static void put_chars(FILE *stream)
{
	for (uint64_t at = 0; at < size; at += block, probe_alive()) {
		const char *data = pattern_at(&pattern, 0, at, block);

		for (size_t i = 0; i < block; i++)
			if (putc(data[i], stream) == EOF)
				fail_errno("putc");
	}
	if (fclose(stream))
		fail_errno("fclose");
}

static void get_chars(FILE *stream)
{
	for (uint64_t at = 0; at < size; at += block, probe_alive())
		for (size_t i = 0; i < block; i++)
			pattern.incoming[i] = (char)getc(stream);
	PROVE(!ferror(stream) && !feof(stream) && !fclose(stream),
	      "getc: the file could not be read to its end");
}

static void time_phase(void)
{
	const int how = probe_variant();

	usage_start(TIMED_WORK);
	if (!(how & BY_CHAR))
		for (uint64_t at = 0; at < size; at += block, probe_alive())
			transfer_block(&pattern, how, file, at);
	else if (how & WRITES)
		put_chars(MUST(fdopen(dup(file.fd), "w")));
	else
		get_chars(MUST(fdopen(dup(file.fd), "r")));
	if (how & WRITES)
		xsync(file.fd);
	report_rate(usage_stop(), size, BANDWIDTH);
	if (how & READS) {
		need_disk_reads(size);
		PROVE(pattern_matches(&pattern, 0, size - block, pattern.incoming, block),
		      "the last block read is not the one written");
	}
}

/* No block is visited twice, so none is cached. */
static void seek(struct worker *seeker)
{
	transfer_block(&seeker->pattern, seeker->turn % 10 == 9 ? READS | WRITES : READS,
	               file, shuffled(seeker->turn, size / block) * block);
}

static void sync_file(void)
{
	xsync(file.fd);
}

static void time_seeks(void)
{
	os_expect_random(file.fd);
	crew_run((struct crew){SEEKERS, seek, true, min_u64(SEEKS, size / block / 4 + 1),
	                       .ms = probe_profile() == FULL ? 0 : 2000, .block = block,
	                       .close = sync_file});
	need_disk_reads(crew_result.done * block);
	report_rate(crew_result.used, crew_result.done, RATE);
}

static const struct probe_param params[] = {
    {"size", "the file; above RAM, reclaim counts too", PARAM_SIZE, &size, "64m", 's',
     .min = 64 * KIB, .disk = 1},
    {"block", "bytes in a read or write", PARAM_SIZE, &block, "8k", .min = 1,
     .max = 64 * MIB, .phrase = "by %s"},
};

#define TIMED(how, what)                                                                 \
	set_up, .measure = (how), .check = check_data_files, .variant = (what),          \
	        .headline = "size=64m", .full = "size=100m,1g", .full_ms = 2500,         \
	        .cost_ms = 300

static const struct probe_case cases[] = {
    {"putc", "putc + fsync", "Writing a new file with putc.",
     TIMED(time_phase, WRITES | BY_CHAR)},
    {"write", "block write + fsync", "Writing it in blocks.", TIMED(time_phase, WRITES)},
    {"rewrite", "rewrite + fsync",
     "Reading each block and writing it back; a byte counts once.",
     TIMED(time_phase, READS | WRITES)},
    {"getc", "cold getc", "Reading it with getc.", TIMED(time_phase, READS | BY_CHAR)},
    {"read", "cold block read", "Reading it in blocks.", TIMED(time_phase, READS)},
    {"seek", "cold seeks",
     "Three processes read up to 4000 different blocks at random, without read-ahead, "
     "and write every tenth back. Outside the full profile they stop at 2 s.",
     TIMED(time_seeks, READS)},
};

PROBE("io_phases",
      "Bonnie's job. Reads start from an evicted file, and writes end with fsync. A "
      "drive's or a hypervisor's own cache is out of our reach.",
      DISK_IO, BANDWIDTH, FILES | DISK | UNPINNED, CASES(cases), PARAMS(params),
      .operand = DIR_OPERAND)
