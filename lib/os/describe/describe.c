/*
 * Asks every source that any system has: one that this system lacks gives no fact.
 * Here are the CPU, the C library, and what lies between them.
 */
#include "os/common.h"
#include "os/describe/facts.h"

#include <string.h>
#include <unistd.h>

static const char *cpuinfo(const char *key)
{
	return kept("%s", sysfile_field("/proc", "cpuinfo", key).s);
}

static const char *cpu_model(void)
{
	/* Each architecture has its own word for it. */
	static const char *const keys[] = {"model name", "Model Name", "cpu model", "cpu",
	                                   "uarch"};
	const char *model = cpuid_model();

	if (!*model && *cpuinfo("CPU part"))
		return kept("Arm implementer %s part %s", cpuinfo("CPU implementer"),
		            cpuinfo("CPU part"));
	for (size_t i = 0; !*model && i < COUNT(keys); i++)
		model = cpuinfo(keys[i]);
	if (!*model)
		model = variable_text("machdep.cpu.brand_string");
	return *model ? model : variable_text("hw.model");
}

static const char *libc_name(void)
{
#if defined(__UCLIBC__)
	return "uClibc";
#elif defined(__GLIBC__)
	static char version[64];

	confstr(_CS_GNU_LIBC_VERSION, version, sizeof version);
	return version;
#elif defined(__BIONIC__)
	return "bionic";
#elif defined(__DEFINED_size_t)
	return "musl"; /* it has no macro of its own, but its headers set this */
#elif defined(__FreeBSD__)
	return "FreeBSD libc"; /* it has no version but the system's */
#else
	return "system";
#endif
}

/* As cpuid_hypervisor, with the firmware's or the kernel's word where the CPU has none.
 */
static const char *hypervisor(void)
{
	static const struct {
		const char *directory, *file, *start, *name;
	} signs[] = {
	    {"/sys/class/dmi/id", "product_name", "KVM", "kvm"},
	    {"/sys/class/dmi/id", "sys_vendor", "QEMU", "qemu"},
	    {"/sys/class/dmi/id", "sys_vendor", "VMware", "vmware"},
	    {"/sys/class/dmi/id", "product_name", "Virtual Machine", "hyper-v"},
	    {"/sys/hypervisor", "type", "xen", "xen"},
	    {"/proc/device-tree", "compatible", "linux,dummy-virt", "hypervisor"},
	};
	const char *name = cpuid_hypervisor();

	for (size_t i = 0; !*name && i < COUNT(signs); i++)
		if (starts_with(file_text(signs[i].directory, signs[i].file),
		                signs[i].start))
			name = signs[i].name;
	return *name ? name : variable_text("kern.vm_guest");
}

static const char *container(void)
{
	if (find_files("/run/.containerenv").count)
		return "podman";
	if (find_files("/.dockerenv").count)
		return "docker";
	if (!strcmp(variable_number("security.jail.jailed"), "1"))
		return "jail";
	return file_text("/run/systemd", "container");
}

static const char *virtual_layers(void)
{
	const char *inner = container(), *outer = hypervisor();

	if (!*inner)
		return outer;
	return *outer && strcmp(outer, "none") != 0 ? kept("%s on %s", inner, outer)
	                                            : inner;
}

void os_describe(const char *scratch, os_fact *fact)
{
	fact("cpu", cpu_model());
	fact("libc", libc_name());
	fact("virtual", virtual_layers());
	describe_devices(scratch, fact);
	describe_limits(fact);
	describe_settings(fact);
	describe_boot(fact);
	describe_bsd(scratch, fact);
}
