/*
 * A label is its case's, then a phrase for each key of its name. Posted summaries must
 * stay readable, so a label that changes keeps its old row below.
 */
#include <fnmatch.h>
#include <string.h>

#include "results/printed/printed.h"

/*
 * In a label or phrase, | parts alternatives, and # is a count, $ a size and * a word.
 * The first of these is the * of the name; without any, the whole alternative is.
 */
struct spelling {
	const char *name, *text;
	const char *only; /* a pattern that "SECTION: NAME" must match, or NULL */
};

/* clang-format off */
static const struct spelling cases[] = {
	{"bw_file_rd/io_only", "file reread", NULL},
	{"bw_file_rd/open2close", "file open + reread", NULL},
	{"bw_mem/rd", "read", NULL},
	{"bw_mem/wr", "write", NULL},
	{"bw_mem/rdwr", "read + write", NULL},
	{"bw_mem/cp", "copy", NULL},
	{"bw_mem/wr_nt", "non-temporal write", NULL},
	{"bw_mem/cp_nt", "non-temporal copy", NULL},
	{"bw_mem/cp_scalar", "scalar copy", NULL},
	{"bw_mem/bcopy", "libc copy", NULL},
	{"bw_mem/bzero", "libc zero", NULL},
	{"bw_mmap_rd/mmap_only", "mapped file reread", NULL},
	{"bw_mmap_rd/open2close", "file open + map + reread", NULL},
	{"bw_pipe/stream", "pipe stream", NULL},
	{"bw_pipe/stream", "pipe", "Local bandwidth: *"},
	{"bw_sendfile/*", "sendfile|splice", NULL},
	{"bw_sendfile/copy_range", "copy_file_range, in cache", NULL},
	{"bw_tcp/stream", "TCP stream", NULL},
	{"bw_tcp/stream", "TCP", "Local bandwidth: *"},
	{"bw_unix/stream", "AF_UNIX stream", NULL},
	{"bw_unix/stream", "AF_UNIX socket", "Local bandwidth: *"},
	{"control/chain", "dependent multiply-adds", NULL},
	{"control/ports", "independent adds", NULL},
	{"control/copy", "copy of 128k in cache", NULL},
	{"cpu_prime/primes", "primes", NULL},
	{"cpu_recv/packets", "UDP receive", NULL},
	{"cpu_recv/stream", "CPU per MB in", NULL},
	{"hello/start", "fork + exec of hello", NULL},
	{"io_clients/mix", "file server mix", NULL},
	{"io_matrix/write", "write + fsync", "*/reclen=*"},
	{"io_matrix/cached", "cached read", "*/cached/size=*/reclen=*"},
	{"io_matrix/cold", "cold read", NULL},
	{"io_phases/putc", "putc + fsync", NULL},
	{"io_phases/write", "block write + fsync", NULL},
	{"io_phases/rewrite", "rewrite + fsync", NULL},
	{"io_phases/getc", "cold getc", NULL},
	{"io_phases/read", "cold block read", NULL},
	{"io_phases/seek", "cold seeks", NULL},
	{"io_random/mixed", "random mix", NULL},
	{"io_random/read", "random read", NULL},
	{"io_random/write", "random write", NULL},
	{"io_random/seq_read", "sequential read", NULL},
	{"io_random/seq_write", "sequential write", NULL},
	{"io_random/seq_mixed", "sequential mix", NULL},
	{"io_random/cached", "cached read", NULL},
	{"lat_atomic/add", "atomic add", NULL},
	{"lat_atomic/cas", "compare and swap", NULL},
	{"lat_atomic/contended", "contended atomic add", NULL},
	{"lat_clock/monotonic", "read the monotonic clock", NULL},
	{"lat_clock/realtime", "read the time of day", NULL},
	{"lat_clock/cputime", "read a thread's CPU time", NULL},
	{"lat_cmd/user/name=*", "command, *", NULL},
	{"lat_cmd/run", "command", NULL},
	{"lat_cmd/ab", "elapsed time", NULL},
	{"lat_cmd/copy", "cp + fsync", NULL},
	{"lat_cmd/*", "compress|decompress", NULL},
	{"lat_cmd/compile", "compile 4 files", NULL},
	{"lat_connect/connect", "TCP connect + close", NULL},
	{"lat_core/pair", "cache line round trip", "*/from=*"},
	{"lat_core/rtt", "cache line round trip", NULL},
	{"lat_core/pair", "cache line ping-pong", NULL},
	{"lat_ctx/switch", "switch", NULL},
	{"lat_eventfd/rtt", "eventfd", NULL},
	{"lat_fcntl/handoff", "file lock hand-off", NULL},
	{"lat_fcntl/files", "lock + unlock of two files", NULL},
	{"lat_fifo/rtt", "named pipe", NULL},
	{"lat_fs/create", "create a file", NULL},
	{"lat_fsync/fsync", "write + fsync", NULL},
	{"lat_fsync/fdatasync", "write + fdatasync", NULL},
	{"lat_futex/rtt", "futex round trip|_umtx_op round trip", NULL},
	{"lat_http/get", "HTTP GET", NULL},
	{"lat_madvise/dontneed", "madvise DONTNEED", NULL},
	{"lat_madvise/free", "madvise FREE", NULL},
	{"lat_malloc/pair", "malloc + free", NULL},
	{"lat_malloc/mix", "malloc mix", NULL},
	{"lat_malloc/realloc", "realloc, growing", NULL},
	{"lat_malloc/calloc", "calloc + free", NULL},
	{"lat_malloc/large", "malloc + fill + free", NULL},
	{"lat_mem_rd/l*", "L# cache", NULL},
	{"lat_mem_rd/memory", "main memory", NULL},
	{"lat_mem_rd/random", "random load", NULL},
	{"lat_mem_rd/stride", "strided load", NULL},
	{"lat_memalign/pair", "posix_memalign", NULL},
	{"lat_mlock/pair", "mlock + munlock", NULL},
	{"lat_mmap/map", "map, touch, unmap", NULL},
	{"lat_mprotect/toggle", "mprotect", NULL},
	{"lat_mremap/move", "mremap, move", NULL},
	{"lat_mremap/grow", "mremap, grow", NULL},
	{"lat_munmap/shared", "munmap, dirty file", NULL},
	{"lat_munmap/anon", "munmap, dirty memory", NULL},
	{"lat_mutex/free", "mutex lock + unlock", NULL},
	{"lat_mutex/contended", "contended mutex", NULL},
	{"lat_mutex/cond", "condition hand-off", NULL},
	{"lat_numa/*", "* node", NULL},
	{"lat_ops/integer_*", "integer *", NULL},
	{"lat_ops/int64_*", "int64 *", NULL},
	{"lat_ops/float_*", "float *", NULL},
	{"lat_ops/double_*", "double *", NULL},
	{"lat_pagefault/file", "fault, cached file", NULL},
	{"lat_pagefault/anon", "fault, anonymous", NULL},
	{"lat_pagefault/cow", "fault, copy on write", NULL},
	{"lat_pagefault/shared", "write fault, shared file", NULL},
	{"lat_pagefault/private", "write fault, private file", NULL},
	{"lat_pagefault/huge", "fault, huge page", NULL},
	{"lat_pagefault/fill", "map, fill and unmap", NULL},
	{"lat_pagefault/disk", "fault, from disk", NULL},
	{"lat_paging/*", "page-in, *", NULL},
	{"lat_parallel/pipe", "own pipe", NULL},
	{"lat_parallel/futex", "own futex|own _umtx_op", NULL},
	{"lat_parallel/*", "malloc|mmap", NULL},
	{"lat_parallel/remote", "remote free", NULL},
	{"lat_parallel/create", "new thread", NULL},
	{"lat_path/lookup", "stat a path", NULL},
	{"lat_path/lookup", "stat", "*/depth=*"},
	{"lat_path/missing", "stat, missing name", NULL},
	{"lat_path/rename", "rename", NULL},
	{"lat_path/readdir", "readdir, an entry", NULL},
	{"lat_pipe/rtt", "pipe", NULL},
	{"lat_poll/poll", "poll", NULL},
	{"lat_poll/queue", "epoll or kqueue|epoll|kqueue", NULL},
	{"lat_poll/busy", "epoll or kqueue, all|epoll, all|kqueue, all", NULL},
	{"lat_proc/procedure", "procedure call", NULL},
	{"lat_proc/fork_large", "fork + exit", "*/size=*"},
	{"lat_proc/fork", "fork + exit", NULL},
	{"lat_proc/exec", "fork + exec", NULL},
	{"lat_proc/shell", "fork + sh -c", NULL},
	{"lat_proc/spawn", "posix_spawn", NULL},
	{"lat_rpc/udp", "RPC over UDP", NULL},
	{"lat_rpc/tcp", "RPC over TCP", NULL},
	{"lat_select/file", "select, file", NULL},
	{"lat_select/tcp", "select, TCP", NULL},
	{"lat_sem/handoff", "semaphore hand-off", NULL},
	{"lat_sem/paired", "semaphore wait + raise", NULL},
	{"lat_shootdown/busy", "munmap, all CPUs busy", NULL},
	{"lat_shootdown/alone", "munmap, no other thread", NULL},
	{"lat_sig/install", "install a signal handler", NULL},
	{"lat_sig/catch", "send + catch a signal", NULL},
	{"lat_sig/prot", "protection fault + catch", NULL},
	{"lat_stack/fresh", "thread, new stack", NULL},
	{"lat_string/str*", "str*", NULL},
	{"lat_string/mem*", "mem*", NULL},
	{"lat_syscall/null", "null call (getppid)", NULL},
	{"lat_syscall/*", "getpid|stat|fstat", NULL},
	{"lat_syscall/read", "read from /dev/zero", NULL},
	{"lat_syscall/write", "write to /dev/null", NULL},
	{"lat_syscall/open", "open + close", NULL},
	{"lat_tcp/rtt", "TCP", NULL},
	{"lat_thread/create", "thread create + join", NULL},
	{"lat_tls/dlopen", "thread-local, after dlopen", NULL},
	{"lat_tls/alone", "thread-local, one library", NULL},
	{"lat_tmpfs/create", "tmpfs create + delete", NULL},
	{"lat_tmpfs/truncate", "tmpfs write + truncate", NULL},
	{"lat_udp/rtt", "UDP", NULL},
	{"lat_unix/rtt", "AF_UNIX socket", NULL},
	{"lat_unix_connect/connect", "AF_UNIX connect", NULL},
	{"lat_uring/nop", "io_uring no-op", NULL},
	{"lat_uring/read", "io_uring 4k read", NULL},
	{"lat_usleep/*", "* overshoot", NULL},
	{"lat_vma/anon", "mmap + munmap, untouched", NULL},
	{"lat_vma/file", "mmap + munmap, file", NULL},
	{"lat_vma/table", "mmap, one read, munmap", NULL},
	{"lat_vma/brk", "brk, up and down", NULL},
	{"lat_wakeup/*", "wake-up, *", NULL},
	{"lat_yield/alone", "sched_yield", NULL},
	{"lat_yield/switch", "switch by yield", NULL},
	{"line/size", "cache line", NULL},
	{"lmdd/copy", "dd", NULL},
	{"lmdd/write", "dd write + fsync", NULL},
	{"lmdd/read", "dd cold read", NULL},
	{"lmhttp/answer", "HTTP GET without TCP", NULL},
	{"mem_blocks/read", "memory read", NULL},
	{"mem_blocks/write", "memory write", NULL},
	{"mhz/clock", "core clock", NULL},
	{"par_mem/loads", "loads in flight", NULL},
	{"sched_groups/message", "crowd messaging", NULL},
	{"stream/copy2", "STREAM2 copy", NULL},
	{"stream/*", "STREAM *|STREAM2 *", NULL},
	{"tlb/miss", "TLB miss", NULL},
};

