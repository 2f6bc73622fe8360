/*
 * Usage: witness LIBRARY PROBE METRIC TERM...
 * Runs a metric under a clock that only its work moves, and checks the figure against a
 * claim. Each kind of event costs a time of its own, so the figure is right only if the
 * timed events are those claimed, and were divided by the right number.
 * scripts/tests/claims.txt explains the terms. Exits as a probe does: 0, 1 or 77.
 */
#define _GNU_SOURCE
#include <elf.h>
#include <fnmatch.h>
#include <link.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#include "base/build.h"
#include "probe.h"
#include "tests/witness/call_numbers.h"
#include "tests/witness/record.h"

enum {
	BYTE_NS = 200,
	STEP_NS = 10000,
	LONGEST_STEPPED = 3000,
	TIMEOUT_S = 15,
	GET_SYSCALL_INFO = 0x420e
};

/* What a call's first arguments describe, and where its size is. */
enum subject { NOTHING, FD, PATH, AT_PATH, MAPPING, ADVICE, FUTEX_OP };
enum amount { NO_BYTES, ARG1, ARG2, RESULT };

/* A call that waits for a peer counts as it returns, and any other as it starts. So the
 * peer's events fall between ours in one order, however the two are scheduled. */
static const struct call {
	long number;
	const char *event;
	enum subject subject;
	enum amount amount;
	bool on_return;
} calls[] = {
#define SYS(name, ...)                                                                   \
	{                                                                                \
		SYS_##name, .event = __VA_ARGS__                                         \
	}
    SYS(read, "read", FD, RESULT, true),
    SYS(pread64, "read", FD, RESULT, true),
    SYS(recvfrom, "read", FD, RESULT, true),
    SYS(write, "write", FD, ARG2),
    SYS(pwrite64, "write", FD, ARG2),
    SYS(sendto, "write", FD, ARG2),
    SYS(sendfile, "sendfile", FD),
    SYS(splice, "splice", FD),
    SYS(copy_file_range, "copy_range", FD, RESULT, true),
    SYS(openat, "open", AT_PATH),
    SYS(close, "close", FD),
    SYS(statx, "stat", AT_PATH),
    SYS(fstat, "stat", FD),
    SYS(unlinkat, "unlink"),
    SYS(renameat2, "rename"),
    SYS(getdents64, "getdents"),
    SYS(ftruncate, "truncate"),
    SYS(fsync, "fsync"),
    SYS(fdatasync, "fdatasync"),
    SYS(fcntl, "fcntl"),
    SYS(getppid, "getppid"),
    SYS(getpid, "getpid"),
    SYS(kill, "kill"),
    SYS(rt_sigaction, "sigaction"),
    SYS(rt_sigreturn, "sigreturn"),
    SYS(sched_yield, "yield"),
    SYS(getrusage, "getrusage"),
    SYS(mmap, "mmap", MAPPING, ARG1),
    SYS(munmap, "munmap", NOTHING, ARG1),
    SYS(mprotect, "mprotect", NOTHING, ARG1),
    SYS(madvise, "madvise", ADVICE, ARG1),
    SYS(mremap, "mremap", NOTHING, ARG2),
    SYS(mlock, "mlock", NOTHING, ARG1),
    SYS(munlock, "munlock", NOTHING, ARG1),
    SYS(brk, "brk"),
    SYS(socket, "socket"),
    SYS(socketpair, "socket"),
    SYS(connect, "connect", FD),
    SYS(accept, "accept", FD, NO_BYTES, true),
    SYS(setsockopt, "setsockopt"),
    SYS(ppoll, "poll", NOTHING, ARG1),
    SYS(pselect6, "select", NOTHING, RESULT, true),
    SYS(epoll_pwait, "epoll", NOTHING, RESULT, true),
    SYS(futex, "futex", FUTEX_OP),
    SYS(semop, "semop"),
    SYS(semtimedop, "semop"),
    SYS(clock_nanosleep, "sleep"),
    SYS(setitimer, "setitimer"),
    SYS(wait4, "wait", NOTHING, NO_BYTES, true),
    SYS(io_uring_enter, "uring", NOTHING, RESULT, true),
    SYS(newfstatat, "stat", AT_PATH),
    SYS(renameat, "rename"),
    SYS(open, "open", PATH),
    SYS(stat, "stat", PATH),
    SYS(unlink, "unlink"),
    SYS(rename, "rename"),
    SYS(poll, "poll", NOTHING, ARG1),
    SYS(select, "select", NOTHING, RESULT, true),
    SYS(epoll_wait, "epoll", NOTHING, RESULT, true),
};

