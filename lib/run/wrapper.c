/* The command prefix of one side of "ab". */
#include <string.h>

#include "run/process.h"
#include "run/say.h"
#include "run/side.h"

static struct answer list_controls(const struct side *side)
{
	return ask(side, COMMAND(probe_path(&side->probes, "control"), "--list"));
}

static void check_that_it_runs_probes(const struct side *side)
{
	const struct answer answer = list_controls(side);
	const struct words lines = split_words(answer.output, "\n");

	if (answer.status)
		reject("side %s cannot run: %s", side->name, answer.reason);
	if (!strstr(answer.output, "control/"))
		reject("side %s does not run the command that is put after it",
		       side->name);
	/* Its words would be taken for a probe's. */
	for (size_t i = 0; i < lines.count; i++) {
		char *line = kept("%.80s", lines.at[i]),
		     *listing = strstr(line, "control/");

		flatten(line);
		if (listing != line)
			reject(
			    "side %s: its wrapper wrote '%.*s' to standard output, which "
			    "is the probe's; send that to standard error",
			    side->name, listing ? (int)(listing - line) : 80, line);
	}
}

/* The loader only warns, and both sides would be the same. */
static void check_preloading(struct side side)
{
	side.wrapper = kept("exec 2>&1; %s", side.wrapper);
	const char *warning = strstr(list_controls(&side).output, "ld.so: object ");

	if (warning && strstr(warning, "cannot be preloaded"))
		reject("side %s cannot run: %s", side.name,
		       up_to(warning + strlen("ld.so: "), ":\n"));
}

static struct answer ask_shell(const struct side *side, const char *script)
{
	return ask(side, COMMAND("/bin/sh", "-c", script));
}

/* Only where it must: an emulator or a loader has to get the probe itself, and not env.
 */
static void restore_environment(struct side *side)
{
	struct side plain = *side;

	plain.wrapper = "";
	const char *path = ask_shell(&plain, "command -v env").output;
	const char *env = trimmed(path, strlen(path)), *lost = "";
	const struct answer answer = ask(side, COMMAND(env));
	const char *seen = kept("\n%s", answer.output);

	for (size_t i = 0; i < side->variables.count; i++) {
		const char *name = up_to(side->variables.at[i], "=");

		if (!strstr(seen, kept("\n%s=", name)))
			lost = kept("%s \"%s=$%s\"", lost, name, name);
	}
	if (answer.status || !*lost)
		return;
	for (const char **probe = side->probes.names.at; *probe; probe++)
		if (strchr(probe_path(&side->probes, *probe), '='))
			reject("side %s: env cannot run probes from a path with =",
			       side->name);
	side->wrapper = kept("%s '%s'%s", side->wrapper, env, lost);
}

void check_wrapper(struct side *side)
{
	if (!*side->wrapper)
		return;
	check_that_it_runs_probes(side);
	check_preloading(*side);
	/* One that loses a failure's status may not be waiting at all. */
	if (!ask_shell(side, "exit 1").status &&
	    !strstr(ask_shell(side, "sleep 1; echo waited").output, "waited"))
		reject("side %s does not wait for its command", side->name);
	restore_environment(side);
}