/* In the order that keys have in a name. */
static const struct spelling phrases[] = {
	{"threads=*", "# thread|# threads", NULL},
	{"clients=*", "# client|# clients", NULL},
	{"groups=*", "# group|# groups", NULL},
	{"procs=*", "# procs", NULL},
	{"mbit=*", "# Mbit/s", NULL},
	{"tool=*", "*", "*: lat_cmd/*compress"},
	{"stride=*", "stride $", NULL},
	{"pages=*", "* pages", "*: lat_mem_rd/*"},
	{"bs=*", "by $", "*: lmdd/*"},
	{"count=*", "$ blocks", NULL},
	{"move=*", "$", "*: lmdd/*"},
	{"size=*", "$|$ (L#)|$ (RAM)|$ msg", NULL},
	{"size=*", "to $", "*: lat_string/*"},
	{"total=*", "$ total", NULL},
	{"layout=*", "aligned|unaligned|conflict", NULL},
	{"loop=*", "widest|portable|sse2|avx2|avx512|neon", NULL},
	{"limit=*", "to #", "*: cpu_prime/*"},
	{"rate=*", "#/s", NULL},
	{"reclen=*", "by $", "*: io_matrix/*"},
	{"files=*", "# file|# files", NULL},
	{"block=*", "by $", NULL},
	{"reads=*", "#% reads", NULL},
	{"fsync=*", "fsync every #", NULL},
	{"skip=*", "skip $", NULL},
	{"*=yes", "fsync|sync|direct", NULL},
	{"direct=no", "no direct", NULL},
	{"rand=*", "within $", NULL},
	{"random=yes", "random", NULL},
	{"private=yes", "own files", NULL},
	{"from=*", "CPU #", NULL},
	{"to=*", "to #", NULL},
	{"depth=*", "# deep", NULL},
	{"link=*", "static|dynamic", NULL},
	{"fds=*", "# fd|# fds", NULL},
	{"batch=*", "# at a time", NULL},
	{"scope=*", "private|shared", NULL},
	{"line=*", "$ apart", NULL},
	{"*=yes", "ipat|notrunc|append|flush|osync|idirect|odirect|period", NULL},
	{"requests=*", "# requests", NULL},
	{"holes=*", "# holes", NULL},
	{"maps=*", "# maps", NULL},
	{"pages=*", "# pages", NULL},
	{"touches=*", "# touches", NULL},
	{"idle=*", "# idle", NULL},
	{"ready=*", "# ready", NULL},
	{"alive=*", "# alive", NULL},
	{"live=*", "# live", NULL},
	{"loops=*", "# loops", NULL},
	{"samples=*", "# samples", NULL},
	{"interval=*", "every # us", NULL},
	{"us=*", "# us", NULL},
	{"ms=*", "# ms", NULL},
	{"cpus=same", "same CPU", NULL},
	{"cpus=smt", "SMT sibling", NULL},
	{"cpus=core", "other core", NULL},
	{"cpus=far", "far core", NULL},
	{"cpus=any", "unpinned", NULL},
	{"peer=*", "local|remote", NULL},
	{"copies=*", "# copy|# copies", NULL},
	{"as=*", "as *", NULL},
};

