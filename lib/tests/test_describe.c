/* What a run records of its system, on made-up /proc and /sys trees. */
#define _GNU_SOURCE /* nftw */
#include "os/describe/facts.h"
#include "os/os.h"
#include "tests/check.h"
#include "tests/tree.h"

#include <sys/utsname.h>

/* CONFIG_KASAN=y and CONFIG_HZ=300, packed by gzip. */
static const uint8_t packed[] = {0x1f, 0x8b, 0x08, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
                                 0x03, 0x73, 0xf6, 0xf7, 0x73, 0xf3, 0x74, 0x8f, 0xf7,
                                 0x76, 0x0c, 0x76, 0xf4, 0xb3, 0xad, 0xe4, 0x72, 0x86,
                                 0x70, 0x3d, 0xa2, 0x6c, 0x8d, 0x0d, 0x0c, 0xb8, 0x00,
                                 0xa4, 0x22, 0xa2, 0x8e, 0x1d, 0x00, 0x00, 0x00};

static const char *facts;

static bool said(const char *line)
{
	char whole[512];

	snprintf(whole, sizeof whole, "\nenv %s\n", line);
	return strstr(facts, whole);
}

static void collect(void)
{
	facts = kept("\n%s", take_facts());
}

static void describe(void)
{
	describe_platform();
	describe_devices("/");
	describe_limits();
	describe_settings();
	describe_boot();
	collect();
}

static void link_to(const char *target, const char *name)
{
	char path[SYSFILE_PATH] = "";

	put("", "%s", name);
	append(path, sizeof path, "%s%s", sysfile_root, name);
	CHECK(unlink(path) == 0 && symlink(target, path) == 0);
}

static void boot_options_identify_nothing(void)
{
	describe_options(
	    "cmdline",
	    "BOOT_IMAGE=/secret root=UUID=12-34 ro ip=10.0.0.1::secret hostname=secret "
	    "rd.luks.key=secret pti=off a=\"b secret\" secret.example.org 10.1.2.3 "
	    "isolcpus=1-3 clearcpuid=smap,514 mem=/secret nosmt x.y=1 -- secret");
	describe_options("empty", "root=/dev/sda1");
	collect();
	CHECK(said("cmdline ro pti=off a=... isolcpus=1-3 clearcpuid=smap,514 mem=... "
	           "nosmt x.y=1"));
	CHECK(said("empty none"));
}

static void bsd_options_are_read(void)
{
	char text[] = "ident\tsecret\noptions\tWITNESS\noptions HZ=100\noptions\tINET\n";

	describe_kernel_config(text);
	collect();
	CHECK(said("config.WITNESS y") && said("config.HZ 100"));
	CHECK(!strstr(facts, "secret") && !strstr(facts, "config.INET"));
	CHECK(said("kconfig.1 HZ=100 INET WITNESS"));
}

static void the_whole_configuration_is_kept_short(void)
{
	char text[16384] =
	    "CONFIG_IPV6_MROUTE=y\nCONFIG_IPV6=m\nCONFIG_IP=0\nCONFIG_A=0x1f\n"
	    "CONFIG_B=\"secret\"\n# CONFIG_C is not set\n";

	describe_kernel_config(text);
	collect();
	CHECK(said("kconfig.1 A=0x1f IP=0 IPV6=m 4:_MROUTE"));
	*text = '\0';
	for (int i = 1000; i < 1400; i++)
		append(text, sizeof text, "CONFIG_DRIVER_%d=y\n", i);
	describe_kernel_config(text);
	collect();
	CHECK(strstr(facts, "kconfig.1 DRIVER_1000 10:1 10:2 "));
	CHECK(strstr(facts, "kconfig.2 DRIVER_13") && !strstr(facts, "kconfig.3"));
}

static void many_debug_options_hide_no_costly_one(void)
{
	char text[8192] = "";

	for (int i = 0; i < 100; i++)
		append(text, sizeof text, "CONFIG_D%d_DEBUG=y\n", i);
	append(text, sizeof text,
	       "CONFIG_DEBUG_SG=y\nCONFIG_DEBUG_VM=y\n"
	       "# CONFIG_KASAN is not set\nCONFIG_DEBUG_PATH=\"secret\"\n");
	describe_kernel_config(text);
	collect();
	CHECK(said("config.DEBUG_VM y") && said("config.DEBUG_SG y") &&
	      said("config.D99_DEBUG y"));
	CHECK(!strstr(facts, "KASAN") && !strstr(facts, "secret"));
}

static void the_configuration_is_found(void)
{
	char path[SYSFILE_PATH] = "";
	struct utsname system;

	describe();
	CHECK(!strstr(facts, "config") && !strstr(facts, "cgroup"));
	CHECK(uname(&system) == 0);
	put("CONFIG_HZ=100", "/boot/config-%s", system.release);
	describe();
	CHECK(said("config.HZ 100"));
	put("", "/proc/config.gz");
	append(path, sizeof path, "%s/proc/config.gz", sysfile_root);
	FILE *file = fopen(path, "w");

	CHECK(file && fwrite(packed, sizeof packed, 1, file) && fclose(file) == 0);
	describe();
	CHECK(said("config.HZ 300") && said("config.KASAN y"));
}

