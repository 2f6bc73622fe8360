#include "guest/guest.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest/protocol.h"
#include "guest/symptoms.h"
#include "os/os.h"
#include "plugin/qemu_api.h"
#include "run/process.h"
#include "run/say.h"
#include "run/side.h"

enum { LONGEST_BOOT = 10 }; /* times the patience, however much the kernel prints */

static struct guest *running[MAX_SIDES];
static size_t running_count;
static double waited; /* for guests, in seconds: deadlines are by this clock */

/* Returns QEMU's status, as waitpid gives it. */
static int end_qemu(struct guest *guest)
{
	int status = 0;

	if (guest->phase == GUEST_OFF)
		return status;
	guest->phase = GUEST_OFF;
	kill(-guest->pid, SIGKILL);
	waitpid(guest->pid, &status, 0);
	close(guest->orders[0]);
	close(guest->orders[1]);
	close(guest->init.fd);
	close(guest->console.fd);
	for (size_t i = 0; i < running_count; i++)
		if (running[i] == guest)
			running[i] = running[--running_count];
	return status;
}

void guest_stop(struct guest *guest)
{
	end_qemu(guest);
}

/* For a cause that says nothing about the kernel. */
static void lose(struct guest *guest, const char *cause)
{
	say("cannot run %s: %s", guest->name, cause);
	guest->state = EXECUTOR_LOST;
	end_qemu(guest);
}

static void blame_kernel(struct guest *guest, enum guest_phase phase,
                         const char *otherwise)
{
	const size_t count = guest->line_count;
	const bool booted = phase != GUEST_BOOTING;

	if (!guest->cause)
		guest->cause =
		    count || booted ? otherwise : kept("%s; " NO_CONSOLE, otherwise);
	say("%s %s: %s", guest->name, booted ? "has died" : "did not boot", guest->cause);
	for (size_t i = count - min_u64(count, CONSOLE_LINES); i < count; i++)
		fprintf(stderr, "  | %s\n", guest->last_lines[i % CONSOLE_LINES]);
	guest->state = EXECUTOR_BROKEN;
	guest->died_in_job = booted;
	end_qemu(guest);
}

/* A kernel can only make QEMU exit with 0, by a reset. QEMU says if a signal did that. */
static void judge_exit(struct guest *guest)
{
	const enum guest_phase phase = guest->phase;
	const int status = end_qemu(guest);

	if (guest->cause && starts_with(guest->cause, "qemu"))
		lose(guest, guest->cause);
	else if (WIFSIGNALED(status))
		lose(guest, kept("QEMU was ended by signal %d (%s)", WTERMSIG(status),
		                 strsignal(WTERMSIG(status))));
	else if (WEXITSTATUS(status))
		lose(guest,
		     kept("QEMU ended with status %d: %s", WEXITSTATUS(status),
		          guest->last_lines[(guest->line_count - 1) % CONSOLE_LINES]));
	else
		blame_kernel(guest, phase, "it reset or switched off the machine");
}

static void boot(struct guest *guest)
{
	const char *problem =
	    guest->machine.disk.mkfs ? format_disk(&guest->machine.disk) : NULL;
	int init[2], console[2];

	if (problem) {
		lose(guest, problem);
		return;
	}
	if (is_counting(&guest->machine) &&
	    setenv(API_VARIABLE, guest->machine.count.api, true))
		give_up("set QEMU's environment");
	/* Both ends of this one stay open, so that a dead QEMU sends us no SIGPIPE. */
	open_pipe(guest->orders);
	open_pipe(init);
	open_pipe(console);
	guest->pid = start_dependent(qemu_command(&guest->machine).at,
	                             (int[]){guest->orders[0], init[1], console[1]});
	close(init[1]);
	close(console[1]);
	guest->init.fd = init[0];
	guest->console.fd = console[0];
	guest->init.length = guest->console.length = guest->line_count = 0;
	guest->cause = NULL;
	guest->started = waited;
	guest->deadline = guest->started + guest->patience;
	guest->phase = GUEST_BOOTING;
	running[running_count++] = guest;
}

static void start_job(struct guest *guest)
{
	guest->phase = GUEST_WORKING;
	guest->suspended = false;
	guest->deadline = waited + guest->job.patience;
	guest->line_count = 0;
	guest->cause = NULL;
	kill(-guest->pid, SIGCONT);
	dprintf(guest->orders[1], "%s", guest->job.orders);
}

/* A guest that counts would race through its idle time, using a whole CPU. */
static void rest(struct guest *guest)
{
	guest->phase = GUEST_RESTING;
	if (is_counting(&guest->machine))
		kill(-guest->pid, SIGSTOP);
}

static void take_console_line(struct guest *guest, const char *line)
{
	const char *cause = cause_in(line);

	if (cause && (!guest->cause || starts_with(cause, "qemu")))
		guest->cause = cause;
	if (guest->phase == GUEST_BOOTING &&
	    waited < guest->started + LONGEST_BOOT * guest->patience)
		guest->deadline = waited + guest->patience;
	if (!*line || is_backtrace(line))
		return;
	char *copy = guest->last_lines[guest->line_count++ % CONSOLE_LINES];

	*copy = '\0';
	append(copy, sizeof *guest->last_lines, "%s", line);
	flatten(copy);
}

