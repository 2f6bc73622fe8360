/* Usage: env SCRATCH | show_env. Prints the facts for a reader, then the warnings. */
#include <stdio.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

static void print_fact(const char *key, const char *text)
{
	enum { KEY_WIDTH = 24 };

	mail_line(KEY_WIDTH + 1, "%-*s %s", KEY_WIDTH, key, text);
}

int main(void)
{
	struct results results = {0};
	const uint32_t run = results_add_run(&results, "-", "here");
	struct words options = {0}; /* the kernel's are many, and are run together */
	char line[8192], key[256], text[4096];

	survive_failed_writes();
	while (fgets(line, sizeof line, stdin)) {
		if (sscanf(line, "env %255s %4095[^\n]", key, text) != 2)
			continue;
		results_set_env(&results, run, key, text);
		if (starts_with(key, "config."))
			add_text(&options, strcmp(text, "y") ? "%s=%s" : "%s",
			         strchr(key, '.') + 1, text);
		else
			print_fact(key, text);
	}
	if (options.count)
		print_fact("config", join_words(&options, " "));
	results_finish(&results);
	putchar('\n');
	const struct words warnings = warnings_of(&results, 0, SIZE_MAX);

	mail_lines(warnings);
	if (!warnings.count)
		puts("No warnings.");
	if (!run_env(&results.runs[run], "config_sum"))
		puts("The kernel's configuration is unreadable: it may be a debug "
		     "kernel.");
	results_free(&results);
	return !flush_stdout();
}
