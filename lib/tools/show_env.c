/* Usage: env SCRATCH | show_env. Prints the facts for a reader, then the warnings. */
#include <stdio.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

enum { KEY_WIDTH = 24 };

/* The kernel's many options are run together. */
static void print_config(const struct run *run)
{
	char list[8192] = "";

	for (uint32_t i = 0; i < run->env_count; i++) {
		const struct fact *fact = &run->env[i];

		if (!starts_with(fact->key, "config."))
			continue;
		append(list, sizeof list, " %s", strchr(fact->key, '.') + 1);
		if (strcmp(fact->text, "y") != 0)
			append(list, sizeof list, "=%s", fact->text);
	}
	if (*list)
		mail_line(KEY_WIDTH + 1, "%-*s%s", KEY_WIDTH, "config", list);
}

int main(void)
{
	struct results results = {0};
	const uint32_t run = results_add_run(&results, "-", "here");
	char line[8192];

	survive_failed_writes();
	while (fgets(line, sizeof line, stdin)) {
		char *rest = line;

		strsep(&rest, " ");
		const char *key = strsep(&rest, " ");
		const char *text = strsep(&rest, "\n");

		if (!text)
			continue;
		results_set_env(&results, run, key, text);
		if (!starts_with(key, "config."))
			mail_line(KEY_WIDTH + 1, "%-*s %s", KEY_WIDTH, key, text);
	}
	print_config(&results.runs[run]);
	results_finish(&results);
	putchar('\n');
	const struct words warnings = warnings_of(&results, 0, SIZE_MAX);

	for (size_t i = 0; i < warnings.count; i++)
		mail_line(2, "%s", warnings.at[i]);
	if (!warnings.count)
		puts("No warnings.");
	if (!run_env(&results.runs[run], "config_sum"))
		puts("The kernel's configuration is unreadable: it may be a debug "
		     "kernel.");
	results_free(&results);
	return !flush_stdout();
}
