#include "work/files.h"

static uint64_t blocks_before;

void need_real_disk(void)
{
	if (os_filesystem_in_memory(probe_scratch()))
		skip("the scratch directory is in memory, not on a disk");
}

void make_cold(int fd, uint64_t size)
{
	if (size != (size_t)size)
		skip("%s is more than this build can address", size_text(size).s);
	xsync(fd);
	/* Pages that are still being read ahead survive an eviction. */
	for (int tries = 0; tries < 5; tries++) {
		if (os_evict(fd))
			skip_or_fail("cache eviction");
		probe_alive();
		blocks_before = os_input_blocks();
		if ((uint64_t)MUST_OR_SKIP(os_cached_pages(fd, size), "mincore") *
		        page_size() <=
		    size / 100)
			return;
		usleep(10000);
	}
	skip("the file stayed in the cache after eviction");
}

void add_disk_reads(uint64_t blocks)
{
	blocks_before -= blocks;
}

void need_disk_reads(uint64_t bytes)
{
	struct rusage used;

	probe_pause();

	const uint64_t blocks_read = os_input_blocks() - blocks_before;
	const bool enough =
	    blocks_read &&
	    blocks_read * os_input_block(probe_scratch()) >= bytes / 10 * 9;

	probe_resume();
	if (enough)
		return;
	if (!strcmp(os_filesystem_type(probe_scratch()).s, "zfs"))
		skip("ZFS keeps the file in its own cache, the ARC: use a dataset with "
		     "primarycache=metadata");
	/* This process wrote the file, so a kernel that counts has counted something. */
	MUST(getrusage(RUSAGE_SELF, &used));
	if (!blocks_read && !used.ru_inblock && !used.ru_oublock)
		skip("no I/O accounting in this kernel or file system, so a read cannot "
		     "be shown to be cold");
	skip("the kernel read too little from a disk: some cache still had the file");
}

void need_direct(int fd)
{
	/* Some file systems take the flag, and refuse only the transfer. */
	on_failure.if_invalid =
	    "this file system refuses direct I/O (O_DIRECT), or the size: it needs whole "
	    "sectors, which are 4k on some drives";
	MUST_OR_SKIP(os_set_direct(fd), "direct I/O");
}
