/* Unmapping a page while other threads run, whose CPUs must forget it too. */
#include "work/memory.h"

static atomic_int spinning;

static _Noreturn void *spin(void *cpu)
{
	probe_move_to(((const struct os_cpu *)cpu)->id);
	spinning++;
	for (;;)
		;
}

static void start_spinners(void)
{
	if (cpus->count < 2)
		skip("needs a second CPU");
	if (probe_copy())
		bad_usage("the busy case uses every CPU: it takes no -P");
	for (int i = 1; i < cpus->count; i++)
		thread_start(spin, (void *)&cpus->at[i]);
	WAIT_UNTIL(spinning == cpus->count - 1);
}

OPERATION(unmap)
{
	probe_pause();

	char *page = touched_buffer(page_size(), NORMAL_PAGES);

	probe_resume();
	xmunmap(page, page_size());
}

static const struct probe_case cases[] = {
    {"busy", "munmap, all CPUs busy",
     "munmap of a touched page, with a thread spinning on every other CPU. One reading "
     "of the clock counts.",
     start_spinners, .run = unmap, .flags = NEVER_IDLE},
    {"alone", "munmap, no other thread", "The same without them.", .run = unmap,
     .detail = ""},
};

PROBE("lat_shootdown", "The cost of a TLB shootdown.", "62 Mappings and page faults",
      LATENCY, CASES(cases))