static void settings_are_recorded(void)
{
	const char *cpus = "/sys/devices/system/cpu";

	for (int i = 0; i < 3; i++)
		put(i ? "powersave" : "performance",
		    "%s/cpufreq/policy%d/scaling_governor", cpus, i);
	put("1", "%s/intel_pstate/no_turbo", cpus);
	put("Mitigation: PTI", "%s/vulnerabilities/meltdown", cpus);
	put("Not affected", "%s/vulnerabilities/mds", cpus);
	put("always [madvise] never", "/sys/kernel/mm/transparent_hugepage/enabled");
	put("none (full) lazy ", "/sys/kernel/debug/sched/preempt");
	put("Discharging", "/sys/class/power_supply/BAT0/status");
	put("10", "/proc/sys/vm/swappiness");
	put("secret", "/proc/sys/kernel/random/boot_id");
	describe();
	CHECK(said("governor performance powersave") && said("turbo off"));
	CHECK(said("mitigation.meltdown PTI") && !strstr(facts, "mitigation.mds"));
	CHECK(said("huge_pages madvise") && said("power_source battery"));
	CHECK(said("sysctl.vm.swappiness 10") && said("preempt full"));
	CHECK(strstr(facts, "\nenv boot ") && !strstr(facts, "secret"));
}

static void the_disk_is_found_under_lvm(void)
{
	for (int fd = 0; fd < 64; fd++)
		put("mnt_id:\t7", "/proc/self/fdinfo/%d", fd);
	put("70 1 8:0 / /x rw - xfs /dev/sda rw\n"
	    "7 1 0:40 /secret /secret rw,noatime shared:1 - btrfs /dev/mapper/secret "
	    "rw,compress=zstd:3,subvol=/secret,addr=10.0.0.1,x=secret",
	    "/proc/self/mountinfo");
	link_to("../dm-0", "/dev/mapper/secret");
	link_to("/nowhere/nvme", "/sys/disk/device/device/driver");
	put("[none] kyber", "/sys/disk/queue/scheduler");
	put("2", "/sys/disk/p2/partition");
	link_to("../../../../disk/p2", "/sys/class/block/dm-0/slaves/p2");
	link_to("../e1000e", "/sys/class/net/secret/device/driver");
	describe();
	CHECK(said("mount_options rw noatime compress=zstd:3 x=..."));
	CHECK(said("disk_driver dm on nvme") && said("io_scheduler none"));
	CHECK(said("net_drivers e1000e") && !strstr(facts, "secret"));
}

static void the_tightest_limits_count(void)
{
	put("1 0 0:1 / /two rw - cgroup2 none rw\n"
	    "2 0 0:2 /secret /one rw - cgroup none rw,cpu,cpuacct",
	    "/proc/self/mountinfo");
	put("3:cpu,cpuacct:/secret\n0::/secret/job", "/proc/self/cgroup");
	put("max 100000", "/two/secret/job/cpu.max");
	put("150000 100000", "/two/secret/cpu.max");
	put("536870912", "/two/secret/job/memory.high");
	put("-1", "/one/cpu.cfs_quota_us");
	put("100000", "/one/cpu.cfs_period_us");
	describe();
	CHECK(said("cgroup.cpu 1.5") && said("cgroup.memory 512") &&
	      said("cgroup.io unlimited"));
	put("50000", "/one/cpu.cfs_quota_us");
	put("8:0 rbps=1000", "/two/secret/io.max");
	describe();
	CHECK(said("cgroup.cpu 0.5") && said("cgroup.io limited") &&
	      !strstr(facts, "secret"));
}

static void load_is_read(void)
{
	struct os_cpu_times times = {0};

	CHECK(os_running_tasks() < 0 && os_cpu_times(&times));
	put("cpu  1 2 4 8 16 32 64 128 0 0\ncpu0 9 9\nprocs_running 3", "/proc/stat");
	CHECK(!os_cpu_times(&times) && times.user == 3 && times.system == 4);
	CHECK(times.idle == 24 && times.interrupt == 96 && times.stolen == 128);
	CHECK(os_running_tasks() == 2 && os_load_average() >= 0);
}

int main(void)
{
	RUN(boot_options_identify_nothing);
	RUN(bsd_options_are_read);
	RUN(the_whole_configuration_is_kept_short);
	RUN(many_debug_options_hide_no_costly_one);
	RUN_ON_TREE(the_configuration_is_found);
	RUN_ON_TREE(settings_are_recorded);
	RUN_ON_TREE(the_disk_is_found_under_lvm);
	RUN_ON_TREE(the_tightest_limits_count);
	RUN_ON_TREE(load_is_read);
	return TESTS_STATUS;
}
