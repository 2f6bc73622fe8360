#include "results/formats/go_runs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *in_package(struct results *results, const char *package,
                              const char *name)
{
	char longer[2 * MAX_NAME + 4] = "";

	append(longer, sizeof longer, "%s/%s", package, name);
	return results_keep(results, longer);
}

/* Once a file has two packages, all names need theirs, in the files read so far too. */
static void add_packages_to_names(struct results *results)
{
	results->names_have_packages = true;
	for (size_t k = 0; k < results->value_count; k++) {
		struct value *value = &results->values[k];
		const char *package = results->runs[value->run].package;
		struct metric metric = results->metrics[value->metric];

		if (!package)
			continue;
		value->metric = results_add_metric(
		    results, in_package(results, package, metric.name));
		metric.name = metric.label = results->metrics[value->metric].name;
		results->metrics[value->metric] = metric;
	}
	for (size_t k = 0; k < results->remark_count; k++) {
		struct remark *remark = &results->remarks[k];

		if (results->runs[remark->run].package)
			remark->name = in_package(
			    results, results->runs[remark->run].package, remark->name);
	}
}

/* A benchmark that comes again under other settings is no repeat. */
static void find_config(struct go_runs *runs, bool is_repeat)
{
	uint64_t sum = (uintptr_t)runs->settings.label;

	for (uint32_t i = 0; i < runs->settings.env_count; i++)
		sum = mix_text(sum, runs->settings.env[i].text,
		               strlen(runs->settings.env[i].text));
	uint32_t *config = map_at(&runs->numbers, "settings %jx", (uintmax_t)sum);

	if (!*config)
		*config =
		    is_repeat || !runs->config ? ++runs->config_count : runs->config;
	runs->config = *config;
	runs->settings_changed = false;
}

static uint32_t *repeats_of(struct go_runs *runs, const char *benchmark)
{
	return map_at(&runs->numbers, "repeats %u %p %s", runs->config,
	              (const void *)runs->settings.package, benchmark);
}

uint32_t go_find_run(struct go_runs *runs, const char *benchmark)
{
	struct results *results = runs->source->results;
	const struct run *settings = &runs->settings;
	char label[300] = "";

	if (!runs->first_package)
		runs->first_package = settings->package;
	if (settings->package && settings->package != runs->first_package &&
	    !results->names_have_packages)
		add_packages_to_names(results);
	if (runs->settings_changed || !runs->config)
		find_config(runs, *repeats_of(runs, benchmark));
	const uint32_t nth =
	    runs->exported ? runs->block : (*repeats_of(runs, benchmark))++;
	uint32_t *run =
	    map_at(&runs->numbers, "run %u %d %u", runs->config, runs->exported, nth);

	if (*run)
		return *run - 1;
	append(label, sizeof label, "%s",
	       settings->label ? settings->label : file_label(runs->source));
	if (!settings->label && runs->config > 1)
		append(label, sizeof label, " (%u)", runs->config);
	const uint32_t index = add_run(runs->source, label);

	*run = index + 1;
	results->runs[index].label_is_made_up = !settings->label;
	results->runs[index].package = runs->exported ? NULL : settings->package;
	for (uint32_t i = 0; i < settings->env_count; i++)
		results_set_env(results, index, settings->env[i].key,
		                settings->env[i].text);
	return index;
}

void go_unescape(char *text)
{
	char *to = text;

	for (const char *at = text; *at; at++, to++) {
		*to = *at;
		if (*at == '%' && strspn(at + 1, DIGITS "ABCDEF") >= 2) {
			const long byte = strtol((char[]){at[1], at[2], 0}, NULL, 16);

			*to = (char)(byte < ' ' ? ' ' : byte);
			at += 2;
		}
	}
	*to = 0;
}

void go_name_metric(const struct go_runs *runs, char name[MAX_NAME + 2],
                    const char *benchmark, const char *unit)
{
	const struct results *results = runs->source->results;
	const size_t size = MAX_NAME + 2;

	*name = 0;
	if (results->names_have_packages && runs->settings.package && !runs->exported)
		append(name, size, "%s/", runs->settings.package);
	append(name, size, "%s", *benchmark ? benchmark : GO_PREFIX);
	if (!runs->exported && strcmp(unit, "ns/op") != 0)
		for (append(name, size, "/stat="); *unit; unit++)
			append(name, size, *unit == '/' ? "_per_" : "%c", *unit);
	if (!runs->exported)
		return;
	/* Export raises the first letter, and guards a final "-8" with "_". */
	go_unescape(name);
	if (matches_any(name, "*-*[0-9]_"))
		name[strlen(name) - 1] = 0;
	if (!isupper(name[1] & 0xff) &&
	    dictionary_find(&results->metric_names, name) == NOT_FOUND)
		*name = (char)tolower(*name & 0xff);
}

enum better go_direction(struct go_runs *runs, const char *name, const char *unit)
{
	for (enum better better = BETTER_NONE; better <= BETTER_HIGHER; better++)
		if (*map_at(&runs->numbers, "# better=%s %s", better_words[better], name))
			return better;
	for (enum better better = BETTER_NONE; better <= BETTER_HIGHER; better++)
		if (*map_at(&runs->numbers, "better=%s %s", better_words[better], unit))
			return better;
	return BETTER_UNSTATED;
}

static void set(struct go_runs *runs, const char *key, const char *text)
{
	struct results *results = runs->source->results;
	struct run *settings = &runs->settings;
	uint32_t i = 0;

	while (i < settings->env_count && strcmp(settings->env[i].key, key) != 0)
		i++;
	if (i == settings->env_count && i < MAX_ENV)
		PUSH(settings->env, settings->env_count);
	if (i < MAX_ENV)
		settings->env[i] = (struct fact){results_keep(results, key),
		                                 results_keep(results, text)};
	runs->settings_changed = true;
}

void go_read_setting(struct go_runs *runs, char *line, bool may_be_log)
{
	const bool comment = starts_with(line, "# ");
	char *key = line + (comment ? 2 : 0), *colon = key + strcspn(key, ": "),
	     own_key[64] = "";

	if (*colon != ':' || (colon[1] && colon[1] != ' ') || !islower(*key & 0xff))
		return;
	*colon = 0;
	const char *text = trim(colon + 1);

	if (!strcmp(key, "label") && *text) {
		runs->settings.label = results_keep(runs->source->results, text);
		runs->settings.env_count = runs->exported ? 0 : runs->settings.env_count;
		runs->config = 0;
	} else if (comment ? runs->settings.label != NULL : !strcmp(key, "cpu")) {
		set(runs, key, text);
	} else if (matches_any(key, "goos goarch")) {
		set(runs, !strcmp(key, "goos") ? "os" : "machine", text);
	} else if (!comment && !may_be_log) {
		/* In our own files these keys say how runs belong together and were made.
		 */
		append(own_key, sizeof own_key, "go.%s", key);
		set(runs,
		    matches_any(key, "id pair accel qemu command wrapper") ? own_key
		                                                           : key,
		    text);
	}
	runs->block += matches_any(key, "label id");
}
