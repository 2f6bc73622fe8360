/*
 * Usage: record FILE echo|quiet TIMEOUT PROFILE ROUND PROBE NAME...
 * Runs one job, checks its lines and appends them to the results FILE, which
 * is also the only memory of earlier rounds. "echo" copies them to standard
 * output, and takes FILE, which has been unlinked, from descriptor 6. Standard
 * input is a directory that every run keeps open and locks.
 */
#include "base/base.h"
#include "base/wrapper.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	ARG_FILE = 1,
	ARG_ECHO,
	ARG_TIMEOUT,
	ARG_PROFILE,
	ARG_ROUND,
	ARG_PROBE,
	ARG_NAMES
};
enum { RECORDED, SOME_FAILED, CANNOT_GO_ON };
enum { MAX_LINE = 2000, MAX_FIELDS = 9, PROBE_ARGS = 5, UNLINKED_FD = 6 };

static const char *path, *this_round;
static char *earlier;   /* the file as we found it */
static FILE *additions; /* what we shall append */
static char **waiting;  /* names with no answer yet; ends with NULL */
static int failures;
static bool saw_other_run;

static _Noreturn void die(const char *action)
{
	fprintf(stderr, "osgauge: cannot %s %s: %s\n", action, path, strerror(errno));
	exit(CANNOT_GO_ON);
}

