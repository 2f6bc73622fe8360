#include "probe/cleanup.h"

#include <sys/sem.h>
#include <sys/stat.h>

#include "os/process_tree.h"
#include "probe/request.h"
#include "probe/scratch.h"

/* Shared by all of the probe's processes. */
static struct {
	atomic_int group;
	atomic_int semaphore_count;
	int semaphores[MAX_COPIES];
	char scratch[4096];
} * owned;

static int scratch_lock = -1;

void cleanup_prepare(void)
{
	owned = xshared(sizeof *owned);
}

void cleanup_join_group(pid_t copy)
{
	int none = 0;

	atomic_compare_exchange_strong(&owned->group, &none, copy);
	if (setpgid(copy, owned->group) && copy == getpid())
		fail_errno("setpgid");
}

pid_t cleanup_group(void)
{
	return owned->group;
}

bool cleanup_make_scratch(const char *root)
{
	scratch_remove_abandoned(root);
	scratch_lock = scratch_make(root, owned->scratch, sizeof owned->scratch);
	return scratch_lock >= 0;
}

const char *probe_scratch(void)
{
	static _Thread_local char path[4200];

	if (*path)
		return path;
	if (!*owned->scratch)
		fail("the case needs the FILES flag");
	append(path, sizeof path, "%s/%d", owned->scratch, probe_copy());
	MUST(mkdir(path, 0700));
	return path;
}

void probe_own_semaphores(int id)
{
	owned->semaphores[owned->semaphore_count++] = id + 1;
}

void cleanup_processes(unsigned grace_ms)
{
	end_tree(&(pid_t){owned->group}, grace_ms);
	owned->group = 0;
}

void cleanup_files(void)
{
	while (owned->semaphore_count) {
		int *slot = &owned->semaphores[--owned->semaphore_count];

		if (*slot)
			semctl(*slot - 1, 0, IPC_RMID);
		*slot = 0;
	}
	if (scratch_lock >= 0)
		close(scratch_lock);
	scratch_lock = -1;
	if (*owned->scratch)
		scratch_remove(owned->scratch);
	*owned->scratch = '\0';
}
