/* The CPU, the C library, and what lies between them. */
#include "os/common.h"
#include "os/describe/facts.h"

#include <string.h>
#include <unistd.h>

static void describe_cpu(void)
{
	/* Each architecture has its own word for it. */
	static const char *const fields[] = {"model name", "Model Name", "cpu model",
	                                     "cpu", "uarch"};

	fact("cpu", cpuid_model());
	if (*cpuinfo("CPU part"))
		fact("cpu", kept("Arm implementer %s part %s", cpuinfo("CPU implementer"),
		                 cpuinfo("CPU part")));
	for (size_t i = 0; i < COUNT(fields); i++)
		fact("cpu", cpuinfo(fields[i]));
	fact("cpu", variable_text("machdep.cpu.brand_string"));
	fact("cpu", variable_text("hw.model"));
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

/* By the firmware's or the kernel's word, where the CPU has none. */
static const char *hypervisor(void)
{
	static const struct {
		const char *file, *start, *name;
	} signs[] = {
	    {"/sys/class/dmi/id/product_name", "KVM", "kvm"},
	    {"/sys/class/dmi/id/sys_vendor", "QEMU", "qemu"},
	    {"/sys/class/dmi/id/sys_vendor", "VMware", "vmware"},
	    {"/sys/class/dmi/id/product_name", "Virtual Machine", "hyper-v"},
	    {"/sys/hypervisor/type", "xen", "xen"},
	    {"/proc/device-tree/compatible", "linux,dummy-virt", "hypervisor"},
	};
	const char *name = cpuid_hypervisor();

	for (size_t i = 0; !*name && i < COUNT(signs); i++)
		if (starts_with(file_text(signs[i].file), signs[i].start))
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
	return file_text("/run/systemd/container");
}

void describe_platform(void)
{
	const char *inner = container(), *outer = hypervisor();

	describe_cpu();
	fact("libc", libc_name());
	if (*inner && *outer && strcmp(outer, "none") != 0)
		inner = kept("%s on %s", inner, outer);
	fact("virtual", *inner ? inner : outer);
}
