/* A timed dd. */
#include <sys/stat.h>

#include "work/cold.h"
#include "work/pattern.h"

enum kind { COPY, OWN_WRITE, OWN_READ, INTERNAL = -1, USUAL_MOVE = 32 * MIB };

static const char *input, *output, *label;
static uint64_t block, count, move, skipped, sync_file, sync_all, direct, range, check,
    ignored, keep, appending, flush, sync_writes, direct_in, direct_out, layout, rusage;
static int from = INTERNAL, to = INTERNAL, standard_output = INTERNAL;

static bool is_file(const char *name)
{
	return name && strcmp(name, "internal") != 0;
}

static void open_users_files(void)
{
	struct stat source = {0}, target;

	if (is_file(input)) {
		from = matches_any(input, "- 0 stdin") ? STDIN_FILENO
		                                       : xopen(input, O_RDONLY);
		if (isatty(from))
			bad_usage("the input is a terminal");
		MUST(fstat(from, &source));
		if (S_ISDIR(source.st_mode))
			bad_usage("%s is a directory", input);
		if (skipped)
			MUST(lseek(from, (off_t)(skipped * block), SEEK_SET));
	}
	if (!is_file(output))
		return;
	to = standard_output != INTERNAL
	         ? standard_output
	         : xopen(output, O_WRONLY | O_CREAT | (appending ? O_APPEND : 0) |
	                             (sync_writes ? O_SYNC : 0));
	MUST(fstat(to, &target));
	if (flush && !S_ISREG(target.st_mode))
		bad_usage("flush=1 needs a regular file as of=");
	if (S_ISREG(source.st_mode) && target.st_dev == source.st_dev &&
	    target.st_ino == source.st_ino)
		bad_usage("if= and of= are the same file");
}

static void set_up(void)
{
	if ((range && range < block) ||
	    ((direct || direct_in || direct_out) && block % 512))
		bad_usage("rand= must hold a block, and direct=1 needs whole sectors");
	if (appending && range)
		bad_usage("append=1 and rand= cannot be used together");
	if ((appending || flush || sync_writes || direct_out) &&
	    (!is_file(output) || standard_output != INTERNAL))
		bad_usage("append, flush, osync and odirect need a file as of=");
	if (skipped && (range || !is_file(input)))
		bad_usage("skip= needs a file as if=, and no rand=");
	if (count)
		move = min_u64(move ? move : UINT64_MAX, count * block);
	if (!move)
		move = is_file(input) && !range ? UINT64_MAX : USUAL_MOVE;
	if (probe_variant() == COPY) {
		open_users_files();
	} else {
		if (input || output)
			bad_usage("only the copy case takes if= and of=");
		need_real_disk();
		probe_need_disk(max_u64(move, range));
		sync_file = true;
		if (probe_variant() == OWN_WRITE)
			to = pattern_file(0, 0);
		else
			make_cold(from = pattern_file(0, max_u64(move, range)),
			          max_u64(move, range));
	}
	if (from != INTERNAL && (direct || direct_in))
		need_direct(from);
	if (to != INTERNAL && (direct || direct_out))
		need_direct(to);
}

/* Moves one block, and returns its size: 0 at the end of the input. */
static size_t move_block(struct pattern *pattern, uint64_t at, size_t size)
{
	const char *data = pattern->incoming;

	if (from == INTERNAL) {
		data = pattern_at(pattern, 0, at, size);
	} else {
		size = (size_t)(range ? MUST_TRANSFER(pread(from, pattern->incoming, size,
		                                            (off_t)at),
		                                      from, size)
		                      : MUST_TRANSFER(read(from, pattern->incoming, size),
		                                      from, size));
		PROVE(!check ||
		          pattern_matches(pattern, 0, at + (range ? 0 : skipped * block),
		                          data, size),
		      "the input is not the pattern in the block at %" PRIu64, at);
	}
	if (to != INTERNAL && range)
		xwrite_at(to, data, size, at);
	else if (to != INTERNAL)
		xwrite(to, data, size);
	probe_alive();
	return size;
}

