/*
 * The first process of a guest, in place of scripts/driver/loop.sh. It runs each job
 * from the console under the supervisor: see guest/console.h.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "base/words.h"
#include "guest/console.h"
#include "os/guest.h"
#include "os/os.h"
#include "run/outcome.h"
#include "run/process.h"
#include "run/say.h"

static _Noreturn void stop(const char *cause)
{
	printf(CONSOLE_MARK "stop %s\n", cause);
	tcdrain(STDOUT_FILENO);
	exit(STATUS_FAILED);
}

static void make_console_raw(void)
{
	struct termios modes;

	setvbuf(stdout, NULL, _IOLBF, 0);
	if (tcgetattr(STDIN_FILENO, &modes))
		stop("its console is not a terminal");
	cfmakeraw(&modes);
	tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}

/* A kernel goes on with work of its own for a while after it has booted. */
static void settle(void)
{
	enum { IDLE_SECONDS = 2, MOST_SECONDS = 60, IDLE_NS_A_SECOND = 980000000 };

	for (int waited = 0, idle = 0; idle < IDLE_SECONDS; waited++) {
		const uint64_t before = os_idle_ns();

		if (waited == MOST_SECONDS)
			stop("it is still busy a minute after booting");
		if (sleep(1))
			stop(kept("it cannot sleep: %s", strerror(errno)));
		idle = os_idle_ns() - before > IDLE_NS_A_SECOND ? idle + 1 : 0;
		printf(".");
		fflush(stdout);
	}
}

static pid_t start_job(const char *line, int in, int out)
{
	const struct words words = split_words(line, "\t\n");
	struct words command = {0};
	size_t first = 0;

	for (; first < words.count && *words.at[first] != '/'; first++)
		putenv(kept("%s", words.at[first]));
	add_word(&command, GUEST_BIN "/tools/supervise");
	while (first < words.count)
		add_word(&command, words.at[first++]);
	return start_process(command.at, (int[]){in, out, STDERR_FILENO}, false);
}

static void run_job(const char *line)
{
	static char output[MAX_JOB_OUTPUT + 1];
	struct outcome outcome;
	int down[2], up[2];

	open_pipe(down);
	open_pipe(up);
	start_job(line, down[0], up[1]);
	close(up[1]);
	FILE *answer = fdopen(up[0], "r");

	if (!answer || !fread(&outcome, sizeof outcome, 1, answer) ||
	    fread(output, 1, outcome.length, answer) < outcome.length)
		stop("the supervisor cannot run in it");
	output[outcome.length] = '\0';
	fclose(answer);
	close(down[0]);
	close(down[1]);
	while (wait(NULL) > 0)
		continue;
	for (const char *at = output; *at; at += strcspn(at, "\n") + 1)
		printf(CONSOLE_MARK "out %.*s\n", (int)strcspn(at, "\n"), at);
	printf(CONSOLE_MARK "end %u %d %s\n", hash_of(output), outcome.status,
	       outcome.reason);
}

int main(void)
{
	struct utsname system;
	char *line = NULL;
	size_t room = 0;

	if (getpid() != 1 || access(GUEST_BIN "/tools/supervise", X_OK))
		reject("this tool is the first process of a KERNEL= guest");
	make_console_raw();
	const char *lacking = os_prepare_guest();

	if (lacking)
		stop(kept("it needs %s", lacking));
	if (uname(&system) < 0)
		stop(kept("uname: %s", strerror(errno)));
	rename(GUEST_CONFIG, kept(GUEST_CONFIG "-%s", system.release));
	settle();
	printf("\n" CONSOLE_MARK "ready %s\n", system.release);
	while (getline(&line, &room, stdin) > 0)
		run_job(line);
	stop("its console has closed");
}
