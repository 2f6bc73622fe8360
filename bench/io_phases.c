/* Bonnie's job: six ways through one large file. */
#include "work/cold.h"
#include "work/crew.h"

enum { WRITES = 1, READS = 2, BY_CHAR = 4, SEEKERS = 3, SEEKS = 4000 };

static uint64_t size, block, *blocks_sought;
static struct pattern pattern;
static int fd;

static void put_chars(void)
{
	FILE *stream = MUST(fdopen(dup(fd), "w"));

	for (uint64_t at = 0; at < size; at += block, probe_alive()) {
		const char *data = pattern_at(&pattern, 0, at, block);

		for (size_t i = 0; i < block; i++)
			if (putc(data[i], stream) == EOF)
				fail_errno("putc");
	}
	if (fclose(stream))
		fail_errno("fclose");
}

static void get_chars(void)
{
	FILE *stream = MUST(fdopen(dup(fd), "r"));

	for (uint64_t at = 0; at < size; at += block, probe_alive())
		for (size_t i = 0; i < block; i++)
			pattern.incoming[i] = (char)getc(stream);
	PROVE(!ferror(stream) && !feof(stream) && !fclose(stream),
	      "getc: the file could not be read to its end");
}

static void write_blocks(void)
{
	pattern_write_file(&pattern, fd, 0, size);
}

static void read_blocks(void)
{
	pattern_read_file(&pattern, fd, size);
}

static void visit(struct pattern *own, uint64_t at, bool write_back)
{
	xread_at(fd, own->incoming, block, at);
	if (write_back)
		xwrite_at(fd, pattern_at(own, 0, at, block), block, at);
}

static void rewrite(void)
{
	for (uint64_t at = 0; at < size; at += block, probe_alive())
		visit(&pattern, at, true);
}

static void set_up(void)
{
	if (size < block)
		bad_usage("the file is smaller than a block");
	size -= size % block;
	need_real_disk();
	probe_need_disk(size);
	pattern = pattern_new(block);
	fd = pattern_file(0, probe_variant() & READS ? size : 0);
	if (probe_variant() & READS)
		make_cold(fd, size);
}

static void time_phase(void)
{
	static void (*const phases[])(void) = {[WRITES] = write_blocks,
	                                       [WRITES | BY_CHAR] = put_chars,
	                                       [READS] = read_blocks,
	                                       [READS | BY_CHAR] = get_chars,
	                                       [READS | WRITES] = rewrite};
	const struct usage before = usage_begin();

	phases[probe_variant()]();
	if (probe_variant() & WRITES)
		xsync(fd);

	const struct usage used = usage_end(before);

	if (probe_variant() & READS) {
		need_disk_reads(used.blocks_read, size);
		PROVE(pattern_matches(&pattern, 0, size - block, pattern.incoming, block),
		      "the last block read is not the one written");
	}
	pattern_check_file(fd, 0, size);
	report_transfer(used, size);
}

static void equip(struct worker *seeker)
{
	seeker->pattern = pattern_new(block);
}

/* No block is visited twice, so none is cached. */
static void seek(struct worker *seeker)
{
	visit(&seeker->pattern, shuffled(seeker->turn, size / block) * block,
	      seeker->turn % 10 == 9);
}

/* Not every system adds a child's reads to its parent's. */
static void count_reads(struct worker *seeker)
{
	blocks_sought[seeker->index] = usage_now().blocks_read;
}

static void sync_file(void)
{
	xsync(fd);
}

static void time_seeks(void)
{
	struct crew crew = {SEEKERS,
	                    true,
	                    min_u64(SEEKS, size / block / 4 + 1),
	                    .ms = probe_profile() == FULL ? 0 : 2000,
	                    .prepare = equip,
	                    .request = seek,
	                    .conclude = count_reads,
	                    .close = sync_file};
	uint64_t blocks = 0;

	blocks_sought = xshared(SEEKERS * sizeof *blocks_sought);
	os_expect_random(fd);
	crew_run(&crew);
	for (int i = 0; i < SEEKERS; i++)
		blocks += blocks_sought[i];
	need_disk_reads(blocks, crew.done * block);
	pattern_check_file(fd, 0, size);
	probe_span_units((double)crew.done);
	probe_report((struct figure){.value = (double)crew.done * 1e9 / crew.used.wall_ns,
	                             .unit = RATE});
	report_cpu_share(crew.used);
}

static const struct probe_param params[] = {
    {"size", "the file; above RAM, reclaim counts too", PARAM_SIZE, &size, "64m", 's',
     .min = 64 * KIB, .disk = 1},
    {"block", "bytes in a read or write", PARAM_SIZE, &block, "8k", .min = 1,
     .max = 64 * MIB, .phrase = "by %s"},
};

#define TIMED(how, what)                                                                 \
	set_up, .measure = (how), .variant = (what), .headline = "size=64m",             \
	        .full = "size=100m,1g", .full_ms = 2500, .cost_ms = 300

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
