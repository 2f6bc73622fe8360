/* The first lines of a side's results: its settings, its machine and its plan. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "os/describe/facts.h"
#include "run/measurement.h"
#include "run/process.h"
#include "run/say.h"

/* Unpacks the configuration of a side that has no zcat. */
static void print_packed_config(FILE *out, const char *hex)
{
	const size_t size = strlen(hex) / 2;
	char *packed = lasting(size + 1, 1);
	FILE *plain = size ? tmpfile() : NULL;
	int status;

	if (!plain)
		return;
	for (size_t i = 0; i < size; i++)
		packed[i] =
		    (char)strtol((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
	feed(COMMAND("/bin/sh", "-c", "zcat"), packed, size, fileno(plain), STDERR_FILENO,
	     &status);
	fseek(plain, 0, status ? SEEK_END : SEEK_SET);
	describe_kernel_config(whole_text(plain, fclose));
	fputs(take_facts(), out);
}

/* By the side's own build, and through its wrapper. False if that fails. */
static bool print_machine(FILE *out, const struct side *side)
{
	const char *own = probes_tool(&side->probes, "env");
	const char *tool = access(own, X_OK) ? tool_path(&side->settings, "env") : own;
	const struct answer answer =
	    ask(side, COMMAND(tool, side->settings.text[KEY_SCRATCH]));
	const struct words lines = split_words(answer.output, "\n");
	struct words packed = {0};
	bool described = false;

	for (size_t i = 0; i < lines.count && !answer.status; i++)
		if (starts_with(lines.at[i], "env "))
			described = fprintf(out, "%s\n", lines.at[i]) > 0;
		else if (starts_with(lines.at[i], PACKED_CONFIG))
			add_word(&packed, lines.at[i] + strlen(PACKED_CONFIG));
	print_packed_config(out, join_words(&packed, ""));
	if (!described && !*side->wrapper) {
		say("cannot describe the machine: %s", answer.reason);
		exit(STATUS_FAILED);
	}
	return described;
}

static void print_setting(FILE *out, const char *key, const char *text)
{
	if (*text)
		fprintf(out, "env %s %s\n", key, text);
}

/* Different at each call, in each process and on each machine. */
uint64_t random_seed(void)
{
	uint64_t state = (uint64_t)(seconds_now() * 1e9);

	state = random_next(&state) ^ (uint64_t)time(NULL) << 32 ^ (uint64_t)getpid();
	return random_next(&state);
}

void write_header(const struct measurement *run, const struct side *side,
                  const char *command, FILE *out)
{
	const char *const *settings = side->settings.text;
	struct side plain = *side;
	const time_t now = time(NULL);
	char date[32];

	strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
	fputs("osgauge-results 1\n", out);
	print_setting(out, "label", settings[KEY_LABEL]);
	print_setting(out, "profile", settings[KEY_PROFILE]);
	print_setting(out, "rounds", kept("%u", most_rounds(&run->schedule)));
	print_setting(out, "limit", run->limit ? kept("%u", run->limit) : "");
	print_setting(out, "date", date);
	print_setting(out, "id", kept("%016" PRIx64, random_seed()));
	print_setting(out, "command", kept("%.4000s", command));
	print_setting(out, "note", settings[KEY_NOTE]);
	print_setting(out, "only", settings[KEY_ONLY]);
	print_setting(out, "skip", settings[KEY_SKIP]);
	if (side->name) {
		print_setting(out, "pair", kept("%016" PRIx64, run->seed));
		print_setting(out, "wrapper",
		              *side_text(side) ? side_text(side) : "none");
	}
	if (side->executor->describe)
		side->executor->describe(side->executor, out);
	if (!print_machine(out, side)) {
		say("side %s: the machine is described from outside the wrapper",
		    side->name);
		plain.wrapper = "";
		print_machine(out, &plain);
	}
	for (size_t i = 0; i < run->plan.jobs.count; i++)
		print_job(out, &run->plan.jobs.at[i]);
}
