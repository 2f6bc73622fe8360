/* The cost of thread-local storage in a library that was loaded at run time. */
#include <dlfcn.h>

#include "probe.h"

/* Weak: glibc before 2.34 has these in libdl, which we do not link. */
#pragma weak dlopen
#pragma weak dlsym

static uint64_t (*count_call)(void);

static void *load(const char *name)
{
	return CHECKED(dlopen(probe_tool(name), RTLD_NOW | RTLD_LOCAL),
	               skip("this build cannot load tools/%s", name));
}

static void set_up(void)
{
	void *program = dlopen && dlsym ? dlopen(NULL, RTLD_NOW) : NULL;

	/* Static glibc does load a library, but crashes in its thread-local storage. */
	if (!program || !dlsym(program, "malloc"))
		skip("this build is static, or has no dlopen");
	count_call = (uint64_t(*)(void))dlsym(load("tls-first.so"), "count_call");
	PROVE(count_call && count_call() == 1, "the library does not count its calls");
	if (probe_variant())
		load("tls-second.so");
}

REPEAT(call, count_call())

static void check_count(struct tally *tally)
{
	PROVE(count_call() == tally->all_ops + 2, "the library missed some calls");
}

static const struct probe_case cases[] = {
    {"dlopen", "thread-local, after dlopen",
     "A call that adds to a library's thread-local variable, after a second library was "
     "loaded whose own is never used.",
     set_up, call, check_count, .variant = true,
     .guards = "a loader that stays on its slow path"},
    {"alone", "thread-local, one library", "The same without the second library.", set_up,
     call, check_count, .detail = ""},
};

PROBE("lat_tls", "The cost of thread-local access in a loaded library.", THREADS, LATENCY,
      CASES(cases))
