#include <sys/param.h>

#include <sys/mman.h>
#include <sys/sysctl.h>
#include <sys/user.h>
#include <unistd.h>

#include "base/base.h"
#include "os/os.h"

/* The list of mappings is not put on the heap, which is what is being measured. */
uint64_t os_resident_bytes(void)
{
	const int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_VMMAP, getpid()};
	size_t size = 0;
	uint64_t pages = 0;

	if (sysctl(name, COUNT(name), NULL, &size, NULL, 0))
		return 0;
	const size_t room = size *= 2;
	char *list =
	    mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);

	if (list == MAP_FAILED)
		return 0;
	if (sysctl(name, COUNT(name), list, &size, NULL, 0))
		size = 0;
	for (size_t at = 0; at < size;) {
		const struct kinfo_vmentry *mapping = (const void *)(list + at);

		if (mapping->kve_type != KVME_TYPE_VNODE &&
		    mapping->kve_start != (uintptr_t)list)
			pages += (uint64_t)mapping->kve_resident;
		at += (size_t)mapping->kve_structsize;
	}
	munmap(list, room);
	return pages * (uint64_t)getpagesize();
}