/* The kernel's struct ptrace_syscall_info, which not every libc declares. */
struct stop {
	uint8_t is_exit_if_2, padding[23];
	int64_t number_or_result;
	uint64_t args[6];
};

static struct task {
	pid_t id;
	struct stop entry;
	cpu_set_t cpus;
	bool in_copy;
	uint64_t first_event_ns; /* once timing has begun; else 0 */
} tasks[TASK_SLOTS];

static struct record *record;
static pid_t probe;
static bool copies_began;
static struct claim {
	double per, slack, fixed_ns, is;
	const char *cpus, *line;
	bool lenient, undisturbed;
} claim = {.per = 1, .slack = 1e-4};
static struct term *bytes, *handoffs, *steps, *unclaimed;

/* Describing an event */

static void peek(pid_t task, uint64_t address, void *to, size_t size)
{
	char path[64] = "";

	append(path, sizeof path, "/proc/%d/mem", task);

	const int fd = open(path, O_RDONLY);

	if (pread(fd, to, size, (off_t)address) <= 0)
		memset(to, 0, size);
	close(fd);
}

static void describe_fd(pid_t task, uint64_t fd, char *text, size_t size)
{
	char path[64] = "";

	append(path, sizeof path, "/proc/%d/fd/%d", task, (int)fd);
	memset(text, 0, size);
	if (getxattr(path, "system.sockprotoname", text, size) <= 0 &&
	    readlink(path, text, size) < 0)
		*text = '\0';
}

static const char *linking_of(pid_t task)
{
	ElfW(auxv_t) entry;
	char path[64] = "";
	bool has_loader = false;

	append(path, sizeof path, "/proc/%d/auxv", task);

	const int fd = open(path, O_RDONLY);

	while (read(fd, &entry, sizeof entry) > 0)
		has_loader |= entry.a_type == AT_BASE && entry.a_un.a_val;
	close(fd);
	return has_loader ? "dynamic" : "static";
}

static const char *describe(const struct task *task, enum subject subject)
{
	static char text[512];
	const uint64_t *args = task->entry.args;

	memset(text, 0, sizeof text);
	if (subject == PATH || subject == AT_PATH)
		peek(task->id, args[subject == AT_PATH], text, sizeof text - 1);
	if (subject == FD || (subject == AT_PATH && !*text))
		describe_fd(task->id, args[0], text, sizeof text - 1);
	if (subject == MAPPING)
		append(text, sizeof text, "%s_%s",
		       args[3] & MAP_SHARED ? "shared" : "private",
		       args[3] & MAP_ANONYMOUS ? "anon" : "file");
	if (subject == ADVICE)
		return args[2] == MADV_DONTNEED ? "dontneed"
		       : args[2] == MADV_FREE   ? "free"
		                                : "other";
	if (subject == ADVICE && args[2] == MADV_FREE)
		return "free";
	if (subject == FUTEX_OP)
		return (args[1] & 127) == 1 ? "wake" : "wait";
	return text;
}

/* Moving the clock */

static void count_event(struct task *task, const char *event, const char *description,
                        uint64_t size)
{
	static pid_t last_task;
	struct term *term = record->terms, *end = term + record->term_count;

	while (term < end && (strcmp(term->event, event) != 0 ||
	                      fnmatch(term->pattern, description, 0)))
		term++;
	if (term == end) {
		/* The timing library makes the first two between batches. */
		if (!matches_any(event, "yield getrusage fork thread exec"))
			charge(record, task->id, unclaimed, 1);
		return;
	}
	charge(record, task->id, term, 1);
	charge(record, task->id, bytes, size);
	charge(record, task->id, handoffs, task->id != last_task);
	last_task = task->id;
	if (record->first_timer && !task->first_event_ns)
		task->first_event_ns = record->ns;
}

