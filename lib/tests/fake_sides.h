/* Whole runs of the driver, on sides whose executor only pretends to run probes. */
#ifndef TESTS_FAKE_SIDES_H
#define TESTS_FAKE_SIDES_H

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe/scratch.h"
#include "run/measurement.h"
#include "run/process.h"
#include "tests/check.h"

/* One name of a job, on one side. */
struct call {
	char side;
	unsigned round;
	const char *name;
	FILE *out;
	struct executor *executor;
	struct answer *answer;
};

struct scenario {
	size_t sides;
	const char *settings; /* parted by blanks */
	struct ab_options options;
	const char
	    *jobs[MAX_SIDES]; /* lines; the first side's unless another has its own */
	bool (*behave)(const struct call *call); /* false ends the process */
	bool concurrent, boots;
};

enum event_kind { STARTED, FINISHED, REBOOTED };

/* Only of jobs. They are shared with the test, as a run has a process of its own. */
static struct events {
	size_t count;
	struct event {
		enum event_kind kind;
		char side, name[32]; /* its first */
		unsigned round;
	} at[1 << 16];
} * events;

static const struct scenario *scenario;
static char folder[4096];

struct fake {
	struct executor executor;
	char side;
	const char *const *command;
};

static bool measured(const struct call *call, const char *unit, double value)
{
	fprintf(call->out,
	        "metric %s %s lower headline - 1 Fakes | %s\nvalue %u %s %g -\n",
	        call->name, unit, call->name, call->round, call->name, value);
	return true;
}

static bool ended(const struct call *call, int status, const char *reason)
{
	call->answer->status = status;
	call->answer->reason = reason;
	return false;
}

static bool is_job(const char *const *command)
{
	return !strcmp(command[1], "--record");
}

static void note_event(const struct fake *fake, enum event_kind kind)
{
	if (events->count == COUNT(events->at) ||
	    (kind != REBOOTED && !is_job(fake->command)))
		return;
	struct event *event = &events->at[events->count++];

	*event = (struct event){.kind = kind, .side = fake->side};
	if (kind == REBOOTED)
		return;
	event->round = (unsigned)strtoul(fake->command[2], NULL, 10);
	append(event->name, sizeof event->name, "%s", fake->command[5]);
}

static void fake_start(struct executor *executor)
{
	((struct fake *)executor)->command = executor->task.command;
	note_event((struct fake *)executor, STARTED);
}

static void print_plan(const struct fake *fake, FILE *out)
{
	const char *own = scenario->jobs[fake->side - 'A'];
	const struct words lines = split_words(own ? own : scenario->jobs[0], "\n");
	const char *probe = kept(" %s/", strrchr(*fake->command, '/') + 1);

	for (size_t i = 0; i < lines.count; i++)
		if (strstr(lines.at[i], probe))
			fprintf(out, "%s\n", lines.at[i]);
}

static struct answer fake_finish(struct executor *executor)
{
	static char output[8192];
	const struct fake *fake = (struct fake *)executor;
	const char *const *command = fake->command;
	struct answer answer = {.reason = "gave no answer", .output = output};
	struct call call = {fake->side, .out = fmemopen(output, sizeof output, "w"),
	                    executor, &answer};

	*output = '\0';
	note_event(fake, FINISHED);
	if (!strcmp(command[1], "--plan")) {
		print_plan(fake, call.out);
	} else if (is_job(command)) {
		call.round = (unsigned)strtoul(command[2], NULL, 10);
		for (command += 5; (call.name = *command) && scenario->behave(&call);)
			command++;
	} else {
		fputs("env os fake\n", call.out);
	}
	fclose(call.out);
	return answer;
}

static void fake_reboot(struct executor *executor)
{
	note_event((struct fake *)executor, REBOOTED);
}

static int run_scenario(void)
{
	static struct side sides[MAX_SIDES];
	static struct fake fakes[MAX_SIDES];
	const char *build = getenv("OSGAUGE_BUILD");
	const struct words arguments = split_words(
	    kept("BIN=%s/bin\tOUT=%s/r\tSCRATCH=%s", folder, folder, folder), "\t");
	struct words all = split_words(scenario->settings, " ");

	add_words(&all, arguments.at);
	const struct settings settings =
	    load_settings((char *const *)COMMAND(".", build ? build : "bin", "", ""),
	                  (char *const *)all.at);

	for (size_t i = 0; i < scenario->sides; i++) {
		fakes[i] = (struct fake){{fake_start, fake_finish,
		                          scenario->boots ? fake_reboot : NULL,
		                          .rounds = scenario->boots ? 2 : 0,
		                          .concurrent = scenario->concurrent},
		                         .side = (char)('A' + i)};
		sides[i] =
		    read_side(&settings, i, scenario->options.commands ? "true" : "",
		              scenario->options.commands);
		sides[i].executor = &fakes[i].executor;
	}
	open_sides(sides, scenario->sides);
	return measure(sides, scenario->sides, &scenario->options, "osgauge ab");
}

static void remove_folder(void)
{
	if (*folder)
		scratch_remove(folder);
}

static void make_folder(void)
{
	remove_folder();
	CHECK(scratch_make(scratch_root(NULL), folder, sizeof folder) >= 0);
	CHECK(!mkdir(kept("%s/bin", folder), 0700));
	for (const char *const *probe = COMMAND("control", "one", "two", "lat_cmd");
	     *probe; probe++)
		CHECK(!close(creat(kept("%s/bin/%s", folder, *probe), 0700)));
}

/* Returns the run's exit status. Call remove_folder after the last. */
static int play(struct scenario played)
{
	int status = 0;

	if (!events)
		events = mmap(NULL, sizeof *events, PROT_READ | PROT_WRITE,
		              MAP_SHARED | MAP_ANON, -1, 0);
	events->count = 0;
	scenario = &played;
	if (played.options.check)
		add_word(&played.options.for_report, "--check");
	make_folder();
	fflush(stdout);
	if (!fork()) {
		const bool quiet = freopen(kept("%s/out", folder), "w", stdout) &&
		                   freopen(kept("%s/err", folder), "w", stderr);

		status = quiet ? run_scenario() : 99;
		fflush(NULL);
		_exit(status);
	}
	scenario = NULL;
	return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* How many lines of a file of the last run match. In the pattern, ? stands for a blank.
 */
static int lines_like(const char *file, const char *pattern)
{
	FILE *stream = fopen(kept("%s/%s", folder, file), "r");
	char line[4096];
	int count = 0;

	CHECK(stream);
	while (stream && fgets(line, sizeof line, stream))
		count += matches_any(trimmed(line, strlen(line)), pattern);
	if (stream)
		fclose(stream);
	return count;
}

#endif
