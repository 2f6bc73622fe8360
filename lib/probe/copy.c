/* One copy of a point: takes its CPU and parameters, and runs the case. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "probe/place.h"
#include "probe/session.h"
#include "work/threads.h"

static _Thread_local struct seats seats = {-1, -1};
static _Thread_local int thread_copy = -1;

int probe_copy(void)
{
	return thread_copy < 0 ? current.copy : thread_copy;
}

struct findings *own_findings(void)
{
	return &current.session->copies[probe_copy()];
}

static void pin(int cpu)
{
	if (cpu >= 0 && os_pin(&cpu, 1))
		fail_errno("cannot move to CPU %d", cpu);
}

void probe_move_to(int cpu)
{
	if (!request.can_pin)
		skip("this system cannot pin a process to a CPU");
	pin(cpu);
}

static void use_all_cpus(void)
{
	static int ids[OS_MAX_CPUS];

	for (int i = 0; i < request.cpu_count; i++)
		ids[i] = request.cpus[i].id;
	if (request.cpus_listed && os_pin(ids, request.cpu_count))
		fail_errno("cannot move to the listed CPUs");
}

static void take_seats(const struct point *point)
{
	static const char *const lacking[] = {
	    [SMT_SIBLING] = "two threads of one core",
	    [OTHER_CORE] = "two cores that share a cache",
	    [FAR_CORE] = "two cores that share no cache",
	};
	const enum relation relation = (enum relation)own_value(point, OWN_CPUS);
	const bool asked = in_name(point, own_index(OWN_CPUS));

	if (relation == ANY_CPU ||
	    (!asked && (!request.can_pin || has_flag(point->which, UNPINNED)))) {
		use_all_cpus();
		return;
	}
	if (relation != SAME_CPU && !has_flag(point->which, PAIR))
		bad_usage("this case has no second party: cpus must be same or any");
	if (!find_seats(request.cpus, request.cpu_count, relation, probe_copy(), &seats))
		skip("needs %s%s", lacking[relation],
		     probe_copy() ? " for each copy" : "");
	probe_move_to(seats.first);
}

static void take_values(const struct point *point)
{
	for (size_t i = 0; i < request.param_count; i++)
		if (request.params[i].type != PARAM_TEXT)
			*request.params[i].value = point->values[i];
	if (memory_of(point))
		probe_need_memory(memory_of(point));
}

static void *run_copy(void *number)
{
	const struct probe_case *which = current.point->which;

	thread_copy = (int)(intptr_t)number;
	take_seats(current.point);
	if (which->setup)
		which->setup();
	probe_alive();
	if (which->measure)
		which->measure();
	else
		time_case(which);
	timing_conclude();
	if (!own_findings()->count)
		fail("the case reported no figure");
	own_findings()->done = true;
	return NULL;
}

void run_copies(void)
{
	const intptr_t count = (intptr_t)own_value(current.point, OWN_COPIES);

	/* A crash is reported; a core file would be a leftover. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	take_values(current.point);
	if (request.for_s && !current.point->which->measure)
		fprintf(stderr, "%s: process %ld runs for %" PRIu64 " s\n",
		        current.point->name, (long)getpid(), request.for_s);
	if (own_value(current.point, OWN_AS)) {
		static pthread_t threads[MAX_COPIES];

		for (intptr_t i = 0; i < count; i++)
			threads[i] = thread_start(run_copy, (void *)i);
		for (intptr_t i = 0; i < count; i++)
			MUST_ZERO(pthread_join(threads[i], NULL));
	} else {
		run_copy((void *)(intptr_t)current.copy);
	}
	_exit(0);
}

static void peer_ended(int number)
{
	(void)number;
	if (!own_findings()->done) {
		give_up_in(current.session, EXIT_FAILED, "the second party ended early");
		_exit(EXIT_FAILED);
	}
}

pid_t probe_peer(void (*serve)(void))
{
	const struct sigaction action = {.sa_handler = peer_ended,
	                                 .sa_flags = SA_NOCLDSTOP};

	MUST(sigaction(SIGCHLD, &action, NULL));

	const pid_t peer = xfork();

	if (peer)
		return peer;
	signal(SIGCHLD, SIG_DFL);
	os_die_with_parent();
	pin(seats.second);
	serve();
	_exit(0);
}

static void (*thread_service)(void);

static void *serve_in_thread(void *cpu)
{
	pin((int)(intptr_t)cpu);
	thread_service();
	fail("the second party ended early");
}

void probe_peer_thread(void (*serve)(void))
{
	thread_service = serve;
	thread_start(serve_in_thread, (void *)(intptr_t)seats.second);
}

const char *probe_scratch(void)
{
	static _Thread_local char path[4200];

	if (*path)
		return path;
	if (!*leftovers_scratch())
		fail("the case needs the FILES flag");
	append(path, sizeof path, "%s/%d", leftovers_scratch(), probe_copy());
	MUST(mkdir(path, 0700));
	return path;
}
