/* The three settings that a kernel list asks about first, in a few words. */
#include <string.h>

#include "base/words.h"
#include "report/environment/environment.h"
#include "report/environment/facts.h"

static void add_mitigations(const struct run *run, char *text)
{
	unsigned flaws = 0, open = 0;

	if (!run_env(run, "mitigations"))
		return;
	for (uint32_t i = 0; i < run->env_count; i++) {
		if (!starts_with(run->env[i].key, "mitigation."))
			continue;
		flaws++;
		open += matches_any(
		    run->env[i].text,
		    "Vulnerable* KVM:?Vulnerable* Processor?vulnerable* Unknown*");
	}
	if (!strcmp(last_word(run, "cmdline", "mitigations=*").s, "mitigations=off"))
		append(text, TUNING_SIZE, ", mitigations off");
	else if (!flaws)
		append(text, TUNING_SIZE, ", mitigations not needed");
	else if (!open)
		append(text, TUNING_SIZE, ", mitigations on");
	else
		append(text, TUNING_SIZE, ", mitigations %u of %u", flaws - open, flaws);
}

static bool is_built_with(const struct run *run, const char *option)
{
	char key[64] = "";

	append(key, sizeof key, "config.%s", option);
	return run_env(run, key) || *last_word(run, "kernel", option).s;
}

static const char *configured_model(const struct run *run)
{
	static const char *const models[][2] = {{"config.PREEMPT_NONE", "none"},
	                                        {"config.PREEMPT_VOLUNTARY", "voluntary"},
	                                        {"config.PREEMPT_LAZY", "lazy"},
	                                        {"config.PREEMPT", "full"}};

	for (size_t i = 0; i < COUNT(models); i++)
		if (run_env(run, models[i][0]))
			return models[i][1];
	return NULL;
}

/*
 * Only root may ask a dynamic kernel for its model. It can refuse the boot option, or
 * be switched later, so the text says what it rests on.
 */
static void add_preemption(const struct run *run, char *text)
{
	const struct short_text asked = last_word(run, "cmdline", "preempt=*");
	const char *model = configured_model(run), *source = "";
	const bool real_time = is_built_with(run, "PREEMPT_RT");

	if (run_env(run, "preempt")) {
		model = run_env(run, "preempt");
	} else if (is_built_with(run, "PREEMPT_DYNAMIC")) {
		source = *asked.s ? " (asked)" : model ? " (default)" : "";
		model = *asked.s ? strchr(asked.s, '=') + 1 : model ? model : "dynamic";
	}
	if (model)
		append(text, TUNING_SIZE, ", preempt %s%.12s%s", real_time ? "RT " : "",
		       model, source);
	else if (real_time)
		append(text, TUNING_SIZE, ", preempt RT");
}

/* FreeBSD's are sysctl variables. */
static void add_switch(const struct run *run, const char *key, const char *name,
                       char *text)
{
	const char *value = run_env(run, key);

	if (value)
		append(text, TUNING_SIZE, ", %s %s", name,
		       strcmp(value, "0") ? "on" : "off");
}

const char *tuning_text(const struct run *run)
{
	char list[TUNING_SIZE] = "";

	add_mitigations(run, list);
	add_preemption(run, list);
	if (run_env(run, "huge_pages"))
		append(list, sizeof list, ", THP %.12s", run_env(run, "huge_pages"));
	add_switch(run, "mitigation.pti", "PTI", list);
	add_switch(run, "mitigation.ibrs", "IBRS", list);
	add_switch(run, "sysctl.vm.pmap.pg_ps_enabled", "superpages", list);
	add_switch(run, "sysctl.vm.pmap.superpages_enabled", "superpages", list);
	return kept("%s", list + strspn(list, ", "));
}
