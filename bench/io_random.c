/* sysbench's fileio job: threads at work on a set of files. */
#include "work/crew.h"

enum { IN_ORDER = 2 * SYNCS, FROM_CACHE = 4 * SYNCS };

static uint64_t threads, size, count, block, read_share, sync_every, direct, requests, ms;
static uint64_t blocks_per_file, blocks;
static const struct data_file *files;
static int kind;
static atomic_ulong syncs_owed, syncs_begun, writes;

static void request(struct worker *worker)
{
	const uint64_t place =
	    kind & IN_ORDER ? worker->turn % blocks : random_below(&worker->seed, blocks);
	const bool reads =
	    kind & READS &&
	    (!(kind & WRITES) || random_below(&worker->seed, 100) < read_share);

	transfer_block(&worker->pattern, reads ? READS : WRITES,
	               files[place / blocks_per_file], place % blocks_per_file * block);
	if (!reads)
		writes++;
	if (kind & WRITES && sync_every && (worker->turn + 1) % sync_every == 0)
		syncs_owed += count;
	worker->bytes += block;
}

/* Whoever is free takes the next file, so that the syncs overlap as the requests do. */
static bool sync_files(void)
{
	bool synced = false;

	for (unsigned long next; (next = syncs_begun) < syncs_owed;)
		if (atomic_compare_exchange_weak(&syncs_begun, &next, next + 1)) {
			xsync(files[next % count].fd);
			synced = true;
		}
	return synced;
}

static void sync_at_end(void)
{
	syncs_owed += writes ? count : 0;
	sync_files();
}

static void set_up(void)
{
	kind = probe_variant();
	blocks_per_file = size / count / block;
	blocks = count * blocks_per_file;
	if (!blocks)
		bad_usage("each file must hold a block");
	if (direct && (block % 512 || kind & FROM_CACHE))
		bad_usage("direct I/O needs whole sectors, and is never cached");
	files = make_data_files(count, blocks_per_file * block,
	                        kind & FROM_CACHE ? CACHED : COLD);
	for (uint64_t i = 0; direct && i < count; i++)
		need_direct(files[i].fd);
}

/* A block that was touched before is cached. This allows three standard deviations. */
static uint64_t fewest_cold_reads(uint64_t done)
{
	const double touched = (double)blocks * -expm1(-(double)done / (double)blocks);
	const double expected = touched * (double)(done - writes) / (double)done;

	return (uint64_t)fmax(expected - 3 * sqrt(expected), 0);
}

static void measure(void)
{
	/* With no more than a request for every fourth block, few come twice. */
	const uint64_t few = blocks / 4 + 1;
	const bool cold = kind & READS && !(kind & FROM_CACHE) && !direct;

	if (!probe_typed("requests")) {
		if (kind & FROM_CACHE)
			requests = 0, ms = ms ? ms : 100;
		else if (ms)
			requests = UINT64_MAX;
		else if (cold)
			requests = min_u64(requests, few);
		/* A slow disk must not make the suite slow. */
		if (!ms && probe_profile() != FULL)
			ms = 2000;
	}
	crew_run((struct crew){threads, request, false, requests, ms, .block = block,
	                       .chore = sync_files, .close = sync_at_end});

	const uint64_t done = crew_result.done;

	if (cold && done > 4 * few)
		fprintf(stderr, "io_random: warning: more requests than blocks, so many "
		                "reads were cached\n");
	if (!(kind & FROM_CACHE) && done > writes)
		need_disk_reads(fewest_cold_reads(done) * block);
	crew_report(RATE);
	if (kind == (READS | WRITES) && done > writes)
		report_detail("reads", "reads", (double)(done - writes), NUMBER);
	if (writes) {
		report_detail("writes", "writes", (double)writes, NUMBER);
		report_detail("fsyncs", "fsyncs", (double)syncs_begun, NUMBER);
	}
}

static const struct probe_param params[] = {
    THREADS_PARAM(threads, "16"),
    {"size", "all files together", PARAM_SIZE, &size, "128m", .min = MIB, .disk = 1},
    {"files", "how many", PARAM_COUNT, &count, "8", .min = 1, .max = 65536,
     .phrase = "%s files"},
    {"block", "bytes in a request", PARAM_SIZE, &block, "16k", .min = 1, .max = 64 * MIB,
     .phrase = "by %s"},
    {"reads", "their percentage in a mix", PARAM_COUNT, &read_share, "60", .max = 100,
     .cases = "mixed|seq_mixed", .phrase = "%s% reads"},
    {"fsync", "sync all files after this many requests; 0 only at the end", PARAM_COUNT,
     &sync_every, "100", .phrase = "fsync every %s"},
    {"direct", "bypass the cache", PARAM_SWITCH, .value = &direct},
    {"requests",
     "how many in all; if neither this nor ms is given, cold reads stop at a quarter "
     "of the blocks, and outside the full profile all stop at 2 s",
     PARAM_COUNT, &requests, "2000", .min = 1, .phrase = "%s requests"},
    DURATION_PARAM(ms, NULL),
};

#define CLASSIC .full = "threads=16/size=3g/files=128/requests=10000", .full_ms = 12000
#define JOB(what)                                                                        \
	set_up, .measure = measure, .check = check_data_files, .variant = (what),        \
	        .cost_ms = 400

static const struct probe_case cases[] = {
    {"mixed", "random mix", "Reads and writes of random blocks.", JOB(READS | WRITES),
     .headline = "threads=16", CLASSIC},
    {"read", "random read", "Reads only.", JOB(READS), .headline = "threads=16", CLASSIC,
     .flags = OPTIONAL},
    {"write", "random write", "Writes only.", JOB(WRITES), .detail = "threads=16",
     CLASSIC, .flags = OPTIONAL},
    {"seq_read", "sequential read", "The threads take the blocks in order.",
     JOB(READS | IN_ORDER), .detail = "threads=16", .flags = OPTIONAL},
    {"seq_write", "sequential write", "The same, overwriting.", JOB(WRITES | IN_ORDER),
     .detail = "threads=16", .flags = OPTIONAL},
    {"seq_mixed", "sequential mix", "The same, with both.",
     JOB(READS | WRITES | IN_ORDER), .detail = "threads=16", .flags = ON_REQUEST},
    {"cached", "cached read", "Random reads that never reach a disk, for 100 ms.",
     JOB(READS | FROM_CACHE), .detail = "threads=1/size=32m/block=4k", .flags = OPTIONAL},
};

PROBE("io_random",
      "sysbench's fileio job, starting from evicted files. The rate is of reads and "
      "writes, over a time that includes every fsync; latencies leave the fsyncs out.",
      DISK_IO, RATE, FILES | DISK | UNPINNED, CASES(cases), PARAMS(params),
      .operand = DIR_OPERAND)
