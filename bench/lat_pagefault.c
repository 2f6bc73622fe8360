/* The cost of a page fault, of each kind. */
#include <signal.h>
#include <sys/wait.h>

#include "work/files.h"

enum kind { IN_CACHE, FROM_DISK, ANONYMOUS, HUGE_ANON, COPIED, SHARED, PRIVATE };

static uint64_t size;
static _Thread_local uint64_t passes, faults;
static struct cached_file file;
static _Thread_local int written;
static char *shared_with_child;

static void set_up(void)
{
	const enum kind kind = probe_variant();

	if (kind == FROM_DISK && probe_operand())
		bad_usage("the disk case evicts its file, so it takes no FILE");
	if (kind == FROM_DISK)
		need_real_disk();
	if (kind == IN_CACHE || kind == FROM_DISK) {
		file = cached_file(probe_operand() && !probe_typed("size") ? 0 : size);
		size = file.size;
	}
	/* A fault zeroes all of a huge page, however little of it is touched. */
	if (kind == HUGE_ANON)
		size = whole_pages(size, HUGE_PAGES);
	if (kind == COPIED)
		shared_with_child = touched_buffer(size, NORMAL_PAGES);
	if (kind == SHARED || kind == PRIVATE)
		written = memory_file(size);
}

/* Only this is timed. A file's pages are read, and others written. */
static void touch(char *map)
{
	const uint64_t faults_before = os_thread_faults();
	uint64_t sum = 0;

	probe_resume();
	if (file.path)
		for (uint64_t at = 0, page = page_size(); at < size; at += page)
			sum += (unsigned char)map[at];
	else
		touch_pages(map, size);
	probe_pause();

	faults += os_thread_faults() - faults_before;
	check_sum(sum, file.page_sum);
	passes++;
}

static void fault_in_mapping(enum kind kind)
{
	const enum pages pages = kind == HUGE_ANON ? HUGE_PAGES : NORMAL_PAGES;

	if (kind == FROM_DISK)
		make_cold(file.fd, size);

	char *map = file.path ? xmmap(size, PROT_READ, MAP_SHARED, file.fd)
	            : written ? xmmap(size, PROT_READ | PROT_WRITE,
	                              kind == SHARED ? MAP_SHARED : MAP_PRIVATE, written)
	                      : fresh_buffer(size, pages);

	if (kind == FROM_DISK)
		MUST(madvise(map, size, MADV_RANDOM));
	touch(map);
	if (kind == FROM_DISK)
		need_disk_reads(size);
	if (pages == HUGE_PAGES && !got_huge_pages(map, size))
		skip("the kernel did not grant huge pages");
	xmunmap(map, size);
	PROVE(!written || was_touched(written, size) == (kind == SHARED),
	      "only a shared mapping's writes must reach the file");
}

static void fault_shared(void)
{
	const pid_t child = xfork();

	if (!child)
		for (;;)
			pause();
	now_ns(); /* the clock's own pages are shared too */
	touch(shared_with_child);
	MUST(kill(child, SIGKILL));
	MUST(waitpid(child, NULL, 0));
}

OPERATION(fill)
{
	/* More than the size must not be filled. */
	char *map =
	    fresh_buffer(size, whole_pages(size, LARGEST_PAGES) == size ? LARGEST_PAGES
	                                                                : NORMAL_PAGES);

	touch_pages(map, size);
	xmunmap(map, size);
}

static void check_faults(struct tally *tally)
{
	if (tally->minor_faults < tally->ops)
		skip("this system counts no page faults");
}

REPEAT(run, (probe_pause(), fault_in_mapping(probe_variant()), probe_resume()))
REPEAT(run_shared, (probe_pause(), fault_shared(), probe_resume()))

static void count_faults(struct tally *tally)
{
	const enum kind kind = probe_variant();
	const uint64_t pages = tally->ops * ((size + page_size() - 1) / page_size());
	const double each = tally->ns / (double)pages;

	if (!faults)
		skip("no page fault was counted; a kernel may map a small file at once");
	probe_per_op((double)faults / (double)passes);
	if (kind == HUGE_ANON && faults / passes > size / page_size() / 2) {
		probe_per_op((double)size / (double)os_huge_page_size());
		tally->note = "for a huge page, made by a fault on each of its pages";
	}
	probe_report((struct figure){
	    "page", "per page", each,
	    .role = kind == IN_CACHE || kind == HUGE_ANON ? BESIDE : DETAIL,
	    .spread = tally->spread, .calm = calm_in_proportion(tally, each)});
}

static void prepare(void)
{
	if (probe_operand())
		probe_choose("file");
}

static const struct probe_param params[] = {
    {"size", "how much is mapped", PARAM_SIZE, &size, "4m", .min = 4 * KIB, .memory = 1},
    PRIVATE_FILE_PARAM,
};

static const struct probe_case cases[] = {
    {"file", "fault, cached file",
     "Reading a byte of each page of a new mapping, per fault that the kernel counted "
     "and per page: one fault may map many. mmap and munmap are left out.",
     set_up, run, count_faults, .variant = IN_CACHE, .flags = FILES},
    {"anon", "fault, anonymous",
     "A first write to new memory, which the kernel must zero.", set_up, run,
     count_faults, .variant = ANONYMOUS, .scaling = "", .flags = THREAD_SAFE | STREAMS,
     .guards = "slower page allocation, cgroup charging and LRU locks"},
    {"cow", "fault, copy on write", "A first write to a page shared with a forked child.",
     set_up, run_shared, count_faults, .variant = COPIED, .flags = STREAMS, .buffers = 2},
    {"shared", "write fault, shared file",
     "A first write to a page of a new shared mapping of a file in memory.", set_up, run,
     count_faults, .variant = SHARED, .flags = THREAD_SAFE,
     .guards = "slower dirtying and accounting of file pages"},
    {"private", "write fault, private file",
     "The same in a private mapping, so the page is copied.", set_up, run, count_faults,
     .variant = PRIVATE, .detail = "", .flags = THREAD_SAFE | STREAMS, .buffers = 2,
     .guards = "slower allocation and charging of the copy"},
    {"huge", "fault, huge page",
     "A first write to a transparent huge page; the size is rounded up to whole ones.",
     set_up, run, count_faults, .variant = HUGE_ANON, .flags = STREAMS},
    {"fill", "map, fill and unmap",
     "New memory, asking for huge pages if they divide the size and taking what is "
     "granted: for the whole size.",
     .run = fill, .finish = check_faults, .detail = "size=4m", .flags = STREAMS},
    {"disk", "fault, from disk", "A read of an evicted file, with read-ahead off.",
     set_up, run, count_faults, .variant = FROM_DISK, .headline = "size=1m",
     .flags = FILES | DISK, .cost_ms = 100},
};

PROBE("lat_pagefault", "The cost of page faults.", MAPPINGS, LATENCY, CASES(cases),
      PARAMS(params), .operand = FILE_OPERAND, .prepare = prepare)
