/* A timed dd. */
#include "work/files.h"

enum { NONE = -1, USUAL_MOVE = 32 * MIB };

static const char *input, *output, *label;
static uint64_t block, count, move, skipped, sync_file, sync_all, direct, range, check,
    ignored, no_truncate, appending, flush, sync_writes, direct_in, direct_out, layout,
    rusage;
static int from = NONE, to = NONE;

static bool is_file(const char *name)
{
	return name && strcmp(name, "internal") != 0;
}

static void check_operands(void)
{
	if ((range && range < block) ||
	    ((direct || direct_in || direct_out) && block % 512))
		bad_usage("rand= must hold a block, and direct=1 needs whole sectors");
	if (appending && range)
		bad_usage("append=1 and rand= cannot be used together");
	if ((appending || flush || sync_writes || direct_out) &&
	    (!is_file(output) || to != NONE))
		bad_usage("append, flush, osync and odirect need a file as of=");
	if (skipped && (range || !is_file(input)))
		bad_usage("skip= needs a file as if=, and no rand=");
	if (count)
		move = min_u64(move ? move : UINT64_MAX, count * block);
	if (!move)
		move = is_file(input) && !range ? UINT64_MAX : USUAL_MOVE;
}

static void open_users_files(void)
{
	struct stat source = {0}, target = {0};

	check_operands();
	no_truncate |= to != NONE || range || appending;
	if (is_file(input)) {
		from = matches_any(input, "- 0 stdin") ? STDIN_FILENO
		                                       : xopen(input, O_RDONLY);
		MUST(fstat(from, &source));
		if (isatty(from) || S_ISDIR(source.st_mode))
			bad_usage("%s is a terminal or a directory", input);
		if (skipped)
			MUST(lseek(from, (off_t)(skipped * block), SEEK_SET));
	}
	if (is_file(output) && to == NONE)
		to = xopen(output, O_WRONLY | O_CREAT | (appending ? O_APPEND : 0) |
		                       (sync_writes ? O_SYNC : 0));
	if (to != NONE)
		MUST(fstat(to, &target));
	no_truncate |= !S_ISREG(target.st_mode);
	if (flush && !S_ISREG(target.st_mode))
		bad_usage("flush=1 needs a regular file as of=");
	if (S_ISREG(source.st_mode) && target.st_dev == source.st_dev &&
	    target.st_ino == source.st_ino)
		bad_usage("if= and of= are the same file");
}

/* Moves one block, and returns its size: 0 at the end of the input. */
static size_t move_block(struct pattern *pattern, uint64_t at, size_t size)
{
	char *data = from == NONE ? pattern_at(pattern, 0, at, size) : pattern->incoming;

	if (from != NONE && range)
		size = (size_t)MUST(pread(from, data, size, (off_t)at));
	else if (from != NONE)
		size = (size_t)MUST(read(from, data, size));
	if (from != NONE && check)
		PROVE(pattern_matches(pattern, 0, at + skipped * block, data, size),
		      "the input is not the pattern in the block at %" PRIu64, at);
	if (to != NONE && range)
		xwrite_at(to, data, size, at);
	else if (to != NONE)
		xwrite(to, data, size);
	probe_alive();
	return size;
}

/* Returns the time, and leaves in move how much that was for. */
static double time_moving(void)
{
	struct pattern pattern = pattern_new(block);
	uint64_t moved = 0, seed = 1;

	if (from != NONE && (direct || direct_in))
		need_direct(from);
	if (to != NONE && (direct || direct_out))
		need_direct(to);
	/* Only now, so that no mistake costs the file's contents. */
	if (output && !no_truncate)
		MUST(ftruncate(to, 0));

	const uint64_t blocks_before = os_input_blocks();

	usage_start(TIMED_WORK);
	for (size_t size = 1; size && moved < move; moved += size)
		size = move_block(
		    &pattern, range ? random_below(&seed, range / block) * block : moved,
		    min_u64(block, move - moved));
	if (to != NONE && (sync_file || flush) && os_sync(to, false) && errno != EINVAL)
		fail_errno("fsync");
	if (sync_all)
		sync();
	if (flush && os_evict(to))
		skip_or_fail("cache eviction");

	const struct usage used = usage_stop();

	PROVE(moved, "the input is empty");
	report_rate(used, move = moved, BANDWIDTH);
	if (rusage)
		fprintf(stderr,
		        "real=%.4f user=%.4f sys=%.4f secs, %" PRIu64 " blocks read\n",
		        used.wall_ns / 1e9, used.user_ns / 1e9, used.system_ns / 1e9,
		        os_input_blocks() - blocks_before);
	return used.wall_ns;
}

static void measure_copy(void)
{
	const double ns = time_moving();
	const char *caveat = NULL;

	if (to == NONE && from == NONE)
		caveat = "no if= or of= file: nothing was copied";
	if (to != NONE &&
	    !(sync_file || sync_all || direct || direct_out || sync_writes || flush))
		caveat = "no fsync=1: perhaps only as far as the cache";
	probe_report((struct figure){"bytes", "moved", (double)move, BYTES, DETAIL,
	                             .note = label});
	probe_report(
	    (struct figure){"time", "time", ns, LATENCY, DETAIL, .note = caveat});
}

