/* A whole run, from its plan to its report. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/describe/facts.h"
#include "run/measurement.h"
#include "run/process.h"
#include "run/say.h"

static struct measurement run;
static struct record *const records = run.records;

static bool save_records(void)
{
	bool saved = true;

	for (size_t i = 0; i < run.sides; i++)
		saved &= record_save(&records[i]);
	return saved;
}

/* Returns the name for the summary, as create_files does. */
static const char *begin_files(const char *command)
{
	for (size_t i = 0; i < run.sides; i++) {
		records[i].lines =
		    or_die(open_memstream(&records[i].text, &records[i].length));
		write_header(&run, records[i].side, command, records[i].lines);
		for (size_t k = 0; k < run.plan.excuses[i].count; k++)
			record_line(&records[i], run.plan.excuses[i].at[k]);
		for (size_t k = 0; k < run.plan.lacking[i].count; k++)
			dictionary_add(&records[i].retired, run.plan.lacking[i].at[k]);
	}
	const char *summary_path = create_files(records, run.sides);

	if (save_records())
		return summary_path;
	for (size_t i = 0; i < run.sides && summary_path; i++)
		unlink(records[i].path);
	exit(STATUS_FAILED);
}

static const char *const *report_command(const char *report)
{
	const char *only = run.settings->text[KEY_ONLY];
	struct words command = {0};

	add_words(&command, COMMAND(report, run.sides > 1 ? "compare" : "summary"));
	add_words(&command, run.options.for_report.at);
	if (run.options.check && *only)
		add_words(&command, COMMAND("--only", only));
	for (size_t i = 0; i < run.sides; i++) {
		if (i)
			add_word(&command, "--");
		add_word(&command, records[i].path);
	}
	return command.at;
}

/* Prints the summary, or the comparison, and keeps it in a file. */
static bool report(const char *summary_path, int *status)
{
	const char *tool = tool_path(run.settings, "report");

	if (!summary_path) {
		feed(COMMAND(tool, "summary", "-"), records->text, records->saved,
		     STDERR_FILENO, STDERR_FILENO, status);
		return !*status;
	}
	const char *text = output_of(report_command(tool), false, status);
	const bool saved = save_summary(summary_path, text);

	fputs(text, stdout);
	flush_stdout();
	for (size_t i = 0; i < run.sides; i++)
		fprintf(stderr, "%s %s\n",
		        i ? "        " : "\nResults:", records[i].path);
	if (saved)
		fprintf(stderr, "Summary: %s\n", summary_path);
	return saved;
}

/* Prints the last lines of each file too. Returns whether it is complete. */
static bool run_to_the_end(void)
{
	const double started = seconds_now();
	struct os_cpu_times start = {0};

	os_cpu_times(&start);
	announce_run();
	const bool complete =
	    run_loop(&run) &&
	    (strcmp(run.settings->text[KEY_WHY], "yes") != 0 || take_profiles(&run));
	const double seconds = seconds_now() - started;

	end_job(0);
	/* This machine's load says nothing of another kernel's. */
	if (!records->side->executor->release)
		describe_load(&start);
	const char *load = take_facts();

	for (size_t i = 0; i < run.sides; i++) {
		if (!*run.settings->text[KEY_ROUNDS])
			fprintf(records[i].lines, "env rounds %u\n", run.highest_round);
		fprintf(records[i].lines, "%send %s %.0f\n", load,
		        complete ? "complete" : "partial", seconds);
	}
	return complete;
}

static int exit_status(bool complete, bool saved, int verdict)
{
	bool failed = false;

	for (size_t i = 0; i < run.sides; i++)
		failed |= records[i].failures > 0;
	if (!complete)
		say("stopped early: the results are partial");
	else if (failed)
		say("some cases failed: the summary names them");
	if (!run.options.check)
		return complete && saved && !failed ? 0 : STATUS_FAILED;
	if (saved && is_new_side_broken())
		return verdict == CHECK_BAD ? CHECK_BAD : CHECK_SKIP;
	return complete && saved ? verdict : CHECK_ERROR;
}

int measure(struct side *sides, size_t count, const struct ab_options *options,
            const char *command)
{
	int verdict = CHECK_ERROR;

	run = (struct measurement){
	    .sides = count, &sides->settings, *options, random_seed()};
	for (size_t i = 0; i < count; i++)
		records[i] = (struct record){.side = &sides[i],
		                             .path = "standard output",
		                             .fd = STDOUT_FILENO,
		                             .round = "1"};
	warn_of_unused_preparations(sides);
	run.plan = make_plan(sides, count, options->check);
	label_sides(sides, count);
	if (options->commands)
		try_commands(sides, count, &run.plan, options->check);
	allot_rounds(&run);
	const char *summary_path = begin_files(command);
	const bool complete = run_to_the_end();
	bool saved = save_records();

	/* Whoever killed the first process wants no report. */
	if (stop_signal == SIGKILL)
		pass_on_signal();
	saved &= report(summary_path, &verdict);
	return exit_status(complete, saved, verdict);
}