static const struct stat_label stats[] = {
	{"", "cycles", BETTER_LOWER, "cycles"},
	{"CPU", "cpu", BETTER_NONE, NULL},
	{"RSS ratio", "rss", BETTER_LOWER, NULL},
	{"RSS ratio, freed", "rss_freed", BETTER_LOWER, NULL},
	{"a touch, after it", "warm", BETTER_LOWER, NULL},
	{"a touch, with it", "touch", BETTER_LOWER, NULL},
	{"a worker's requests", "events_mean", BETTER_NONE, NULL},
	{"a worker's time", "time_mean", BETTER_NONE, NULL},
	{"alone", "alone", BETTER_NONE, NULL},
	{"avg", "avg", BETTER_LOWER, NULL},
	{"by soaker", "soaker", BETTER_LOWER, NULL},
	{"by ticks", "accounted", BETTER_LOWER, NULL},
	{"count", "count", BETTER_NONE, NULL},
	{"cycles", "cycles", BETTER_LOWER, NULL},
	{"data", "bandwidth", BETTER_HIGHER, NULL},
	{"delete", "delete", BETTER_LOWER, NULL},
	{"deviation of the requests", "events_dev", BETTER_NONE, NULL},
	{"deviation of the time", "time_dev", BETTER_NONE, NULL},
	{"efficiency", "efficiency", BETTER_HIGHER, NULL},
	{"fsyncs", "fsyncs", BETTER_NONE, NULL},
	{"idle ticks", "idle", BETTER_HIGHER, NULL},
	{"in all", "rate", BETTER_HIGHER, "ops/s"},
	{"in all", "total", BETTER_LOWER, NULL},
	{"intr ticks", "intr", BETTER_LOWER, NULL},
	{"line moves", "line_moves", BETTER_LOWER, NULL},
	{"its deviation", "events_dev", BETTER_NONE, "count"},
	{"its deviation", "time_dev", BETTER_NONE, NULL},
	{"lost", "lost", BETTER_LOWER, NULL},
	{"max", "max", BETTER_LOWER, NULL},
	{"min", "min", BETTER_LOWER, NULL},
	{"missing both levels", "walk", BETTER_LOWER, NULL},
	{"overhead", "overhead", BETTER_LOWER, NULL},
	{"p95", "p95", BETTER_LOWER, NULL},
	{"p99", "p99", BETTER_LOWER, NULL},
	{"p99.9", "p999", BETTER_LOWER, NULL},
	{"pages", "reach", BETTER_NONE, NULL},
	{"per page", "page", BETTER_LOWER, NULL},
	{"reached", "reached", BETTER_HIGHER, NULL},
	{"reads", "reads", BETTER_NONE, NULL},
	{"receiver", "own", BETTER_LOWER, NULL},
	{"requests", "rate", BETTER_HIGHER, NULL},
	{"second level's pages", "reach2", BETTER_NONE, NULL},
	{"sender's call", "send", BETTER_LOWER, NULL},
	{"size", "size", BETTER_NONE, NULL},
	{"soakers' loss", "slowdown", BETTER_LOWER, NULL},
	{"sys ticks", "sys", BETTER_LOWER, NULL},
	{"system", "system", BETTER_LOWER, NULL},
	{"system time", "system", BETTER_LOWER, NULL},
	{"user", "user", BETTER_LOWER, NULL},
	{"user ticks", "user", BETTER_LOWER, NULL},
	{"user time", "user", BETTER_LOWER, NULL},
	{"writes", "writes", BETTER_NONE, NULL},
};

