/* Probes that changed what they measure between two configurations. */
#include <string.h>

#include "report/environment/environment.h"

const char *probe_version(const struct run *run, const char *metric)
{
	char key[100] = "";

	append(key, sizeof key, "probe_version.%.*s", (int)strcspn(metric, "/"), metric);
	const char *version = run_env(run, key);

	return version ? version : run_env(run, "probes") ? "1" : NULL;
}

bool probe_changed(const struct results *results, uint32_t config, uint32_t metric)
{
	const char *first = NULL;
	bool known[2] = {false, false}, several = false;

	for (int side = 0; side < 2; side++) {
		const struct series series =
		    results_series_by(results, metric, side ? config : 0, WHOLE_SPAN);

		for (size_t i = 0; i < series.count; i++) {
			if (i && series.values[i].run == series.values[i - 1].run)
				continue;
			const char *version =
			    probe_version(&results->runs[series.values[i].run],
			                  results->metrics[metric].name);

			first = first ? first : version;
			known[side] |= version != NULL;
			several |= version && strcmp(version, first) != 0;
		}
	}
	return known[0] && known[1] && several;
}

struct words changed_probes(const struct results *results, uint32_t config,
                            const char *only)
{
	const struct results view = results_view(results, &config, 1);
	struct words probes = {0}, lines = {0};

	for (const uint32_t *m = view.order; m < view.order + view.order_count; m++) {
		const char *name = results->metrics[*m].name;

		if ((!only || is_selected(name, only)) &&
		    probe_changed(results, config, *m))
			add_once(&probes, up_to(name, "/"));
	}
	if (probes.count)
		add_text(&lines, "DIFFERENT PROBES (%s): these changed what they measure",
		         join_words(&probes, ", "));
	return lines;
}