/* A sleep takes as long as was asked for, beside the cost of its call. */
static void pass_time(const struct task *task)
{
	const long number = (long)task->entry.number_or_result;
	const uint64_t *args = task->entry.args;
	long time[2] = {0, 0}, unit = 1;

	if (number == SYS_clock_nanosleep)
		peek(task->id, args[2], time, sizeof time);
	if (number == SYS_pselect6 && args[4])
		peek(task->id, args[4], time, sizeof time);
	if (number == SYS_setitimer) {
		peek(task->id, args[1] + sizeof time, time, sizeof time);
		unit = 1000;
	}

	const uint64_t ns = (uint64_t)time[0] * 1000000000 + (uint64_t)(time[1] * unit);

	if (number == SYS_clock_nanosleep && args[1] & TIMER_ABSTIME)
		record->ns = max_u64(record->ns, ns);
	else
		record->ns += ns;
}

static void at_system_call(struct task *task)
{
	static const struct call other = {.event = "other"};
	const struct call *call = &other;
	struct stop stop = {0};

	if (syscall(SYS_ptrace, GET_SYSCALL_INFO, task->id, sizeof stop, &stop) < 0 &&
	    errno == EIO)
		skip("the witness needs Linux 5.3");

	const bool returning = stop.is_exit_if_2 == 2;

	if (!returning)
		task->entry = stop;
	if (task->entry.number_or_result == SYS_prlimit64 &&
	    task->entry.args[1] == RLIMIT_CORE && task->entry.args[2])
		task->in_copy = copies_began = true;
	if (!task->in_copy)
		return;
	for (size_t i = 0; i < COUNT(calls); i++)
		if (calls[i].number == task->entry.number_or_result)
			call = &calls[i];
	if (!returning && record->first_timer)
		pass_time(task);
	if (returning && task->entry.number_or_result == SYS_sched_setaffinity)
		sched_getaffinity(task->id, sizeof task->cpus, &task->cpus);

	const uint64_t sizes[] = {
	    0, stop.args[1], stop.args[2],
	    stop.number_or_result > 0 ? (uint64_t)stop.number_or_result : 0};

	if (returning == call->on_return && record->first_timer)
		count_event(task, call->event, describe(task, call->subject),
		            sizes[call->amount]);
}

/* Stepping is slow, so it passes over long loops of the library's, and ends at the
 * second. */
static bool is_stepped(pid_t id)
{
	static uint64_t passed_reading_ns;
	static int passed;

	if (!steps || id != record->first_timer || passed == 2 ||
	    passed_reading_ns == record->last_reading_ns + 1)
		return false;
	if (record->ns - record->last_reading_ns < LONGEST_STEPPED * STEP_NS)
		return true;
	passed_reading_ns = record->last_reading_ns + 1;
	passed++;
	return false;
}

/* Returns the signal that the task is to get. */
static int at_stop(struct task *task, int status)
{
	static const char *const events[] = {[PTRACE_EVENT_FORK] = "fork",
	                                     [PTRACE_EVENT_VFORK] = "fork",
	                                     [PTRACE_EVENT_CLONE] = "thread",
	                                     [PTRACE_EVENT_EXEC] = "exec"};
	const int number = WSTOPSIG(status), event = status >> 16;

	if (number != SIGTRAP && number != (SIGTRAP | 0x80))
		return number == SIGSTOP ? 0 : number;
	if (number != SIGTRAP)
		at_system_call(task);
	else if (task->in_copy && event)
		count_event(task, events[event], linking_of(task->id), 0);
	else if (task->in_copy)
		charge(record, task->id, steps, 1);
	return 0;
}

/* Stops are quickest with the tracer on the same CPU. */
static void follow(const struct task *task)
{
	static bool has_moved;

	if (!has_moved && task->id == record->first_timer)
		has_moved = !sched_setaffinity(0, sizeof task->cpus, &task->cpus);
}

/* Returns the probe's exit status. */
static int trace(void)
{
	const long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK |
	                     PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
	                     PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;
	int outcome = EXIT_FAILED, status = 0;

	for (pid_t id; (id = waitpid(-1, &status, __WALL)) > 0;) {
		struct task *task = &tasks[id % TASK_SLOTS];

		if (id == probe && WIFEXITED(status))
			outcome = WEXITSTATUS(status);
		if (!WIFSTOPPED(status))
			continue;
		if (task->id != id) {
			*task = (struct task){.id = id, .in_copy = copies_began};
			sched_getaffinity(id, sizeof task->cpus, &task->cpus);
			syscall(SYS_ptrace, PTRACE_SETOPTIONS, id, 0L, options);
		}
		follow(task);

		const long number = at_stop(task, status);

		syscall(SYS_ptrace, is_stepped(id) ? PTRACE_SINGLESTEP : PTRACE_SYSCALL,
		        id, 0L, number);
	}
	return outcome;
}

