/*
 * Usage: run TOP BUILD CONFIG RESULTS run|ab|see|list|env|probe [ARGUMENT...]
 * The commands of scripts/osgauge that take settings.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "guest/executor.h"
#include "results/read.h"
#include "run/commands.h"
#include "run/files.h"
#include "run/list.h"
#include "run/measure.h"
#include "run/native.h"
#include "run/process.h"
#include "run/say.h"
#include "run/sides.h"
#include "run/validate.h"

static bool has_verdict;

/* The one place that tells guests from this machine. */
static void give_executors(struct side *sides, size_t count)
{
	const bool guests = *sides->settings.text[KEY_KERNEL];

	for (struct side *side = sides; side < sides + count; side++)
		if (guests != !!*side->settings.text[KEY_KERNEL])
			reject("side %s has no KERNEL: a guest can only be compared with "
			       "a guest",
			       guests ? side->name : sides->name);
	for (struct side *side = sides; side < sides + count; side++)
		side->executor = guests ? guest_executor(side) : native_executor(side);
	open_sides(sides, count);
}

static int run(char **places, char **arguments)
{
	const struct settings settings = load_settings(places, arguments);
	struct side side = lone_side(&settings);

	check_settings(&settings);
	warn_of_unused_preparations(false);
	give_executors(&side, 1);
	return measure(&side, 1, (struct check){0});
}

/* In --check, any status but a verdict's would mislead git bisect. */
static void exit_as_error(void)
{
	if (!has_verdict)
		_exit(is_new_side_broken() && !ferror(stdout) ? CHECK_UNCLEAR
		                                              : CHECK_ERROR);
}

/* Takes the options out of the arguments, wherever they are. */
static struct check take_options(char **arguments, bool *commands)
{
	struct check check = {0};
	char **rest = arguments;

	for (char **word = arguments; *word; word++) {
		if (!strcmp(*word, "--check"))
			check.wanted = true;
		else if (!strcmp(*word, "--commands"))
			*commands = true;
		else if (!strcmp(*word, "--threshold"))
			check.threshold = word[1] ? *++word : "";
		else if (starts_with(*word, "--threshold="))
			check.threshold = *word + strlen("--threshold=");
		else
			*rest++ = *word;
	}
	*rest = NULL;
	if (check.wanted && atexit(exit_as_error))
		exit(CHECK_ERROR);
	if (check.threshold && !parse_percent(check.threshold, &(double){0}))
		reject("--threshold takes a percentage above 0 and up to 1000, not '%s'",
		       check.threshold);
	return check;
}

static int ab(char **places, char **arguments)
{
	bool commands = false;
	const struct check check = take_options(arguments, &commands);
	struct side sides[MAX_SIDES];

	if (!arguments[0] || !arguments[1])
		reject("ab needs two %s; see 'osgauge ab --help'",
		       commands ? "commands" : "sides");
	const struct settings settings =
	    (commands ? load_command_settings : load_settings)(places,
	                                                       arguments + MAX_SIDES);

	if (!strcmp(settings.text[KEY_OUT], "-"))
		reject("OUT=-: ab writes two files, so OUT must be a name");
	read_sides(sides, &settings, arguments, commands);
	warn_of_unused_preparations(commands);
	give_executors(sides, MAX_SIDES);
	return measure(sides, MAX_SIDES, check);
}

static bool is_paired(char *path)
{
	struct results results = {0};
	struct read_error error;
	const bool paired = read_distinct_files(&results, &path, 1, &error) &&
	                    run_env(results.runs, "pair");

	results_free(&results);
	return paired;
}

static int see(char **places, char **arguments)
{
	const struct settings settings = load_settings(places, arguments);
	const char *out = settings.text[KEY_OUT],
	           *report = tool_path(&settings, "report");
	const bool named = *out && strcmp(out, "-") != 0;
	const char *path = named ? out : latest_results(settings.text[KEY_RESULTS]);

	if (!path) {
		say("no results in %s yet: try 'osgauge run'",
		    settings.text[KEY_RESULTS]);
		return STATUS_FAILED;
	}
	if (!named && matches_any(path, "*-[AB].txt")) {
		const int length = (int)(strlen(path) - strlen("A.txt"));
		char *a = kept("%.*sA.txt", length, path),
		     *b = kept("%.*sB.txt", length, path);

		if (is_paired(a) && !access(b, F_OK))
			execl(report, report, "compare", a, "--", b, (char *)NULL);
	}
	execl(report, report, "summary", path, (char *)NULL);
	give_up("run the report");
}

static int list(char **places, char **arguments)
{
	const struct settings settings = load_settings(places, arguments);
	struct side side = lone_side(&settings);

	check_settings(&settings);
	give_executors(&side, 1);
	return list_plan(&side);
}

static int env(char **places, char **arguments)
{
	const struct settings settings = load_settings(places, arguments);
	const char *scratch = settings.text[KEY_SCRATCH];
	int status;

	check_directory(&settings, KEY_SCRATCH, scratch);
	const char *facts =
	    output_of(COMMAND(tool_path(&settings, "env"), scratch), false, &status);

	return status ? status
	              : feed(COMMAND(tool_path(&settings, "show_env")), facts,
	                     strlen(facts), STDOUT_FILENO);
}

/* As if run by its path: CONFIG is not read, and the environment stays as it is. */
static int probe(char **places, char **arguments)
{
	const char *bin = *arguments && starts_with(*arguments, "BIN=")
	                      ? *arguments++ + strlen("BIN=")
	                      : getenv("OSGAUGE_BIN");
	const struct probes probes = find_probes(bin ? bin : "", places[1]);

	if (!*arguments || !**arguments) {
		for (const char **name = probes.names.at; *name; name++)
			puts(*name);
		return 0;
	}
	if (!has_word(&probes.names, *arguments))
		reject("no probe '%s'; 'osgauge probe' names them", *arguments);
	*arguments = kept("%s", probe_path(&probes, *arguments));
	execvp(*arguments, arguments);
	give_up("run the probe");
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		int (*run)(char **places, char **arguments);
	} commands[] = {{"run", run},   {"ab", ab},   {"see", see},
	                {"list", list}, {"env", env}, {"probe", probe}};
	const int at = 1 + PLACE_ARGUMENTS;

	hold_standard_streams();
	survive_failed_writes();
	for (size_t i = 0; argc > at && i < COUNT(commands); i++) {
		if (strcmp(argv[at], commands[i].name) != 0)
			continue;
		const int status = commands[i].run(argv + 1, argv + at + 1);
		const bool written = flush_stdout();

		pass_on_signal();
		has_verdict = written;
		return status ? status : !written;
	}
	reject("this tool is for scripts/osgauge");
}
