#include "guest/guest.h"

#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/public.h"
#include "guest/job.h"
#include "guest/protocol.h"
#include "guest/symptoms.h"
#include "os/os.h"
#include "run/lines.h"
#include "run/process.h"
#include "run/say.h"

/*
 * A time depends on where a boot's memory lies, so each round has a boot. A count seldom
 * does, so these rounds share one, unless ROUNDS asks for boots. Those that confirm a
 * change get another.
 */
enum { TIMED_ROUNDS = 6, COUNTED_ROUNDS = 3 };

enum { LONGEST_BOOT = 10 }; /* times the patience, however much the kernel prints */
enum { CONSOLE_LINES = 12, TICK_MS = 100 };

struct guest {
	struct executor executor;
	const char *name; /* for messages */
	struct machine machine;
	uint32_t patience; /* seconds of silence that are taken for a hang */
	uint32_t rounds_done;
	struct words unknown_options;

	enum phase { OFF, BOOTING, WORKING, RESTING } phase;
	int pid, orders[2];
	struct lines init, console;
	double started, deadline;
	struct words printed; /* on the console, since the boot or the job began */
	const char *cause;    /* of the trouble, as far as the console shows it */
	struct guest_job job;
};

_Static_assert(+MAX_SIDES <= +MOST_GROUPS, "each QEMU has a group of its own");

static struct guest guests[MAX_SIDES];
static size_t guest_count;
static double waited; /* for guests, in seconds: deadlines are by this clock */

static bool is_busy(const struct guest *guest)
{
	return guest->phase == BOOTING || guest->phase == WORKING;
}

/* Returns QEMU's status, as waitpid gives it. */
static int end_qemu(struct guest *guest)
{
	int status = 0;

	if (guest->phase == OFF)
		return status;
	guest->phase = OFF;
	kill(-guest->pid, SIGKILL);
	waitpid(guest->pid, &status, 0);
	tree_groups[guest - guests] = 0;
	close(guest->orders[0]);
	close(guest->orders[1]);
	close_lines(&guest->init);
	close_lines(&guest->console);
	return status;
}

/* For a cause that says nothing about the kernel. */
static void lose(struct guest *guest, const char *cause)
{
	say("cannot run %s: %s", guest->name, cause);
	guest->executor.state = EXECUTOR_LOST;
	guest->job.answer.stopped = true;
	end_qemu(guest);
}

static void blame_kernel(struct guest *guest, bool booted, const char *otherwise)
{
	const size_t count = guest->printed.count;
	const char *cause = guest->cause      ? guest->cause
	                    : count || booted ? otherwise
	                                      : kept("%s; " NO_CONSOLE, otherwise);
	struct answer *answer = &guest->job.answer;

	say("%s %s: %s", guest->name, booted ? "has died" : "did not boot", cause);
	for (size_t i = count - min_u64(count, CONSOLE_LINES); i < count; i++)
		fprintf(stderr, "  | %s\n", guest->printed.at[i]);
	guest->executor.state = EXECUTOR_BROKEN;
	answer->status = -SIGKILL;
	answer->reason = kept("the guest died: %s", cause);
	answer->stopped = !booted;
	end_qemu(guest);
}

/* A kernel can only make QEMU exit with 0, by a reset. QEMU says if a signal did that. */
static void judge_exit(struct guest *guest)
{
	const bool booted = guest->phase == WORKING;
	const int status = end_qemu(guest);

	if (guest->cause && starts_with(guest->cause, "qemu"))
		lose(guest, guest->cause);
	else if (WIFSIGNALED(status))
		lose(guest, kept("QEMU was ended by signal %d (%s)", WTERMSIG(status),
		                 strsignal(WTERMSIG(status))));
	else if (WEXITSTATUS(status))
		lose(guest, kept("QEMU ended with status %d: %s", WEXITSTATUS(status),
		                 guest->console.last));
	else
		blame_kernel(guest, booted, "it reset or switched off the machine");
}

static void begin_phase(struct guest *guest, enum phase phase, uint32_t patience)
{
	guest->phase = phase;
	guest->deadline = waited + patience;
	guest->printed.count = 0;
	guest->cause = NULL;
}

static void boot(struct guest *guest)
{
	const char *problem = guest->machine.mkfs ? format_disk(&guest->machine) : NULL;

	if (problem) {
		lose(guest, problem);
		return;
	}
	/* Both ends of this one stay open, so that a dead QEMU sends us no SIGPIPE. */
	open_pipe(guest->orders);
	const int streams[] = {guest->orders[0], open_lines(&guest->init),
	                       open_lines(&guest->console)};

	guest->pid = tree_groups[guest - guests] = start_qemu(&guest->machine, streams);
	close(streams[STDOUT_FILENO]);
	close(streams[STDERR_FILENO]);
	guest->started = waited;
	begin_phase(guest, BOOTING, guest->patience);
}

static void send_job(struct guest *guest)
{
	begin_phase(guest, WORKING, guest->job.patience);
	guest->job.answer.suspended = false;
	kill(-guest->pid, SIGCONT);
	dprintf(guest->orders[1], "%s\nrun\n", guest->job.orders);
}

static void take_console_line(struct guest *guest, const char *line)
{
	const char *cause = cause_in(line);

	if (cause && (!guest->cause || starts_with(cause, "qemu")))
		guest->cause = cause;
	if (guest->phase == BOOTING &&
	    waited < guest->started + LONGEST_BOOT * guest->patience)
		guest->deadline = waited + guest->patience;
	if (*line && !is_backtrace(line))
		add_text(&guest->printed, "%.99s", line);
}

