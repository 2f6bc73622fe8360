/*
 * Usage: run TOP BUILD CONFIG RESULTS run|ab|see|list|env|probe [ARGUMENT...]
 * The commands of scripts/osgauge that take settings.
 */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/guest.h"
#include "os/clock.h"
#include "probe/checked.h"
#include "report/environment/environment.h"
#include "run/measurement.h"
#include "run/process.h"
#include "run/say.h"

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
		side->executor = guests ? guest_executor(side) : native_executor();
	open_sides(sides, count);
}

/* Returns the settings as they were given. */
static struct settings open_lone_side(struct side *side, char **places, char **arguments)
{
	struct settings settings = load_settings(places, arguments);

	read_like(&settings);
	*side = checked_side((struct side){settings, .wrapper = ""});
	give_executors(side, 1);
	return settings;
}

static int run(char **places, char **arguments)
{
	struct side side;
	const struct settings settings = open_lone_side(&side, places, arguments);

	return measure(&side, 1, &(struct ab_options){0},
	               command_to_repeat(&settings, &side, 1, ""));
}

static int list(char **places, char **arguments)
{
	struct side side;

	open_lone_side(&side, places, arguments);
	return list_plan(&side);
}

/* In --check, any status but a verdict's would mislead git bisect. */
static void exit_as_error(void)
{
	if (!has_verdict)
		_exit(is_new_side_broken() && !ferror(stdout) ? CHECK_SKIP : CHECK_ERROR);
}

static int ab(char **places, char **arguments)
{
	static struct side sides[MAX_SIDES];

	for (char **word = arguments; *word; word++)
		if (!strcmp(*word, "--check") && atexit(exit_as_error))
			exit(CHECK_ERROR);
	const struct ab_line line = read_ab_line(arguments);
	const size_t count = line.sides.count;
	struct settings settings = load_settings(places, (char *const *)line.settings.at);

	if (line.options.commands)
		choose_command_row(&settings);
	if (!strcmp(settings.text[KEY_OUT], "-"))
		reject("OUT=-: ab writes a file for each side, so OUT must be a name");
	read_like(&settings);
	for (size_t i = 0; i < count; i++)
		sides[i] =
		    read_side(&settings, i, line.sides.at[i], line.options.commands);
	give_executors(sides, count);
	return measure(sides, count, &line.options,
	               command_to_repeat(&settings, sides, count, line.to_repeat));
}

/* NULL unless it is a results file; else the id that the sides of one ab share, or "". */
static const char *pair_of(const char *path)
{
	char start[16 * KIB] = "";
	FILE *file = fopen(path, "r");

	if (!file)
		return NULL;
	const bool read = fread(start, 1, sizeof start - 1, file);
	const char *pair = strstr(start, "\nenv pair ");

	fclose(file);
	if (!read || !starts_with(start, "osgauge-results "))
		return NULL;
	return pair ? up_to(pair + 1, "\n") : "";
}

/* The newest results file in the directory, or NULL. */
static const char *latest_results(const char *directory)
{
	const struct words paths = paths_in(directory);
	const char *latest = NULL;
	uint64_t latest_ns = 0;
	struct stat status;

	for (size_t i = 0; i < paths.count; i++) {
		const char *path = paths.at[i];

		if (matches_any(strrchr(path, '/'), "/.* /example.*") ||
		    stat(path, &status) || !S_ISREG(status.st_mode))
			continue;
		const uint64_t ns = (uint64_t)status.OS_MODIFIED.tv_sec * 1000000000 +
		                    (uint64_t)status.OS_MODIFIED.tv_nsec;

		if ((!latest || ns > latest_ns ||
		     (ns == latest_ns && strcmp(path, latest) < 0)) &&
		    pair_of(path)) {
			latest = path;
			latest_ns = ns;
		}
	}
	return latest;
}

/* "compare" with all sides if the file is one of several, or else "summary". */
static struct words report_on(const char *report, const char *path)
{
	const char *pair = matches_any(path, "*-[A-H].txt") ? pair_of(path) : "";
	struct words compare = {0}, summary = {0};
	int sides = 0;

	add_words(&compare, COMMAND(report, "compare"));
	add_words(&summary, COMMAND(report, "summary", path));
	for (; pair && *pair && sides < MAX_SIDES; sides++) {
		char *side = kept("%s", path);

		side[strlen(side) - strlen("A.txt")] = (char)('A' + sides);
		if (!pair_of(side) || strcmp(pair_of(side), pair) != 0)
			break;
		add_words(&compare, sides ? COMMAND("--", side) : COMMAND(side));
	}
	return sides > 1 ? compare : summary;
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
	execv(report, (char *const *)(named ? COMMAND(report, "summary", path)
	                                    : report_on(report, path).at));
	give_up("run the report");
}

static int env(char **places, char **arguments)
{
	const struct settings settings = load_settings(places, arguments);
	const char *scratch = settings.text[KEY_SCRATCH];
	int status;

	if (!is_directory(scratch))
		reject("SCRATCH=%s: no such directory", scratch);
	const char *facts =
	    output_of(COMMAND(tool_path(&settings, "env"), scratch), false, &status);

	if (!status)
		show_environment(facts);
	return status;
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