static const char *caveat(void)
{
	if (to == INTERNAL)
		return from == INTERNAL ? "no if= or of= file: nothing was copied" : NULL;
	return sync_file || sync_all || direct || direct_out || sync_writes || flush
	           ? NULL
	           : "no fsync=1: perhaps only as far as the cache";
}

/* The last step before the timing, so that no mistake costs the file's contents. */
static void empty_output(void)
{
	struct stat status;

	if (to != INTERNAL && to != standard_output && !range && !keep && !appending &&
	    !MUST(fstat(to, &status)) && S_ISREG(status.st_mode))
		MUST(ftruncate(to, 0));
}

/* Writes the output back and drops it from the cache. */
static void flush_output_file(void)
{
	xsync(to);
	if (os_evict(to))
		skip_or_fail("cache eviction");
}

static void measure(void)
{
	struct pattern pattern = pattern_new(block);

	empty_output();

	const struct usage before = usage_begin();
	uint64_t moved = 0, seed = 1;

	for (size_t size = 1; size && moved < move; moved += size)
		size = move_block(
		    &pattern, range ? random_below(&seed, range / block) * block : moved,
		    min_u64(block, move - moved));
	if (to != INTERNAL && sync_file && os_sync(to, false) && errno != EINVAL)
		fail_errno("fsync");
	if (sync_all)
		sync();
	if (flush)
		flush_output_file();

	const struct usage used = usage_end(before);

	if (!moved)
		fail("the input is empty");
	if (probe_variant() == OWN_READ)
		need_disk_reads(used.blocks_read,
		                range ? moved / 2 : moved); /* blocks repeat */
	if (probe_variant() != COPY && !range)
		pattern_check_file(probe_variant() == OWN_READ ? from : to, 0, moved);
	report_transfer(used, moved);
	if (rusage)
		fprintf(stderr,
		        "real=%.4f user=%.4f sys=%.4f secs, %" PRIu64 " blocks read\n",
		        used.wall_ns / 1e9, used.user_ns / 1e9, used.system_ns / 1e9,
		        used.blocks_read);
	if (probe_variant() != COPY)
		return;
	probe_report((struct figure){"bytes", "moved", (double)moved, BYTES, DETAIL,
	                             .note = label});
	probe_report((struct figure){"time", "time", used.wall_ns, LATENCY, DETAIL,
	                             .note = caveat()});
}

static void prepare(void)
{
	if (input || output || count || move)
		probe_choose("copy");
	if (output && matches_any(output, "2 stderr"))
		standard_output = STDERR_FILENO;
	if (output && matches_any(output, "- 1 stdout")) {
		/* The result must not join the data. */
		standard_output = MUST(dup(STDOUT_FILENO));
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
    {"notrunc", "write over of= without emptying it", PARAM_SWITCH, &keep,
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
	.axes = "bs", .cost_ms = 100

static const struct probe_case cases[] = {
    {"copy", "dd", "From if= to of=. Your files are not evicted, and may be cached.",
     set_up, .measure = measure, .variant = COPY, .flags = ON_REQUEST},
    {"write", "dd write + fsync", "To a new scratch file.", set_up, .measure = measure,
     .variant = OWN_WRITE, .headline = "bs=64k/move=32m", SWEEP, .flags = FILES},
    {"read", "dd cold read", "From an evicted scratch file.", set_up, .measure = measure,
     .variant = OWN_READ, SWEEP, .flags = FILES},
};

PROBE("lmdd", "A timed dd, with operands such as if=FILE bs=64k fsync=1.", DISK_IO,
      BANDWIDTH, DISK | UNPINNED | OPTIONAL, CASES(cases), PARAMS(params),
      .prepare = prepare)