static void measure_own_file(void)
{
	const bool reads = probe_variant() == COLD;

	if (input || output)
		bad_usage("only the copy case takes if= and of=");
	check_operands();
	if (reads && range && range < move / 2 && !direct && !direct_in)
		skip("within rand=, most blocks would be read again from the cache");
	*(reads ? &from : &to) =
	    make_data_files(1, max_u64(move, range), probe_variant())->fd;
	sync_file = true;
	time_moving();
	if (reads)
		need_disk_reads(range ? move / 2 : move); /* blocks repeat */
	if (!range)
		check_data_files();
}

static void prepare(void)
{
	if (input || output || count || move)
		probe_choose("copy");
	if (output && matches_any(output, "2 stderr"))
		to = STDERR_FILENO;
	if (output && matches_any(output, "- 1 stdout")) {
		/* The result must not join the data. */
		to = MUST(dup(STDOUT_FILENO));
		MUST(dup2(STDERR_FILENO, STDOUT_FILENO));
	}
}

static const struct probe_param params[] = {
    {"if", "the input: a file, stdin or internal", PARAM_TEXT, .text = &input},
    {"of", "the output, which is overwritten: a file, stdout, stderr or internal",
     PARAM_TEXT, .text = &output},
    {"bs", "bytes in a block", PARAM_SIZE, &block, "8k", .min = 1, .max = GIB,
     .memory = 2, .phrase = "by %s"},
    {"count", "blocks to move", PARAM_SIZE, &count, .min = 1, .max = 4 * GIB,
     .phrase = "%s blocks"},
    {"move", "bytes to move; by default the whole input, or 32m", PARAM_SIZE, &move,
     .min = 1, .disk = 1},
    {"skip", "input blocks to pass over", PARAM_SIZE, &skipped, .max = 4 * GIB,
     .cases = "copy", .phrase = "skip %s"},
    {"fsync", "fsync the output, within the time", PARAM_SWITCH, &sync_file,
     .cases = "copy"},
    {"sync", "sync the whole system, within the time", PARAM_SWITCH, .value = &sync_all},
    {"direct", "bypass the cache", PARAM_SWITCH, .value = &direct},
    {"rand", "random offsets within this size; of= is then not cut short", PARAM_SIZE,
     &range, .phrase = "within %s"},
    {"opat", "write our pattern; internal input always is", PARAM_SWITCH, &ignored,
     .unnamed = true},
    {"ipat", "check the input against it, within the time", PARAM_SWITCH,
     .value = &check},
    {"mismatch", "stop at the first mismatch, as ipat always does", PARAM_SWITCH,
     &ignored, .unnamed = true},
    {"notrunc", "write over of= without emptying it", PARAM_SWITCH, &no_truncate,
     .cases = "copy"},
    {"append", "write at the end of of=", PARAM_SWITCH, &appending, .cases = "copy"},
    {"flush", "fsync of= and evict it, within the time", PARAM_SWITCH, &flush,
     .cases = "copy"},
    {"osync", "open of= with O_SYNC", PARAM_SWITCH, &sync_writes, .cases = "copy"},
    {"idirect", "bypass the cache for if= only", PARAM_SWITCH, &direct_in,
     .cases = "copy"},
    {"odirect", "bypass the cache for of= only", PARAM_SWITCH, &direct_out,
     .cases = "copy"},
    {"rusage", "also print the CPU time, on standard error", PARAM_SWITCH, &rusage,
     .unnamed = true},
    {"print",
     "an lmbench line: 0 none, 1 ms a block, 2 us a block, 3 KB/sec, 4 MB/sec, 5 two "
     "columns",
     PARAM_COUNT, &layout, .max = 5, .unnamed = true, .cases = "copy"},
    {"label", "text to print with the result", PARAM_TEXT, .text = &label},
};

#define SWEEP                                                                            \
	.detail = "bs=1k..1m*4/move=32m", .full = "bs=1k..1m/move=256m", .full_ms = 800, \
	.axes = "bs", .cost_ms = 100, .flags = FILES, .measure = measure_own_file

static const struct probe_case cases[] = {
    {"copy", "dd", "From if= to of=. Your files are not evicted, and may be cached.",
     open_users_files, .measure = measure_copy, .flags = ON_REQUEST},
    {"write", "dd write + fsync", "To a new scratch file.", .variant = EMPTY,
     .headline = "bs=64k/move=32m", SWEEP},
    {"read", "dd cold read", "From an evicted scratch file.", .variant = COLD, SWEEP},
};

PROBE("lmdd", "A timed dd, with operands such as if=FILE bs=64k fsync=1.", DISK_IO,
      BANDWIDTH, DISK | UNPINNED | OPTIONAL, CASES(cases), PARAMS(params),
      .prepare = prepare)