static const struct {
	const char *title;
	uint32_t rank;
} sections[] = {
	{"System calls", 10},
	{"Processes and signals", 20},
	{"Threads and locks", 25},
	{"Context switches and wake-ups", 30},
	{"Local round trips", 40},
	{"Local bandwidth", 50},
	{"Mappings and page faults", 60},
	{"String functions", 65},
	{"Memory bandwidth", 70},
	{"Memory latency", 75},
	{"Processor", 78},
	{"Disk and files", 80},
	{"Workloads", 85},
	{"Controls", 999},
	{SCALING_SECTION, 90},
};
/* clang-format on */

uint32_t section_rank(const char *section)
{
	for (size_t i = 0; i < COUNT(sections); i++)
		if (starts_with(section, sections[i].title) &&
		    (!section[strlen(sections[i].title)] ||
		     matches_any(section + strlen(sections[i].title), ":* ?(*")))
			return sections[i].rank;
	return UNKNOWN_RANK;
}

const struct stat_label *find_stat(const char *label, const char *unit)
{
	for (const struct stat_label *stat = stats; stat < stats + COUNT(stats); stat++)
		if (!strcmp(stat->label, label) &&
		    (!stat->unit || !strcmp(stat->unit, unit)))
			return stat;
	return NULL;
}

