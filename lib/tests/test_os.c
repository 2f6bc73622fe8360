/* The OS layer, on this system and on made-up /proc and /sys trees. */
#define _GNU_SOURCE /* nftw */
#include "base/build.h"
#include "os/common.h"
#include "os/sysfile.h"
#include "tests/check.h"
#include "tests/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static struct os_cpu cpus[OS_MAX_CPUS];

static void pinning_narrows_the_cpus(void)
{
	static int ids[OS_MAX_CPUS];
	const int count = os_cpus(cpus), absent = OS_MAX_CPUS;

	CHECK(count >= 1);
	for (int i = 0; i < count; i++)
		ids[i] = cpus[i].id;
	CHECK(os_pin(&absent, 1) < 0);
	if (errno == ENOSYS)
		return;
	CHECK(os_pin(&ids[count - 1], 1) == 0);
	CHECK(os_cpus(cpus) == 1 && cpus[0].id == ids[count - 1]);
	CHECK(os_pin(ids, count) == 0 && os_cpus(cpus) == count);
}

static void rlimits_bound_memory(void)
{
	struct rlimit before;

	CHECK(getrlimit(RLIMIT_DATA, &before) == 0);
	const struct rlimit tight = {40 * MIB, before.rlim_max};
	CHECK(setrlimit(RLIMIT_DATA, &tight) == 0);
	const uint64_t room = common_within_rlimits(GIB, 0, 10 * MIB);
	const uint64_t none = common_within_rlimits(GIB, 0, 50 * MIB);
	CHECK(setrlimit(RLIMIT_DATA, &before) == 0);
	CHECK(room == 30 * MIB && none == 1);
}

static void a_process_knows_itself(void)
{
	CHECK(os_getpid() == getpid());
}

static void cpu_lists_are_read(void)
{
	const char *list = "0-3,511,9-2";
	int first, last;

	CHECK(sysfile_next_range(&list, &first, &last) && first == 0 && last == 3);
	CHECK(sysfile_next_range(&list, &first, &last) && first == 511 && last == 511);
	CHECK(!sysfile_next_range(&list, &first, &last));
}

static void no_proc_or_sys_is_survived(void)
{
	struct os_cache caches[OS_MAX_CACHES];
	const int last = os_cpus(cpus) - 1;

	CHECK(last == 0 || cpus[0].core != cpus[last].core);
	CHECK(cpus[0].cache == cpus[last].cache && cpus[last].node == 0);
	CHECK(os_caches(cpus[0].id, caches) == 0);
	CHECK(os_memory_available() > 0);
}

static void put_cache(int cpu, int index, const char *type, const char *size,
                      const char *shared)
{
	const char *const files[][2] = {{"type", type},
	                                {"size", size},
	                                {"shared_cpu_list", shared},
	                                {"coherency_line_size", "128"}};

	for (size_t i = 0; i < COUNT(files); i++)
		put(files[i][1], "/sys/devices/system/cpu/cpu%d/cache/index%d/%s", cpu,
		    index, files[i][0]);
}

static void instruction_caches_are_left_out(void)
{
	struct os_cache caches[OS_MAX_CACHES];

	put_cache(511, 0, "Data", "48K", "511");
	put_cache(511, 1, "Instruction", "32K", "511");
	put_cache(511, 2, "Unified", "1280K", "511");
	CHECK(os_caches(511, caches) == 2);
	CHECK(caches[0].size == 48 * KIB && caches[1].size == 1280 * KIB);
	CHECK(caches[0].line == 128);
}

static void topology_groups_cpus(void)
{
	const int last = os_cpus(cpus) - 1, first_id = cpus[0].id,
	          last_id = cpus[last].id;

	for (int i = 0; i <= last; i++)
		put("0-9999",
		    "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list",
		    cpus[i].id);
	put("0,2", "/sys/devices/system/node/online");
	put("0-4095", "/sys/devices/system/node/node2/cpulist");
	for (int level = 0; level < 3; level++)
		put_cache(first_id, level, "Unified", "1M",
		          size_text((uint64_t)first_id).s);
	os_cpus(cpus);
	CHECK(cpus[0].core == cpus[last].core && cpus[last].node == 2);
	CHECK(first_id == last_id || cpus[0].cache != cpus[last].cache);
	put_cache(first_id, 3, "Unified", "8M", "0-4095");
	os_cpus(cpus);
	CHECK(cpus[0].cache == cpus[last].cache);
}

static void cores_with_only_their_own_caches_share_a_hidden_one(void)
{
	const int last = os_cpus(cpus) - 1;

	for (int i = 0; i <= last; i++) {
		char own[16] = "";

		append(own, sizeof own, "%d", cpus[i].id);
		put(own, "/sys/devices/system/cpu/cpu%s/topology/thread_siblings_list",
		    own);
		put_cache(cpus[i].id, 0, "Data", "64K", own);
		put_cache(cpus[i].id, 1, "Instruction", "64K", own);
		put_cache(cpus[i].id, 2, "Unified", "1024K", own);
	}
	os_cpus(cpus);
	CHECK(cpus[0].cache == cpus[last].cache && cpus[0].hidden_cache &&
	      cpus[last].hidden_cache);
	put_cache(cpus[0].id, 2, "Unified", "1024K", "0-4095");
	os_cpus(cpus);
	CHECK(cpus[0].cache == cpus[last].cache && !cpus[last].hidden_cache);
}