static void take_init_line(struct guest *guest, char *text)
{
	const struct answer *job = &guest->job.answer;
	const char *kind = strsep(&text, " ");

	text = text ? text : "";
	if (!strcmp(kind, "stop")) {
		guest->cause = kept("%s", text);
		blame_kernel(guest, guest->phase == WORKING, NULL);
	} else if (!strcmp(kind, "unknown")) {
		if (is_unknown_option(text, guest->machine.settings[KEY_BOOT]))
			add_once(&guest->unknown_options,
			         public_text(up_to(text, "="), TEXT_OPTIONS));
	} else if (!strcmp(kind, "ready")) {
		guest->executor.release = kept("%s", text);
		send_job(guest);
	} else if (take_job_line(&guest->job, kind, text)) {
		guest->phase = RESTING;
		/* It would race through its idle time, using a whole CPU. */
		if (guest->machine.counting)
			kill(-guest->pid, SIGSTOP);
	} else if (!strcmp(kind, "out") && !job->timed_out) {
		guest->deadline = job->overflowed ? 0 : waited + guest->job.patience;
	}
}

static void take_lines(struct guest *guest, struct lines *lines)
{
	read_lines(lines);
	for (char *line; guest->phase != OFF && (line = next_line(lines));) {
		line[strcspn(line, "\r")] = '\0';
		flatten(line);
		if (lines == &guest->init && starts_with(line, INIT_MARK))
			take_init_line(guest, line + strlen(INIT_MARK));
		else
			take_console_line(guest, line);
	}
}

/* If the init can end the job, only the job was stuck. */
static void pass_deadline(struct guest *guest)
{
	if (guest->phase == BOOTING || guest->job.answer.timed_out) {
		blame_kernel(guest, guest->phase == WORKING,
		             kept("it hangs: no progress in %u s (3 times TIMEOUT)",
		                  guest->patience));
		return;
	}
	guest->job.answer.timed_out = guest->job.patience;
	guest->deadline = waited + guest->patience;
	dprintf(guest->orders[1], "kill\n");
}

/* On a crowded host a guest gets a part of a CPU, which is no fault of its kernel's. */
static double share_of_a_cpu(double busy_guests)
{
	const double least = 0.125, cpus = (double)sysconf(_SC_NPROCESSORS_ONLN);

	return fmax(cpus / fmax(cpus, fmax(os_load_average(), busy_guests)), least);
}

/* All guests are heard, as one whose pipe is full would stand still. */
static void listen_to_guests(void)
{
	struct pollfd streams[2 * MAX_SIDES];
	nfds_t count = 0;

	for (const struct guest *guest = guests; guest < guests + guest_count; guest++)
		if (is_busy(guest)) {
			streams[count++] = (struct pollfd){guest->console.fd, POLLIN, 0};
			streams[count++] = (struct pollfd){guest->init.fd, POLLIN, 0};
		}
	const bool paused = heed_first_process();
	const double start = seconds_now();

	poll(streams, count, TICK_MS);
	waited += (seconds_now() - start) * share_of_a_cpu((double)count / 2);
	for (struct guest *guest = guests; guest < guests + guest_count; guest++) {
		if (!is_busy(guest))
			continue;
		guest->job.answer.suspended |= paused;
		take_lines(guest, &guest->console);
		take_lines(guest, &guest->init);
		if (is_busy(guest) && guest->console.fd < 0 && guest->init.fd < 0)
			judge_exit(guest);
		if (is_busy(guest) && waited > guest->deadline)
			pass_deadline(guest);
	}
}

/* Moves the plugin's samples and function lines so far to the job's output. */
static void take_profiles(struct guest *guest)
{
	FILE *lines = fopen(guest->machine.profiles.path, "r");
	char line[1024];

	while (lines && fgets(line, sizeof line, lines))
		add_output(&guest->job.answer, up_to(line, "\n"));
	if (!lines || fclose(lines) || ftruncate(guest->machine.profiles.fd, 0))
		give_up("read a guest's counts in SCRATCH");
}

static void start(struct executor *executor)
{
	struct guest *guest = (struct guest *)executor;

	begin_job(&guest->job, &executor->task, &guest->machine);
	if (guest->phase == OFF)
		boot(guest);
	else
		send_job(guest);
}

static struct answer finish(struct executor *executor)
{
	struct guest *guest = (struct guest *)executor;

	while (!stop_signal && is_busy(guest))
		listen_to_guests();
	if (executor->state != EXECUTOR_LOST && is_host_full(&guest->machine))
		lose(guest, "its scratch disk cannot grow, as SCRATCH is full");
	if (guest->machine.counting)
		take_profiles(guest);
	guest->job.answer.stopped |= stop_signal != 0;
	return job_answer(&guest->job);
}

static void end_round(struct executor *executor)
{
	struct guest *guest = (struct guest *)executor;
	const bool shared =
	    guest->machine.counting && !*guest->machine.settings[KEY_ROUNDS];

	if (!shared || ++guest->rounds_done % COUNTED_ROUNDS == 0)
		end_qemu(guest);
}

static void describe(struct executor *executor, FILE *out)
{
	const struct guest *guest = (struct guest *)executor;

	describe_qemu(&guest->machine, out);
	if (guest->unknown_options.count)
		fprintf(out, "env unknown_options %s\n",
		        join_words(&guest->unknown_options, " "));
}

struct executor *guest_executor(const struct side *side)
{
	struct guest *guest = &guests[guest_count++];

	make_machine(&guest->machine, side);
	guest->name = side->name ? kept("side %s's kernel", side->name) : "the kernel";
	guest->patience = PATIENCE * setting_count(&side->settings, KEY_TIMEOUT);
	guest->executor = (struct executor){
	    start,
	    finish,
	    end_round,
	    describe,
	    .rounds = guest->machine.counting ? COUNTED_ROUNDS : TIMED_ROUNDS,
	    .concurrent = guest->machine.counting};
	return &guest->executor;
}
