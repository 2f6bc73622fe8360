/* Builds the memory loops for each instruction set, and chooses at run time. */
#include "os/loops.h"

#include <string.h>

#include "base/base.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)
#define VECTOR(type, bytes) type __attribute__((vector_size(bytes)))
#define UNROLLED(i) _Pragma("GCC unroll 8") for (size_t i = 0; (i) < LOOP_UNROLL; (i)++)

/* Hides an address: no compiler may merge passes, call libc, or index in its own way. */
#define HIDE(pointer)                                                                    \
	__extension__({ __asm__ volatile("" : "+r"(pointer) : : "memory"); })

/* volatile keeps the plain loops scalar under any compiler. */
#define ACCESS volatile
#define SET "portable"
#define NAMED(x) portable_##x
#define WORDS uint64_t
#define REALS double
#define TARGET
#include "os/loop_set.inc"
#undef ACCESS
#define ACCESS

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#include <immintrin.h>

#define FENCE() _mm_sfence()

#define SET "sse2"
#define NAMED(x) sse2_##x
#define WORDS VECTOR(uint64_t, 16)
#define REALS VECTOR(double, 16)
#define TARGET __attribute__((target("sse2")))
#define STORE_NT(to, words) _mm_stream_si128((void *)(to), (__m128i)(words))
#include "os/loop_set.inc"

#define SET "avx2"
#define NAMED(x) avx2_##x
#define WORDS VECTOR(uint64_t, 32)
#define REALS VECTOR(double, 32)
#define TARGET __attribute__((target("avx2")))
#define STORE_NT(to, words) _mm256_stream_si256((void *)(to), (__m256i)(words))
#include "os/loop_set.inc"

#define SET "avx512"
#define NAMED(x) avx512_##x
#define WORDS VECTOR(uint64_t, 64)
#define REALS VECTOR(double, 64)
#define TARGET __attribute__((target("avx512f")))
#define STORE_NT(to, words) _mm512_stream_si512((void *)(to), (__m512i)(words))
#include "os/loop_set.inc"

#elif defined(__aarch64__)

#define FENCE() __asm__ volatile("dmb ishst" ::: "memory")

#define SET "neon"
#define NAMED(x) neon_##x
#define WORDS VECTOR(uint64_t, 16)
#define REALS VECTOR(double, 16)
#define TARGET
#define STORE_NT(to, words)                                                              \
	__asm__ volatile("stnp %d1, %d2, [%0]" ::"r"(to), "w"((words)[0]),               \
	                 "w"((words)[1])                                                 \
	                 : "memory")
#include "os/loop_set.inc"

#endif

size_t os_loop_sets(const struct loop_set *sets[MAX_LOOP_SETS])
{
	size_t count = 0;

	sets[count++] = &portable_set;
#if defined(__x86_64__) || defined(__i386__)
	/* Not __builtin_cpu_supports: some toolchains' runtime libraries lack its table.
	 */
	const unsigned avx_state = 0x06, avx512_state = 0xe6;
	unsigned eax, ebx, ecx, edx, saved;

	if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(edx & bit_SSE2))
		return count;
	sets[count++] = &sse2_set;
	if (!(ecx & bit_OSXSAVE) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
		return count;
	/* The kernel must also save the wide registers. */
	__asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
	if ((ebx & bit_AVX2) && (saved & avx_state) == avx_state)
		sets[count++] = &avx2_set;
	if ((ebx & bit_AVX512F) && (saved & avx512_state) == avx512_state)
		sets[count++] = &avx512_set;
#elif defined(__aarch64__)
	sets[count++] = &neon_set;
#endif
	return count;
}