static void small_cores_are_told_from_large_ones(void)
{
	const int last = os_cpus(cpus) - 1;

	CHECK(cpus[last].capacity == OS_FULL_CAPACITY);
	put("0-4095", "/sys/devices/cpu_atom/cpus");
	put("446", "/sys/devices/system/cpu/cpu%d/cpu_capacity", cpus[0].id);
	os_cpus(cpus);
	CHECK(cpus[0].capacity == 446 && (!last || cpus[last].capacity == 512));
}

static void cgroup2_limits_count_up_the_tree(void)
{
	put("MemFree: 1 kB\nMemAvailable:   102400 kB", "/proc/meminfo");
	CHECK(os_memory_available() == 100 * MIB);
	put("1:name=systemd:/other\n0::/a/b", "/proc/self/cgroup");
	put("30 1 0:26 / /c\\040g rw shared:4 - cgroup2 none rw", "/proc/self/mountinfo");
	put("max", "/c g/a/b/memory.max");
	put("9000", "/c g/a/memory.max");
	put("5000", "/c g/a/memory.current");
	put("file 4000\ninactive_file 1000\nactive_file 500", "/c g/a/memory.stat");
	CHECK(os_memory_available() == 5500);
	put("2000", "/c g/a/b/memory.high");
	CHECK(os_memory_available() == 2000);
	put("3000", "/c g/a/b/memory.current");
	CHECK(os_memory_available() == 1);
}

static void cgroup1_limit_is_found_in_a_container(void)
{
	put("MemAvailable: 102400 kB", "/proc/meminfo");
	put("5:cpu:/\n4:blkio,memory:/box/1", "/proc/self/cgroup");
	put("8 1 0:2 / /cpu rw - cgroup cgroup rw,cpu\n"
	    "9 1 0:3 /box/1 /mem rw - cgroup cgroup rw,blkio,memory",
	    "/proc/self/mountinfo");
	put("1", "/cpu/memory.limit_in_bytes");
	put("9000", "/mem/memory.limit_in_bytes");
	put("5000", "/mem/memory.usage_in_bytes");
	put("inactive_file 1\ntotal_inactive_file 1000", "/mem/memory.stat");
	CHECK(os_memory_available() == 5000);
}

static void keys_match_whole(void)
{
	put("cpu family\t: 6\ncpufreq: 1\ncpu\t\t: POWER9", "/proc/cpuinfo");
	CHECK(!strcmp(sysfile_field("/proc", "cpuinfo", "cpu").s, "POWER9"));
}

static void filesystem_is_named_by_its_mount(void)
{
	const int next_fd = dup(STDOUT_FILENO);

	close(next_fd);
	put("pos:\t0\nmnt_id:\t7", "/proc/self/fdinfo/%d", next_fd);
	put("6 1 0:1 / / rw - xfs a rw\n7 6 0:2 / /x rw - ext3 b rw",
	    "/proc/self/mountinfo");
	CHECK_TEXT(os_filesystem_type(".").s, "ext3");
	CHECK_TEXT(os_filesystem_type("no such path").s, "unknown");
}

static void freebsd_topology_is_read(void)
{
	char spec[] =
	    "<groups>\n <group level=\"1\" cache-level=\"0\">\n"
	    "<cpu count=\"6\" mask=\"3f,0\">0, 1, 2, 3, 4, 5</cpu>\n<children>\n"
	    "<group level=\"2\" cache-level=\"3\">\n"
	    "<cpu count=\"4\" mask=\"f,0\">0, 1, 2, 3</cpu>\n<children>\n"
	    "<group level=\"3\" cache-level=\"2\">\n"
	    "<cpu count=\"2\" mask=\"c,0\">2, 3</cpu>\n"
	    "<flags><flag name=\"THREAD\">THREAD group</flag></flags>\n"
	    "</group>\n</children>\n</group>\n"
	    "<group level=\"2\" cache-level=\"3\">\n"
	    "<cpu count=\"2\" mask=\"30,0\">4, 5</cpu>\n"
	    "</group>\n</children>\n</group>\n</groups>\n";

	for (int i = 0; i < 5; i++)
		cpus[i] = (struct os_cpu){.id = i + 1, .core = i + 1};
	apply_topology_spec(spec, cpus, 5);
	CHECK(cpus[0].core != cpus[1].core && cpus[1].core == cpus[2].core);
	CHECK(cpus[3].core != cpus[4].core);
	CHECK(cpus[0].cache == cpus[2].cache && cpus[2].cache != cpus[3].cache);
	CHECK(cpus[3].cache == cpus[4].cache);
}

int main(void)
{
	RUN(pinning_narrows_the_cpus);
	RUN(rlimits_bound_memory);
	RUN(a_process_knows_itself);
	RUN(cpu_lists_are_read);
	RUN(freebsd_topology_is_read);
	RUN_ON_TREE(no_proc_or_sys_is_survived);
	RUN_ON_TREE(instruction_caches_are_left_out);
	RUN_ON_TREE(topology_groups_cpus);
	RUN_ON_TREE(cores_with_only_their_own_caches_share_a_hidden_one);
	RUN_ON_TREE(small_cores_are_told_from_large_ones);
	RUN_ON_TREE(cgroup2_limits_count_up_the_tree);
	RUN_ON_TREE(cgroup1_limit_is_found_in_a_container);
	RUN_ON_TREE(keys_match_whole);
	RUN_ON_TREE(filesystem_is_named_by_its_mount);
	return TESTS_STATUS;
}