/* The claim */

static struct term *add_term(const char *text)
{
	/* No sum of a few of these is near another sum. */
	static const uint64_t costs[] = {101000, 127300, 163700, 191900,
	                                 229100, 257700, 293300, 337100};
	struct term *term = &record->terms[record->term_count];
	const char *equals = strrchr(text, '=');
	const int name = (int)strcspn(text, ":=");

	if (!equals || record->term_count == MAX_TERMS - 1)
		bad_usage("cannot take the term '%s'", text);
	append(term->event, sizeof term->event, "%.*s", name, text);
	append(term->pattern, sizeof term->pattern, "%.*s",
	       text[name] == ':' ? (int)(equals - text) - name - 1 : 1,
	       text[name] == ':' ? text + name + 1 : "*");
	term->count = strtod(equals + 1, NULL);
	term->ns = !strcmp(equals, "=*")           ? 0
	           : !strcmp(term->event, "bytes") ? BYTE_NS
	           : !strcmp(term->event, "step")
	               ? STEP_NS
	               : costs[record->term_count % COUNT(costs)];
	/* These are slow under a tracer, so fewer of them should fill a span. */
	if (matches_any(term->event, "fork thread exec"))
		term->ns *= 20;
	record->term_count++;
	return term;
}

static void take_word(const char *word)
{
	const double number =
	    strtod(word + strcspn(word, "=~") + !!strpbrk(word, "=~"), NULL);

	if (starts_with(word, "cpus="))
		claim.cpus = word + strlen("cpus=");
	else if (starts_with(word, "line="))
		claim.line = word + strlen("line=");
	else if (starts_with(word, "per="))
		claim.per = number;
	else if (starts_with(word, "ns="))
		claim.fixed_ns = number;
	else if (starts_with(word, "is="))
		claim.is = number;
	else if (*word == '~')
		claim.slack = number / 100;
	else if (!strcmp(word, "..."))
		claim.lenient = true;
	else if (!strcmp(word, "suite"))
		record->in_suite = true;
	else if (!strcmp(word, "calm"))
		record->in_suite = claim.undisturbed = true;
	else if (!strcmp(word, "own"))
		record->own_clocks = true;
	else if (!strcmp(word, "untimed"))
		record->real_clock = claim.lenient = true;
	else
		add_term(word);
}

static double claimed_figure(const char *unit)
{
	double ns = claim.fixed_ns;

	for (int i = 0; i < record->term_count; i++)
		ns += record->terms[i].count * (double)record->terms[i].ns;
	ns /= claim.per;
	if (claim.is || !ns)
		return claim.is;
	return !strcmp(unit, "MB/s") ? 1e3 / ns : !strcmp(unit, "ops/s") ? 1e9 / ns : ns;
}

static void check_value(double figure, const char *unit)
{
	const double wanted = claimed_figure(unit);
	char seen[240] = "";

	for (int i = 0; i < record->term_count; i++)
		append(seen, sizeof seen, " %s=%llu", record->terms[i].event,
		       record->terms[i].seen);
	if (wanted && fabs(figure / wanted - 1) > claim.slack)
		fail("%g %s, where the claim gives %g (%.3f times); in all:%s", figure,
		     unit, wanted, figure / wanted, seen);
}

/* What follows the metric's name on a line that starts so. Without stat=, the first. */
static const char *after_name(const char *output, const char *start, const char *metric)
{
	const char *stat = strstr(metric, "/stat=");
	char pattern[200] = "", line[1024];

	append(pattern, sizeof pattern, "%s*%s[ \t]*", start, stat ? stat : "");
	for (const char *at = output; sscanf(at, "%1023[^\n]", line) == 1;
	     at += strlen(line) + 1)
		if (!fnmatch(pattern, line, 0))
			return at + strlen(start) + strcspn(at + strlen(start), " \t");
	fail("no such figure");
}

