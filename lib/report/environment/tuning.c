/* The three settings that a kernel list asks about first, in a few words. */
#include <string.h>

#include "report/environment/environment.h"

static const char *mitigations(const struct run *run)
{
	const char *asked = last_word(run, "cmdline", "mitigations=*");
	const char *open = "Vulnerable* KVM:?Vulnerable* Processor?vulnerable* Unknown*";
	unsigned flaws = 0, closed = 0;

	if (asked && !strcmp(asked, "mitigations=off"))
		return "off";
	for (uint32_t i = 0; i < run->env_count; i++)
		if (starts_with(run->env[i].key, "mitigation.")) {
			flaws++;
			closed += !matches_any(run->env[i].text, open);
		}
	return !flaws            ? "not needed"
	       : closed == flaws ? "on"
	                         : kept("%u of %u", closed, flaws);
}

static bool is_built_with(const struct run *run, const char *option)
{
	return run_env(run, kept("config.%s", option)) ||
	       last_word(run, "kernel", option);
}

/*
 * Only root may ask a dynamic kernel for its model. It can refuse the boot option, or
 * be switched later, so the text says what it rests on. "" if nothing tells.
 */
static const char *preemption(const struct run *run)
{
	static const char *const models[][2] = {{"config.PREEMPT_NONE", "none"},
	                                        {"config.PREEMPT_VOLUNTARY", "voluntary"},
	                                        {"config.PREEMPT_LAZY", "lazy"},
	                                        {"config.PREEMPT", "full"}};
	const char *asked = last_word(run, "cmdline", "preempt=*"), *model = NULL;

	for (size_t i = 0; !model && i < COUNT(models); i++)
		model = run_env(run, models[i][0]) ? models[i][1] : NULL;
	if (run_env(run, "preempt"))
		return kept(" %.12s", run_env(run, "preempt"));
	if (!is_built_with(run, "PREEMPT_DYNAMIC"))
		return model ? kept(" %s", model) : "";
	if (asked)
		return kept(" %.12s (asked)", strchr(asked, '=') + 1);
	return model ? kept(" %s (default)", model) : " dynamic";
}

const char *tuning_text(const struct run *run)
{
	static const char *const freebsd_switches[][2] = {
	    {"mitigation.pti", "PTI"},
	    {"mitigation.ibrs", "IBRS"},
	    {"sysctl.vm.pmap.pg_ps_enabled", "superpages"},
	    {"sysctl.vm.pmap.superpages_enabled", "superpages"}};
	const char *model = preemption(run);
	const bool real_time = is_built_with(run, "PREEMPT_RT");
	char list[120] = "";

	if (run_env(run, "mitigations"))
		append(list, sizeof list, ", mitigations %s", mitigations(run));
	if (*model || real_time)
		append(list, sizeof list, ", preempt%s%s", real_time ? " RT" : "", model);
	if (run_env(run, "huge_pages"))
		append(list, sizeof list, ", THP %.12s", run_env(run, "huge_pages"));
	for (size_t i = 0; i < COUNT(freebsd_switches); i++) {
		const char *value = run_env(run, freebsd_switches[i][0]);

		if (value)
			append(list, sizeof list, ", %s %s", freebsd_switches[i][1],
			       strcmp(value, "0") != 0 ? "on" : "off");
	}
	return kept("%s", list + strspn(list, ", "));
}
