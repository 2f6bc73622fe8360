/* What the kernel of a BSD or of macOS says through sysctl and statfs. */
#include "os/describe/facts.h"
#include "os/sysctl.h"

#ifdef __FreeBSD__
#include <sys/param.h>

#include <sys/mount.h>
#endif

static const struct {
	const char *name, *key; /* without a key, it is sysctl.NAME */
	bool text;
} variables[] = {
    {"vm.pmap.pti", "mitigation.pti", false},
    {"hw.ibrs_active", "mitigation.ibrs", false},
    {"hw.spec_store_bypass_disable_active", "mitigation.ssb", false},
    {"hw.mds_disable_state", "mitigation.mds", true},
    {"machdep.idle", "idle_driver", true},
    {"kern.timecounter.hardware", "clock_source", true},
    {"kern.sched.name", NULL, true},
    {"kern.eventtimer.timer", NULL, true},
    {"hw.acpi.cpu.cx_lowest", NULL, true},
    {"net.inet.tcp.cc.algorithm", NULL, true},
    {"debug.witness.watch", NULL, false},
    {"kern.elf64.aslr.enable", NULL, false},
    {"machdep.hyperthreading_allowed", NULL, false},
    {"vm.pmap.pg_ps_enabled", NULL, false},
    {"vm.pmap.superpages_enabled", NULL, false},
    {"vfs.read_max", NULL, false},
    {"net.inet.tcp.sendspace", NULL, false},
    {"net.inet.tcp.recvspace", NULL, false},
    {"net.local.stream.sendspace", NULL, false},
    {"net.local.stream.recvspace", NULL, false},
};

static void describe_variables(os_fact *fact)
{
	for (size_t i = 0; i < COUNT(variables); i++) {
		const char *name = variables[i].name;

		fact(variables[i].key ? variables[i].key : kept("sysctl.%s", name),
		     variables[i].text ? variable_text(name) : variable_number(name));
	}
}

#ifdef __FreeBSD__
static void describe_mount(const char *scratch, os_fact *fact)
{
	static const struct {
		uint64_t flag;
		const char *name;
	} flags[] = {{MNT_SYNCHRONOUS, "sync"},
	             {MNT_ASYNC, "async"},
	             {MNT_NOATIME, "noatime"},
	             {MNT_SOFTDEP, "soft-updates"},
	             {MNT_SUJ, "journaled"}};
	struct statfs status;
	char options[80] = "";

	if (statfs(scratch, &status))
		return;
	append(options, sizeof options, status.f_flags & MNT_RDONLY ? "ro" : "rw");
	for (size_t i = 0; i < COUNT(flags); i++)
		if (status.f_flags & flags[i].flag)
			append(options, sizeof options, ",%s", flags[i].name);
	fact("mount_options", options);
}
#else
#define describe_mount(scratch, fact) (void)(scratch)
#endif

void describe_bsd(const char *scratch, os_fact *fact)
{
	const char *slack = variable_number("kern.timecounter.alloweddeviation");
	uint64_t id[2];
	int clock[CLOCK_FIELDS];

	describe_mount(scratch, fact);
	describe_variables(fact);
	if (*slack)
		fact("timer_slack", kept("%s%%", slack));
	if (sysctl_read("kern.clockrate", clock, sizeof clock))
		fact("tick_rate", kept("%d", clock[CLOCK_HZ]));
	fact("boot", hashed(sysctl_read("kern.boot_id", id, sizeof id) == sizeof id
	                        ? kept("%jx %jx", (uintmax_t)id[0], (uintmax_t)id[1])
	                        : variable_text("kern.bootsessionuuid")));
	describe_options("cmdline", variable_text("kern.bootargs"), ' ', fact);
	describe_kernel_config(kept("%s", variable_text("kern.conftxt")), fact);
}
