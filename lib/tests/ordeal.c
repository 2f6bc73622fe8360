/*
 * Usage: ordeal FAULT SEED COMMAND...
 * Runs a probe (with --record) under one fault, and prints what it did wrong, if
 * anything: a hang, a bogus value, a silent failure, a stray process or a file left.
 */
#include <dirent.h>
#include <grp.h>
#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "probe.h"

enum { PATIENCE_S = 100, STRAY_PATIENCE_S = 10, NOBODY = 65534 };

static const char *fault;
static uint64_t seed;

static bool is(const char *words)
{
	return strstr(words, fault) != NULL;
}

static void limit(int resource, uint64_t least, uint64_t most)
{
	const rlim_t value = (rlim_t)(least + random_below(&seed, most - least + 1));

	MUST(setrlimit(resource, &(struct rlimit){value, value}));
}

static _Noreturn void start(char **command, FILE *output)
{
	static struct os_cpu cpus[OS_MAX_CPUS];

	MUST(dup2(fileno(output), STDOUT_FILENO));
	MUST(dup2(fileno(output), STDERR_FILENO));
	xclose(fileno(output));
	if (is("closed_output"))
		xclose(STDOUT_FILENO);
	if (is("full_output"))
		MUST(dup2(xopen("/dev/full", O_WRONLY), STDOUT_FILENO));
	if (is("one_cpu") && os_cpus(cpus))
		os_pin(&cpus[0].id, 1);
	/* The limit on processes does not bind root. */
	if (is("ordinary_user few_processes") && !geteuid() &&
	    (setgroups(0, NULL) || setgid(NOBODY) || setuid(NOBODY)))
		fail_errno("cannot become an ordinary user");
	if (is("few_processes"))
		limit(RLIMIT_NPROC, 1, 4);
	if (is("little_memory"))
		limit(RLIMIT_AS, 6 * MIB, 24 * MIB);
	if (is("few_descriptors"))
		limit(RLIMIT_NOFILE, 4, 9);
	if (is("small_files"))
		limit(RLIMIT_FSIZE, 8 * KIB, 64 * KIB);
	execvp(command[0], command);
	fail_errno("cannot run %s", command[0]);
}

/* The youngest child of a process, on Linux; else 0. */
static pid_t last_child(pid_t parent)
{
	char path[64] = "", list[4096] = "", *at = list;
	long child = 0;

	append(path, sizeof path, "/proc/%ld/task/%ld/children", (long)parent,
	       (long)parent);

	FILE *file = fopen(path, "r");

	if (file && fgets(list, sizeof list, file))
		for (long next; (next = strtol(at, &at, 10));)
			child = next;
	if (file)
		fclose(file);
	return (pid_t)child;
}

/* Below the probe are its supervisor, a copy, and that one's peer. */
static void interfere(pid_t probe)
{
	if (is("sigint sigterm sigkill")) {
		usleep((useconds_t)random_below(&seed, 16000));
		MUST(kill(probe, is("sigint")    ? SIGINT
		                 : is("sigterm") ? SIGTERM
		                                 : SIGKILL));
	}
	for (int look = 0; is("peer_killed") && look < 30; look++) {
		const pid_t peer = last_child(last_child(last_child(probe)));

		if (peer && !kill(peer, SIGKILL))
			return;
		usleep(500);
	}
}

static bool ends_within(pid_t which, int seconds, int *status)
{
	for (const uint64_t end = now_ns() + (uint64_t)seconds * 1000000000;
	     now_ns() < end;) {
		const pid_t ended = waitpid(which, status, WNOHANG);

		if (ended < 0 || ended == which)
			return true;
		if (!ended)
			usleep(1000);
	}
	return false;
}

static const char *judge_output(FILE *output, int status)
{
	int values = 0, skips = 0, complaints = 0;
	char line[1024], name[300], number[64];

	rewind(output);
	while (fgets(line, sizeof line, output)) {
		if (sscanf(line, "value %*s %299s %63s", name, number) == 2) {
			if (!isfinite(strtod(number, NULL)) || strtod(number, NULL) <= 0)
				return "a bogus value";
			values++;
		} else if (starts_with(line, "skip ")) {
			skips++;
		} else if (starts_with(line, "fail ") || strstr(line, ": ")) {
			complaints +=
			    !starts_with(line, "metric ") && !starts_with(line, "note ");
		}
	}
	if (WIFSIGNALED(status))
		return is("sigint sigterm sigkill") ? NULL : "it died of a signal";
	if (!WEXITSTATUS(status))
		return values || skips ? NULL : "success without an answer";
	if (WEXITSTATUS(status) == EXIT_SKIPPED)
		return skips || complaints ? NULL : "a skip without a reason";
	if (is("ordinary_user one_cpu none"))
		return "it failed";
	return complaints ? NULL : "a failure without a reason";
}

static bool scratch_is_empty(void)
{
	const char *path = getenv("OSGAUGE_SCRATCH");
	DIR *scratch = path ? opendir(path) : NULL;
	int entries = 0;

	if (!scratch)
		fail("OSGAUGE_SCRATCH must be a directory");
	for (const struct dirent *entry; (entry = readdir(scratch));)
		entries += starts_with(entry->d_name, "osgauge");
	closedir(scratch);
	return !entries;
}

int main(int argc, char **argv)
{
	FILE *output = tmpfile();
	const char *wrong = NULL;
	int status = 0;

	if (argc < 4 || !output || !parse_count(argv[2], &seed))
		bad_usage("usage: ordeal FAULT SEED COMMAND...");
	fault = argv[1];
	os_adopt_orphans();

	const pid_t probe = xfork();

	if (!probe)
		start(argv + 3, output);
	interfere(probe);
	if (!ends_within(probe, PATIENCE_S, &status)) {
		kill(probe, SIGKILL);
		wrong = "a hang";
	} else if (!ends_within(-1, STRAY_PATIENCE_S, NULL)) {
		wrong = "a stray process";
	} else {
		/* Where orphans cannot be waited for, the supervisor may still be at
		 * work.
		 */
		for (int look = 0; look < 300 && !scratch_is_empty(); look++)
			usleep(10000);
		wrong =
		    scratch_is_empty() ? judge_output(output, status) : "a file was left";
	}
	if (!wrong)
		return 0;
	printf("%s, from:", wrong);
	for (int i = 1; i < argc; i++)
		printf(" %s", argv[i]);
	printf("\n");
	rewind(output);
	for (int byte, count = 0; count < 600 && (byte = getc(output)) != EOF; count++)
		putchar(byte);
	return 1;
}