/* Each run holds a shared lock, so only a lone run can make it exclusive. */
static void look_for_other_run(void)
{
	if (flock(STDIN_FILENO, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		saw_other_run = true;
	flock(STDIN_FILENO, LOCK_SH | LOCK_NB);
}

static int open_results(bool unlinked)
{
	if (!unlinked)
		return open(path, O_RDWR | O_APPEND | O_CLOEXEC);
	if (fcntl(UNLINKED_FD, F_SETFL, O_APPEND) ||
	    fcntl(UNLINKED_FD, F_SETFD, FD_CLOEXEC))
		return -1;
	return UNLINKED_FD;
}

static size_t read_earlier(int fd)
{
	struct stat status;

	if (fstat(fd, &status))
		die("read");
	const size_t size = (size_t)status.st_size;

	earlier = calloc(size + 1, 1);
	if (!earlier || pread(fd, earlier, size, 0) != (ssize_t)size)
		die("read");
	return size;
}

static bool said_earlier(const char *kind, const char *subject)
{
	char start[MAX_LINE + 16] = "";

	append(start, sizeof start, "\n%s %s ", kind, subject);
	return strstr(earlier, start);
}

static bool is_retired(const char *name)
{
	char timed_out[MAX_LINE] = "";

	append(timed_out, sizeof timed_out, " %s timed out", name);
	for (const char *at = earlier; (at = strstr(at, "\nfail "));) {
		at += strlen("\nfail ");
		if (starts_with(at + strspn(at, "0123456789"), timed_out))
			return true;
	}
	return said_earlier("skip", name);
}

/* Whether a metric is this name, or one of its further figures. */
static bool comes_from(const char *metric, const char *name)
{
	const size_t length = strlen(name);

	return starts_with(metric, name) &&
	       (!metric[length] || starts_with(metric + length, "/stat="));
}

static void stop_waiting(const char *metric)
{
	char **kept = waiting;

	for (char **name = waiting; *name; name++)
		if (!comes_from(metric, *name))
			*kept++ = *name;
	*kept = NULL;
}

static void add_failure(const char *name, const char *problem, const char *detail)
{
	fprintf(additions, "fail %s %s %s%.400s\n", this_round, name, problem, detail);
	failures++;
	stop_waiting(name);
}

static bool made_of(const char *text, const char *characters)
{
	return !text[strspn(text, characters)];
}

static bool is_name(const char *text)
{
	return made_of(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	                     "0123456789_.+-/=");
}

static bool is_positive(const char *text)
{
	char *end;
	const double number = strtod(text, &end);

	return made_of(text, "0123456789.eE+-") && !*end && isfinite(number) &&
	       number > 0;
}

static int split(char *line, const char *fields[MAX_FIELDS])
{
	int count = 0;
	char *rest;

	for (char *field = strtok_r(line, " ", &rest); field && count < MAX_FIELDS;
	     field = strtok_r(NULL, " ", &rest))
		fields[count++] = field;
	return count;
}

/* False if the line is not one that a probe may print. */
static bool take_line(const char *line)
{
	char copy[MAX_LINE] = "";
	const char *field[MAX_FIELDS];
	const int count = append(copy, sizeof copy, "%s", line) ? split(copy, field) : 0;

	if (count < 3)
		return !strcmp(line, "alive");
	const char *kind = field[0];
	const bool is_value = !strcmp(kind, "value"), is_fail = !strcmp(kind, "fail");
	const char *subject = field[is_value || is_fail ? 2 : 1];

	if (!is_name(subject))
		return false;
	if (is_value || is_fail) {
		if (count < 4 || strcmp(field[1], this_round) != 0)
			return false;
		if (is_value && (count < 5 || !is_positive(field[3]) ||
		                 !made_of(field[4], "0123456789.eE+-"))) {
			add_failure(subject, "impossible value: ", field[3]);
			return true;
		}
		failures += is_fail;
		stop_waiting(subject);
	} else if (!strcmp(kind, "skip")) {
		stop_waiting(subject);
	} else if (!strcmp(kind, "metric")) {
		if (count < MAX_FIELDS || !strchr(line, '|'))
			return false;
	} else if (strcmp(kind, "note") != 0 && strcmp(kind, "env") != 0) {
		return false;
	}
	if (is_value || is_fail || !said_earlier(kind, subject))
		fprintf(additions, "%s\n", line);
	return true;
}

/* Returns the first line that made no sense, if any. */
static const char *take_output(char *output)
{
	const char *garbage = NULL;
	char *rest;

	for (char *line = strtok_r(output, "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		flatten(line);
		if (!take_line(line) && !garbage)
			garbage = line;
	}
	return garbage;
}

/*
 * Names are measured in order, so a fault is charged to the first one without
 * an answer, and the others get a new process. After two processes in a row
 * that answer nothing, the probe as a whole is taken to be broken.
 */
static void run_job(char **command, const char *probe)
{
	for (int fruitless = 0; *waiting;) {
		const char *first = *waiting;
		const int failures_before = failures;
		const struct outcome outcome = supervise_wrapped(command);

		if (outcome.interrupted)
			return;
		const char *garbage = take_output(outcome.output);
		const bool garbled = garbage && !outcome.status;
		const char *problem = garbled ? "printed a bad line: " : "";
		const char *detail = garbled ? garbage : outcome.reason;
		const bool owned_up = outcome.status == 1 && failures > failures_before;

		if (outcome.status == SUPERVISE_NOT_POSSIBLE) {
			for (; *waiting; stop_waiting(*waiting))
				fprintf(additions, "skip %s %s\n", *waiting,
				        outcome.reason);
			return;
		}
		fruitless = *waiting == first ? fruitless + 1 : 0;
		if (owned_up && !fruitless)
			continue;
		if (*waiting || garbled || outcome.status)
			add_failure(*waiting ? *waiting : probe, problem, detail);
		while (fruitless > 1 && *waiting)
			add_failure(*waiting, problem, detail);
	}
}

static void report_other_run(void)
{
	if (!saw_other_run || said_earlier("env", "concurrent"))
		return;
	fputs("osgauge: another run is in progress; each will disturb the other\n",
	      stderr);
	fputs("env concurrent yes\n", additions);
	/* Stay long enough for the other run to see this one. */
	poll(NULL, 0, SUPERVISE_TICK_MS * 3 / 2);
}

static bool write_all(int fd, const char *text, size_t length)
{
	while (length) {
		const ssize_t written = write(fd, text, length);

		if (written < 0)
			return false;
		text += written;
		length -= (size_t)written;
	}
	return true;
}

static char **probe_command(int argc, char **argv)
{
	char *const start[PROBE_ARGS] = {argv[ARG_PROBE], "--record", argv[ARG_ROUND],
	                                 "--profile", argv[ARG_PROFILE]};
	char **command = calloc((size_t)argc + PROBE_ARGS, sizeof *command);
	size_t count = 0;

	if (!command)
		die("add to");
	for (; count < PROBE_ARGS; count++)
		command[count] = start[count];
	for (int i = ARG_NAMES; i < argc; i++)
		if (!is_retired(argv[i]))
			command[count++] = argv[i];
	return command;
}

int main(int argc, char **argv)
{
	char *text = NULL;
	size_t length = 0;

	if (argc <= ARG_NAMES) {
		fputs(
		    "usage: record FILE echo|quiet TIMEOUT PROFILE ROUND PROBE NAME...\n",
		    stderr);
		return CANNOT_GO_ON;
	}
	path = argv[ARG_FILE];
	this_round = argv[ARG_ROUND];
	supervise_init(argv[ARG_TIMEOUT], look_for_other_run);
	const bool echo = !strcmp(argv[ARG_ECHO], "echo");
	const int fd = open_results(echo);

	additions = open_memstream(&text, &length);
	if (fd < 0 || !additions)
		die("add to");
	const size_t size = read_earlier(fd);
	char **command = probe_command(argc, argv);
	const char *slash = strrchr(argv[ARG_PROBE], '/');

	waiting = command + PROBE_ARGS;
	look_for_other_run();
	run_job(command, slash ? slash + 1 : argv[ARG_PROBE]);
	report_other_run();
	if (fclose(additions))
		die("add to");
	if (!write_all(fd, text, length)) {
		const int cause = errno;

		/* Half a line could pass for a whole one. */
		if (!ftruncate(fd, (off_t)size))
			errno = cause;
		die("write");
	}
	path = "standard output";
	if (echo && !write_all(STDOUT_FILENO, text, length))
		die("write");
	free((void *)command);
	free(text);
	return failures ? SOME_FAILED : RECORDED;
}
