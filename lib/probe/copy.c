/* One copy of a point: takes its CPU and parameters, and runs the case and its peer. */
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

#include "os/supervisor.h"
#include "probe/current.h"
#include "probe/steps.h"

void probe_move_to(int cpu)
{
	if (!cpus->can_pin)
		skip("this system cannot pin a process to a CPU");
	pin_to(cpu);
	if (cpu != own_result()->cpu)
		own_result()->cpu = -1;
}

static void place_copy(const struct point *point)
{
	static const char *const lacking[] = {
	    [SMT_SIBLING] = "two threads of one core",
	    [OTHER_CORE] = "two cores that share a cache",
	    [FAR_CORE] = "two cores that share no cache",
	};
	const enum relation relation = (enum relation)own_value(point, OWN_CPUS);
	struct cpu_pair pair;

	own_result()->cpu = own_result()->peer_cpu = -1;
	if (is_unpinned(point)) {
		if (cpus->listed && pin_to_all())
			fail_errno("cannot move to the listed CPUs");
		return;
	}
	if (relation != SAME_CPU && !has_flag(point->which, PAIR))
		bad_usage("this case has no second party: cpus must be same or any");
	if (!find_cpu_pair(cpus->at, cpus->count, relation, probe_copy(), &pair))
		skip("needs %s%s", lacking[relation],
		     probe_copy() ? " for each copy" : "");
	probe_move_to(pair.first);
	if (relation != SMT_SIBLING)
		own_result()->cpu = pair.first;
	own_result()->peer_cpu = pair.second;
}

static void take_values(const struct point *point)
{
	for (size_t i = 0; i < request->param_count; i++)
		if (request->params[i].type != PARAM_TEXT)
			*request->params[i].value = point->values[i];
	if (memory_of(point))
		probe_need_memory(memory_of(point));
}

static void *run_copy(void *number)
{
	const struct probe_case *which = current.point->which;

	thread_copy = (int)(intptr_t)number;
	place_copy(current.point);
	if (which->per_op)
		probe_per_op(which->per_op);
	if (which->setup)
		which->setup();
	probe_alive();
	time_case(which);
	if (which->check)
		which->check();
	if (!own_result()->count)
		fail("the case reported no figure");
	own_result()->done = true;
	return NULL;
}

static _Noreturn void end_copy(int status, const char *reason)
{
	/* A peer whose copy has finished only sees it go. */
	if (!own_result()->done)
		record_failure(status, reason);
	_exit(status);
}

void run_copies(int copy)
{
	const intptr_t count = (intptr_t)own_value(current.point, OWN_COPIES);

	current.copy = copy;
	on_failure.handler = end_copy;
	/* Only in the suite is every file a scratch file. */
	if (request->format == RECORD)
		on_failure.skip_at_limit = skip_at_scratch_limit;
	leave_supervisor();
	MUST(join_job(getpid()));
	os_die_with_parent();
	/* A crash is reported; a core file would be a leftover. */
	MUST(getrlimit(RLIMIT_CORE, &current.core_limit));
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, current.core_limit.rlim_max});
	take_values(current.point);
	if (request->for_s && !current.point->which->measure)
		fprintf(stderr, "%s: process %ld runs for %" PRIu64 " s\n",
		        current.point->name, (long)getpid(), request->for_s);
	if (own_value(current.point, OWN_AS)) {
		static pthread_t threads[MAX_COPIES];

		for (intptr_t i = 0; i < count; i++)
			threads[i] = thread_start(run_copy, (void *)i);
		for (intptr_t i = 0; i < count; i++)
			MUST_ZERO(pthread_join(threads[i], NULL));
	} else {
		run_copy((void *)(intptr_t)copy);
	}
	_exit(0);
}

static void peer_changed(int number, siginfo_t *info, void *context)
{
	(void)number, (void)context;
	if (info->si_code == CLD_STOPPED || info->si_code == CLD_CONTINUED)
		current.shared->stopped = true;
	else if (!own_result()->done)
		end_copy(EXIT_FAILED, "the second party ended early");
}

bool probe_fork(void)
{
	const struct sigaction action = {.sa_sigaction = peer_changed,
	                                 .sa_flags = SA_SIGINFO | SA_RESTART};

	MUST(sigaction(SIGCHLD, &action, NULL));
	if (xfork())
		return true;
	signal(SIGCHLD, SIG_DFL);
	os_die_with_parent();
	pin_to(own_result()->peer_cpu);
	return false;
}

void probe_peer(void (*serve)(void))
{
	if (probe_fork())
		return;
	serve();
	_exit(0);
}

/*
 * A new task waits for our own CPU, and only then moves to its place. A case that does
 * not wait for answers would be timed alone until then. Other peers are not awaited,
 * since a yield can change whom the scheduler preempts for the rest of the case.
 */
static void await_peer(void)
{
	while (!atomic_exchange(&own_result()->peer_placed, false))
		MUST(sched_yield());
}

void probe_rival(void (*run)(uint64_t n))
{
	if (!probe_fork()) {
		own_result()->peer_placed = true;
		run(UINT64_MAX);
	}
	await_peer();
}

static void (*thread_service)(void);

static void *serve_in_thread(void *copy)
{
	thread_copy = (int)(intptr_t)copy;
	pin_to(own_result()->peer_cpu);
	own_result()->peer_placed = true;
	thread_service();
	fail("the second party ended early");
}

void probe_peer_thread(void (*serve)(void))
{
	thread_service = serve;
	thread_start(serve_in_thread, (void *)(intptr_t)probe_copy());
	await_peer();
}
