#include "probe/current.h"

struct current current = {.copy = -1};
_Thread_local int thread_copy = -1;
_Thread_local uint64_t counted_units;

int probe_copy(void)
{
	return thread_copy < 0 ? current.copy : thread_copy;
}

struct result *own_result(void)
{
	return &current.shared->copies[probe_copy()];
}

void record_failure(int status, const char *reason)
{
	struct shared *shared = current.shared;

	if (atomic_exchange(&shared->claimed, 1)) {
		/* Whoever claimed it may have been killed before finishing. */
		if (current.copy < 0 && !shared->status)
			shared->status = status;
		return;
	}
	for (size_t i = 0; reason[i] && i < sizeof shared->reason - 1; i++)
		shared->reason[i] = reason[i];
	shared->status = status;
}

void probe_alive(void)
{
	if (current.shared)
		atomic_store_explicit(&current.shared->progress, true,
		                      memory_order_relaxed);
}

void probe_report(struct figure figure)
{
	if (figure.work)
		own_result()->work = figure.work;
	add_figure(own_result(), figure);
}

void probe_fact(const char *key, const char *value)
{
	char fact[128] = "";

	append(fact, sizeof fact, "%.31s %.95s", key, value);
	flatten(fact);
	if (!append(own_result()->facts, sizeof own_result()->facts, "env %s\n", fact))
		fail("too many facts");
}

void probe_report_work(uint64_t units, double ns, enum probe_unit unit)
{
	probe_span_units((double)units);
	probe_report(
	    (struct figure){.value = in_unit(unit, ns, (double)units), .unit = unit});
}

int probe_variant(void)
{
	return current.point->which->variant;
}

const char *probe_operand(void)
{
	if (request->operand || !probe_is_remote())
		return request->operand;
	if (!request->peer)
		skip("needs another machine: give a HOST, or set PEER");
	return request->peer;
}

bool probe_is_remote(void)
{
	return current.point ? own_value(current.point, OWN_PEER) != 0
	                     : request->typed[own_index(OWN_PEER)] != NULL;
}

bool probe_typed(const char *key)
{
	const int param = find_param(key);

	return param >= 0 && (request->typed[param] ||
	                      (current.point && in_name(current.point, (size_t)param)));
}

void probe_count(uint64_t units)
{
	counted_units += units;
}

struct tally probe_time(void (*run)(uint64_t n), double share)
{
	return request->method->time(run, share);
}

static _Thread_local int pauses;

void probe_pause(void)
{
	if (!pauses++)
		request->method->pause();
}

void probe_resume(void)
{
	if (!--pauses)
		request->method->resume();
}

void probe_span_begin(void)
{
	request->method->begin();
}

void probe_span_end(void)
{
	request->method->end();
}

void probe_span_units(double units)
{
	request->method->units(units);
}