/* How much of the text one alternative takes, up to a comma or the end; or 0. The value
 * is what its first #, $ or * stands for. */
static size_t match(const char *pattern, const char *text, const char **value)
{
	const char *at = text;

	for (*value = NULL; *pattern && *pattern != '|'; pattern++) {
		size_t length = *pattern == '*' ? strspn(at, LETTERS_AND_DIGITS "_")
		                : strchr("#$", *pattern) ? strspn(at, DIGITS)
		                                         : *pattern == *at;

		if (!length)
			return 0;
		length += *pattern == '$' && at[length] && strchr("kmg", at[length]);
		if (!*value && strchr("#$*", *pattern))
			*value = trimmed(at, length);
		at += length;
	}
	return !*at || *at == ',' ? (size_t)(at - text) : 0;
}

/* If the text begins with this spelling, takes it and adds to the name. */
static bool take(const struct spelling *spelling, const char **text, const char **name)
{
	const char *star = spelling->name + strcspn(spelling->name, "*"), *value;

	for (const char *at = spelling->text; *at;
	     at += strcspn(at, "|"), at += *at != 0) {
		const size_t length = match(at, *text, &value);

		if (!length)
			continue;
		*name = kept("%s%s%.*s%s%s", *name, **name ? "/" : "",
		             (int)(star - spelling->name), spelling->name,
		             !*star  ? ""
		             : value ? value
		                     : trimmed(*text, length),
		             star + (*star != 0));
		*text += length + strspn(*text + length, ", ");
		return true;
	}
	return false;
}

static bool applies(const struct spelling *spelling, const char *section,
                    const char *name)
{
	return !spelling->only ||
	       !fnmatch(spelling->only, kept("%s: %s", section, name), 0);
}

/* Adds a key for each phrase of the rest of the label, and for each axis. */
static bool take_keys(struct labelled row, const char **name)
{
	for (const struct spelling *phrase = phrases; phrase < phrases + COUNT(phrases);
	     phrase++) {
		if (!applies(phrase, row.section, *name))
			continue;
		for (size_t i = 0; i < COUNT(row.axes); i++)
			if (!fnmatch(phrase->name, row.axes[i], 0)) {
				*name = kept("%s/%s", *name, row.axes[i]);
				row.axes[i] = "";
			}
		while (take(phrase, &row.label, name) && *phrase->name == '*')
			continue;
	}
	return !*row.label && !*row.axes[0] && !*row.axes[1];
}

const char *name_of_label(struct labelled row)
{
	for (const struct spelling *which = cases; which < cases + COUNT(cases);
	     which++) {
		struct labelled rest = row;
		const char *name = "";

		if (take(which, &rest.label, &name) && take_keys(rest, &name) &&
		    applies(which, row.section, name))
			return name;
	}
	return NULL;
}
