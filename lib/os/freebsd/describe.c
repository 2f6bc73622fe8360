/* What sysctl and statfs say. A variable that this kernel lacks is left out. */
#include <sys/param.h>

#include <stdio.h>
#include <string.h>
#include <sys/mount.h>

#include "os/common.h"
#include "os/sysctl.h"

static const struct {
	const char *name, *key; /* without a key, it is sysctl.NAME */
	bool text;
} variables[] = {
    {"vm.pmap.pti", "mitigation.pti", false},
    {"hw.ibrs_active", "mitigation.ibrs", false},
    {"hw.spec_store_bypass_disable_active", "mitigation.ssb", false},
    {"hw.mds_disable_state", "mitigation.mds", true},
    {"machdep.idle", "idle_driver", true},
    {"kern.sched.name", NULL, true},
    {"kern.eventtimer.timer", NULL, true},
    {"hw.acpi.cpu.cx_lowest", NULL, true},
    {"net.inet.tcp.cc.algorithm", NULL, true},
    {"debug.witness.watch", NULL, false},
    {"kern.elf64.aslr.enable", NULL, false},
    {"kern.timecounter.alloweddeviation", NULL, false},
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
		char key[80], value[128] = "";
		uint64_t count;

		if (variables[i].text)
			sysctl_text(name, value, sizeof value);
		else if (sysctl_count(name, &count))
			snprintf(value, sizeof value, "%d", (int)count);
		snprintf(key, sizeof key, "sysctl.%s", name);
		if (*value)
			fact(variables[i].key ? variables[i].key : key, value);
	}
}

static void describe_virtual(os_fact *fact)
{
	const char *hypervisor = common_hypervisor();
	char guest[32], layers[64] = "";
	uint64_t jailed;

	if (!sysctl_text("kern.vm_guest", guest, sizeof guest))
		return;
	/* The kernel knows fewer hypervisors by name than the CPU does. */
	if (!strcmp(guest, "generic") && hypervisor && *hypervisor)
		snprintf(guest, sizeof guest, "%s", hypervisor);
	if (sysctl_count("security.jail.jailed", &jailed) && jailed)
		append(layers, sizeof layers, "jail");
	if (strcmp(guest, "none") != 0)
		append(layers, sizeof layers, "%s%s", *layers ? " on " : "", guest);
	fact("virtual", *layers ? layers : "none");
}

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

void os_describe(const char *scratch, os_fact *fact)
{
	char model[128];

	if (!common_describe_cpu(fact) && sysctl_text("hw.model", model, sizeof model))
		fact("cpu", model);
	common_describe_libc(fact);
	describe_virtual(fact);
	describe_mount(scratch, fact);
	describe_variables(fact);
	describe_bsd_kernel(fact);
}
