/* What an x86 CPU says of itself, under any kernel. */
#include "os/common.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#else
/* Other CPUs are like an x86 that has no leaves. */
#define __get_cpuid(...) (!absent(__VA_ARGS__))
#define __get_cpuid_count __get_cpuid
#define __cpuid(...) absent(__VA_ARGS__)
#endif

const char *cpuid_model(void)
{
	const unsigned first_brand_leaf = 0x80000002;
	static unsigned brand[13];
	unsigned *part = brand;

	for (unsigned i = 0; i < 3; i++, part += 4)
		if (!__get_cpuid(first_brand_leaf + i, part, part + 1, part + 2,
		                 part + 3))
			return "";
	return (const char *)brand;
}

const char *cpuid_hypervisor(void)
{
	static const struct {
		const char *signature, *name;
	} known[] = {
	    {"KVM", "kvm"},     {"Linux KVM", "kvm"},   {"TCG", "qemu"},
	    {"Xen", "xen"},     {"VMware", "vmware"},   {"Microsoft Hv", "hyper-v"},
	    {"bhyve", "bhyve"}, {"VBox", "virtualbox"},
	};
	const unsigned hypervisor_bit = 1U << 31, hypervisor_leaf = 0x40000000;
	unsigned eax, ebx, ecx, edx, signature[4] = {0};

	if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx))
		return "";
	if (!(ecx & hypervisor_bit))
		return "none";
	__cpuid(hypervisor_leaf, eax, signature[0], signature[1], signature[2]);
	for (size_t i = 0; i < COUNT(known); i++)
		if (starts_with((const char *)signature, known[i].signature))
			return known[i].name;
	return "hypervisor";
}

/* Each subleaf describes one cache, until one of type 0. */
static int caches_in_leaf(unsigned leaf, struct os_cache caches[OS_MAX_CACHES])
{
	enum { NONE, DATA, INSTRUCTIONS, MAX_SUBLEAVES = 16 };
	unsigned eax, ebx, ecx, edx;
	int levels = 0;

	for (unsigned i = 0; i < MAX_SUBLEAVES && levels < OS_MAX_CACHES; i++) {
		if (!__get_cpuid_count(leaf, i, &eax, &ebx, &ecx, &edx) ||
		    (eax & 31) == NONE)
			break;
		if ((eax & 31) == INSTRUCTIONS || (int)(eax >> 5 & 7) != levels + 1)
			continue;
		const uint64_t line = (ebx & 4095) + 1, parts = (ebx >> 12 & 1023) + 1;
		const uint64_t ways = (ebx >> 22) + 1, sets = (uint64_t)ecx + 1;

		caches[levels++] = (struct os_cache){line * parts * ways * sets, line};
	}
	return levels;
}

int cpuid_caches(struct os_cache caches[OS_MAX_CACHES])
{
	const unsigned intel_leaf = 4, amd_leaf = 0x8000001d;
	const int levels = caches_in_leaf(intel_leaf, caches);

	return levels ? levels : caches_in_leaf(amd_leaf, caches);
}
