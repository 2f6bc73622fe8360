/* "osgauge env": this machine's facts for a reader, and then the warnings. */
#include <stdio.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

enum { KEY_WIDTH = 24 };

void show_environment(const char *facts)
{
	const struct words lines = split_words(facts, "\n");
	struct results results = {0};
	const uint32_t run = results_add_run(&results, "-", "here");
	struct words options = {0}; /* the kernel's are many, and are run together */
	char key[256], text[4096];

	for (size_t i = 0; i < lines.count; i++) {
		if (sscanf(lines.at[i], "env %255s %4095[^\n]", key, text) != 2)
			continue;
		results_set_env(&results, run, key, text);
		if (starts_with(key, "config."))
			add_text(&options, strcmp(text, "y") ? "%s=%s" : "%s",
			         strchr(key, '.') + 1, text);
		else
			mail_line(KEY_WIDTH + 1, "%-*s %s", KEY_WIDTH, key, text);
	}
	if (options.count)
		mail_line(KEY_WIDTH + 1, "%-*s %s", KEY_WIDTH, "config",
		          join_words(&options, " "));
	results_finish(&results);
	const struct words warnings = warnings_of(&results, 0, SIZE_MAX);

	puts(warnings.count ? "" : "\nNo warnings.");
	mail_lines(warnings);
	if (!run_env(&results.runs[run], "config_sum"))
		puts("The kernel's configuration is unreadable: it may be a debug "
		     "kernel.");
	results_free(&results);
}