/* The suite's figure from undisturbed moments must be the same as that of the span. */
static void check_figure(const char *metric, const char *output)
{
	char unit[16] = "", *rest = NULL;
	const double figure =
	    strtod(after_name(output, record->in_suite ? "value 1 " : "", metric), &rest);

	sscanf(record->in_suite ? after_name(output, "metric ", metric) : rest, "%15s",
	       unit);
	check_value(figure, unit);
	if (!claim.undisturbed)
		return;
	rest[strcspn(rest, "\n")] = '\0';
	PROVE(strstr(rest, " calm="), "no undisturbed figure in%s", rest);
	check_value(strtod(strstr(rest, " calm=") + strlen(" calm="), NULL), unit);
}

/* Helpers that are idle while the clock runs need no CPU; nor does the threads' parent.
 */
static void check_cpus(const char *metric, const cpu_set_t *all)
{
	const char *named = strstr(metric, "/cpus=")
	                        ? strstr(metric, "/cpus=") + strlen("/cpus=")
	                        : "same";
	const char *wanted = claim.cpus ? claim.cpus : named;
	const int count = starts_with(wanted, "any")    ? 0
	                  : starts_with(wanted, "same") ? 1
	                  : starts_with(wanted, "each") ? CPU_COUNT(all)
	                                                : 2;
	int unpinned = 0;
	cpu_set_t pinned;

	CPU_ZERO(&pinned);
	for (const struct task *task = tasks; task < tasks + TASK_SLOTS; task++)
		if (CPU_COUNT(&task->cpus) == 1)
			CPU_OR(&pinned, &pinned, &task->cpus);
		else if (task->first_event_ns &&
		         task->first_event_ns <= record->last_reading_ns)
			unpinned++;
	if (CPU_COUNT(all) > 1 && strcmp(wanted, "mixed") != 0 &&
	    !strcmp(build_backend, "linux") &&
	    (CPU_COUNT(&pinned) != count || (count && unpinned > record->own_clocks)))
		fail("cpus=%s, but tasks were pinned to %d CPUs, and %d were not pinned",
		     wanted, CPU_COUNT(&pinned), unpinned);
}

static void start_probe(char **argv, bool traced, int output)
{

	os_die_with_parent();
	MUST(dup2(output, STDOUT_FILENO));
	if (claim.line)
		MUST(dup2(output, STDERR_FILENO));
	MUST(setenv("LD_PRELOAD", argv[1], 1));
	MUST(setenv("LD_BIND_NOW", "1", 1));
	if (traced) {
		MUST_OR_SKIP(syscall(SYS_ptrace, PTRACE_TRACEME, 0L, 0L, 0L), "tracing");
		raise(SIGSTOP);
	}
	if (record->in_suite)
		MUST(execl(argv[2], argv[2], "--record", "1", "--profile", "full",
		           argv[3], (char *)NULL));
	MUST(execl(argv[2], argv[2], claim.line ? "--lmbench" : "--tsv", "-N", "2",
	           argv[3], (char *)NULL));
}

int main(int argc, char **argv)
{
	static char output[1 << 16];
	FILE *shared = MUST(tmpfile()), *printed = MUST(tmpfile());
	cpu_set_t all;

	if (argc < 4)
		bad_usage("usage: witness LIBRARY PROBE METRIC TERM...");
	on_failure.program = argv[3];
	MUST(sched_getaffinity(0, sizeof all, &all));
	MUST(ftruncate(MUST(dup2(fileno(shared), RECORD_FD)), sizeof *record));
	record = xmmap(sizeof *record, PROT_READ | PROT_WRITE, MAP_SHARED, RECORD_FD);
	for (int i = 4; i < argc; i++)
		take_word(argv[i]);
	bytes = term_for(record, "bytes");
	handoffs = term_for(record, "handoff");
	steps = term_for(record, "step");
	if (!claim.lenient && !steps)
		unclaimed = add_term("unclaimed=0");

	/* A tracer would slow the faults by which pages are watched, and add switches. */
	const bool traced = !term_for(record, "page") && !term_for(record, "switch");

	alarm(TIMEOUT_S); /* the probe ends with us */
	if (!(probe = xfork()))
		start_probe(argv, traced, fileno(printed));

	const int status = trace();

	MUST(pread(fileno(printed), output, sizeof output - 1, 0));
	if (status) {
		fputs(output, stderr); /* under --record, it holds the reason */
		return status;
	}
	if (claim.line) {
		PROVE(!fnmatch(claim.line, output, 0), "it printed %s", output);
		return 0;
	}
	check_figure(argv[3], output);
	if (traced)
		check_cpus(argv[3], &all);
	return 0;
}
