#include "work/cold.h"

#include <sys/mman.h>
#include <sys/resource.h>

void need_real_disk(void)
{
	if (os_filesystem_in_memory(probe_scratch()))
		skip("the scratch directory is in memory, not on a disk");
}

static uint64_t cached_pages(int fd, uint64_t size)
{
	void *map = xmmap(size, PROT_READ, MAP_SHARED, fd);
	const int64_t pages = os_resident_pages(map, size);

	if (pages < 0)
		skip_or_fail("mincore");
	xmunmap(map, size);
	return (uint64_t)pages;
}

void make_cold(int fd, uint64_t size)
{
	MUST(fsync(fd));
	/* Pages that are still being read ahead survive an eviction. */
	for (int tries = 0; tries < 5; tries++) {
		if (os_evict(fd))
			skip_or_fail("cache eviction");
		probe_alive();
		if (cached_pages(fd, size) * page_size() <= size / 100)
			return;
		usleep(10000);
	}
	skip("the file stayed in the cache after eviction");
}

static double ns_of(struct timeval time)
{
	return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

struct usage usage_now(void)
{
	struct rusage self;

	MUST(getrusage(RUSAGE_SELF, &self));
	return (struct usage){(uint64_t)(self.ru_minflt + self.ru_majflt),
	                      (uint64_t)self.ru_majflt, (uint64_t)self.ru_inblock,
	                      ns_of(self.ru_utime), ns_of(self.ru_stime)};
}

struct usage usage_since(struct usage before)
{
	const struct usage now = usage_now();

	return (struct usage){
	    now.faults - before.faults, now.major_faults - before.major_faults,
	    now.blocks_read - before.blocks_read, now.user_ns - before.user_ns,
	    now.system_ns - before.system_ns};
}

void need_disk_reads(struct usage used)
{
	if (!used.blocks_read)
		skip("the kernel counted no reads from a disk: some cache still had the "
		     "file");
}