static void take_init_line(struct guest *guest, char *line)
{
	char *text = line;
	const char *kind = strsep(&text, " ");

	text = text ? text : "";
	if (!strcmp(kind, "stop")) {
		guest->cause = kept("%s", text);
		blame_kernel(guest, guest->phase, NULL);
	} else if (!strcmp(kind, "unknown")) {
		const char *name = trimmed(text, strcspn(text, "="));

		if (is_unknown_option(text, guest->machine.boot) &&
		    !has_word(&guest->unknown_options, name))
			add_word(&guest->unknown_options, name);
	} else if (!strcmp(kind, "ready")) {
		guest->release = kept("%s", text);
		start_job(guest);
	} else if (take_job_line(&guest->job, kind, text)) {
		rest(guest);
	} else if (!strcmp(kind, "out") && !guest->job.timed_out) {
		guest->deadline =
		    guest->job.overflowed ? 0 : waited + guest->job.patience;
	}
}

/* A line that is too long is cut in two. */
static void read_lines(struct guest *guest, struct line_reader *reader)
{
	const ssize_t got = read(reader->fd, reader->text + reader->length,
	                         LONGEST_LINE - 2 - reader->length);
	char *line = reader->text, *end;

	reader->length += got > 0 ? (size_t)got : 0;
	if (got <= 0) {
		close(reader->fd);
		reader->fd = -1;
	}
	if (got <= 0 ||
	    (reader->length == LONGEST_LINE - 2 && !memchr(line, '\n', reader->length)))
		reader->text[reader->length++] = '\n';
	while (guest->phase != GUEST_OFF && (end = memchr(line, '\n', reader->length))) {
		reader->length -= (size_t)(end + 1 - line);
		*end = '\0';
		line[strcspn(line, "\r")] = '\0';
		if (reader == &guest->init && starts_with(line, INIT_MARK))
			take_init_line(guest, line + strlen(INIT_MARK));
		else
			take_console_line(guest, line);
		line = end + 1;
	}
	memmove(reader->text, line, reader->length);
}

/* If the init can end the job, only the job was stuck. */
static void pass_deadline(struct guest *guest)
{
	if (guest->phase == GUEST_BOOTING || guest->job.timed_out) {
		blame_kernel(guest, guest->phase,
		             kept("it hangs: no progress in %u s (3 times TIMEOUT)",
		                  guest->patience));
		return;
	}
	guest->job.timed_out = true;
	guest->deadline = waited + guest->patience;
	dprintf(guest->orders[1], "kill\n");
}

/* On a crowded host a guest gets a part of a CPU, which is no fault of its kernel's. */
static double share_of_a_cpu(void)
{
	const double least = 0.125, cpus = (double)sysconf(_SC_NPROCESSORS_ONLN);

	return fmax(cpus / fmax(cpus, fmax(os_load_average(), (double)running_count)),
	            least);
}

/* All guests are heard, as one whose pipe is full would stand still. */
static void listen_to_guests(void)
{
	struct pollfd streams[2 * MAX_SIDES];
	struct guest *guests[MAX_SIDES];
	const size_t count = running_count;

	for (size_t i = 0; i < count; i++) {
		guests[i] = running[i];
		const bool rests = guests[i]->phase == GUEST_RESTING;

		streams[2 * i] =
		    (struct pollfd){rests ? -1 : guests[i]->console.fd, POLLIN, 0};
		streams[2 * i + 1] =
		    (struct pollfd){rests ? -1 : guests[i]->init.fd, POLLIN, 0};
	}
	heed_first_process();
	const double start = seconds_now();

	if (poll(streams, 2 * count, TICK_MS) < 0)
		return;
	waited += (seconds_now() - start) * share_of_a_cpu();
	for (size_t i = 0; i < count; i++) {
		struct guest *guest = guests[i];

		if (streams[2 * i].revents)
			read_lines(guest, &guest->console);
		if (streams[2 * i + 1].revents)
			read_lines(guest, &guest->init);
		if (guest->phase == GUEST_OFF || guest->phase == GUEST_RESTING)
			continue;
		if (guest->console.fd < 0 && guest->init.fd < 0)
			judge_exit(guest);
		else if (waited > guest->deadline)
			pass_deadline(guest);
	}
}

void guest_send(struct guest *guest, const struct task *task, uint32_t patience)
{
	begin_job(&guest->job, task, patience);
	if (guest->phase == GUEST_OFF)
		boot(guest);
	else
		start_job(guest);
}

struct answer guest_answer(struct guest *guest)
{
	struct outcome *outcome = &guest->job.outcome;

	while (!stop_signal &&
	       (guest->phase == GUEST_BOOTING || guest->phase == GUEST_WORKING))
		listen_to_guests();
	if (guest->died_in_job) {
		outcome->status = -1;
		append(outcome->reason, sizeof outcome->reason, "the guest died: %s",
		       guest->cause);
	}
	if (guest->state != EXECUTOR_LOST && is_host_full(&guest->machine.disk))
		lose(guest, "its scratch disk cannot grow, as SCRATCH is full");
	if (is_counting(&guest->machine))
		take_profiles_of(&guest->machine.count, &guest->job);
	apply_complaints(&guest->job);
	return (struct answer){.outcome = *outcome,
	                       .output = guest->job.output,
	                       .suspended = guest->suspended,
	                       .stopped = stop_signal || guest->state == EXECUTOR_LOST ||
	                                  (guest->state && !guest->died_in_job)};
}

void guest_suspend(struct guest *guest, bool stop)
{
	const bool rests = guest->phase == GUEST_RESTING && is_counting(&guest->machine);

	guest->suspended = true;
	if (guest->phase != GUEST_OFF && (stop || !rests))
		kill(-guest->pid, stop ? SIGSTOP : SIGCONT);
}
