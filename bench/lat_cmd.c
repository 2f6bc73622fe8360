/* How long a command takes: any command, and four that the suite runs. */
#include "work/files.h"
#include "work/tries.h"

#define CMD "OSGAUGE_CMD_"
enum { MAX_USER_COMMANDS = 16, LONGEST_NAME = 24 };

extern char **environ;

static char *const tools[] = {"pbzip2", "bzip2", "gzip"};
static char *settings[MAX_USER_COMMANDS]; /* NAME=COMMAND */
static char names[512], name_points[512], small[32], large[32];
static const char *proof; /* shell text that succeeds if the work was done */
static const char *preparation, *output_choice, *output = "/dev/null";
static char **command, *words[4];
static uint64_t size, tool, name, tries, warm_ups = 1;
static struct usage total;
static const struct data_file *source;

static void use(char *program, char *first, char *second)
{
	if (probe_command() || probe_typed("prepare"))
		bad_usage("only the run case takes a COMMAND or --prepare; put -- before "
		          "a command that has a case's name");
	if (*program != '/' && !find_executable(program, ""))
		skip("needs %s", program);
	command = memcpy(words, (char *[]){program, first, second}, 3 * sizeof *words);
}

static void enter_scratch(void)
{
	probe_need_disk(3 * size);
	MUST(chdir(probe_scratch()));
	MUST(setenv("TMPDIR", ".", 1));
	MUST(setenv("LC_ALL", "C", 1)); /* our own workloads are the same everywhere */
}

static void choose_output(void)
{
	if (strcmp(output_choice, "pipe") != 0)
		return;
	output = TO_PIPE;
	probe_fact("command_output", "pipe");
}

static void set_up_typed(void)
{
	if (!(command = probe_command()))
		bad_usage("no COMMAND was given");
	choose_output();
}

static void set_up_configured(void)
{
	char *setting = settings[name];

	if (!setting)
		bad_usage("no OSGAUGE_CMD_name is set");
	use("/bin/sh", "-c", strchr(setting, '=') + 1);
	preparation = getenv(kept("OSGAUGE_PREPARE_%s", up_to(setting, "=")));
	warm_ups = !is_warmed_up();
	choose_output();
}

static void set_up_copy(void)
{
	use("cp", "1", "copy");
	source = make_data_files(1, size, SYNCED);
	enter_scratch();
	preparation = "rm -f copy";
	proof = "cmp 1 copy";
}

static void set_up_compress(void)
{
	/* pbzip2 has a thread, with its stack and blocks, for every CPU. */
	probe_need_memory(8 * MIB *
	                  (uint64_t)(tool ? 1 : 4 + sysconf(_SC_NPROCESSORS_ONLN)));
	enter_scratch();
	use(tools[tool], "-c", "text");
	write_text("text", size);
	output = "packed";
	proof = kept("%s -dc packed | cmp - text", tools[tool]);
}

static void set_up_decompress(void)
{
	set_up_compress();
	try_command(command, output);
	use(tools[tool], "-dc", "packed");
	output = "unpacked";
	proof = "cmp unpacked text";
}

static void set_up_compile(void)
{
	if (!find_executable("cc", ""))
		skip("needs a C compiler, cc");
	probe_need_memory(64 * MIB);
	enter_scratch();
	write_sources(4);
	if (!shell_succeeds(": >script && chmod +x script && ./script"))
		skip("no program may run from the scratch directory: is it mounted "
		     "noexec?");
	use("/bin/sh", "-c", "cc -O2 -o program *.c");
	proof = "./program";
}

OPERATION(try_once)
{
	probe_pause();
	if (preparation)
		run_preparation(preparation);
	if (source)
		make_cold(source->fd, size);
	usage_start(ASIDE);
	probe_resume();
	try_command(command, output);
	if (source) {
		const int copy = xopen("copy", O_RDWR);

		xsync(copy);
		xclose(copy);
	}
	probe_pause();

	const struct usage used = usage_stop();

	end_try();
	if (tries++ >= warm_ups) {
		total.wall_ns += used.wall_ns;
		total.user_ns += used.user_ns;
		total.system_ns += used.system_ns;
	}
	probe_resume();
}

static void report_usage(enum figure_role role, enum direction better)
{
	const double each = (double)(tries - warm_ups);
	const double tick = 4e6 / each; /* the split is sampled */

	probe_report((struct figure){"user", "user", total.user_ns / each, .role = role,
	                             .better = better, .resolution = tick});
	probe_report((struct figure){"system", "system", total.system_ns / each,
	                             .role = role, .better = better, .resolution = tick});
	report_cpu_share(total);
}

static void finish(struct tally *tally)
{
	/* A try that is slow now and then could be the one that warms up, every time. */
	if (!warm_ups) {
		tally->ns = total.wall_ns;
		tally->ops = tries;
	}
	tally->note = leftovers_note();
	PROVE(!proof || shell_succeeds(proof), "'%s' failed", proof);
	report_usage(DETAIL, BY_UNIT);
}

/* The driver has warmed both commands up, so a slow one runs only once a round. */
static void measure_side(void)
{
	const uint64_t span_ns = 24000000, start = now_ns();
	char *text = getenv(CMD "ab");

	if (!text)
		skip("it is for osgauge ab --commands");
	use("/bin/sh", "-c", text);
	preparation = getenv("OSGAUGE_PREPARE_ab");
	choose_output();
	warm_ups = 0;
	probe_span_begin();
	do
		try_once(1);
	while (now_ns() - start < span_ns);
	probe_span_end();
	probe_span_units((double)tries);
	probe_report((struct figure){.value = total.wall_ns / (double)tries,
	                             .note = leftovers_note(),
	                             .work = tries});
	report_usage(BESIDE, NEITHER); /* the verdict is on the elapsed time alone */
}

static void prepare(void)
{
	if (!output_choice)
		output_choice = getenv("OSGAUGE_COMMAND_OUTPUT");
	if (!output_choice || !*output_choice)
		output_choice = "null";
	if (strcmp(output_choice, "null") != 0 && strcmp(output_choice, "pipe") != 0)
		bad_usage("the output must be null or pipe, not '%s'", output_choice);
	if (probe_command() || preparation)
		probe_choose("run");
}

static const struct probe_param params[] = {
    {"prepare", "a shell command to run, untimed, before each try", PARAM_TEXT,
     .text = &preparation},
    {"output", "null or pipe: where your command's output goes", PARAM_TEXT,
     .text = &output_choice},
    {"tool", "the compressor", PARAM_WORD, &tool, .words = "pbzip2|bzip2|gzip",
     .cases = "compress|decompress"},
    {"size", "of the input", PARAM_SIZE, &size, "2m", .min = KIB, .disk = 3,
     .cases = "copy|compress|decompress"},
    {"name", "which CMD_name setting", PARAM_WORD, &name, .words = names,
     .cases = "user"},
};

static struct probe_case cases[] = {
    {"user", "command", "The shell commands of the CMD_name settings.", set_up_configured,
     try_once, finish, .headline = name_points, .cost_ms = 1000},
    {"run", "command",
     "fork, exec and wait for COMMAND, without a shell or input, its output discarded. "
     "Some programs do less for /dev/null: see --output. "
     "One try warms up; at least two count. Raise --timeout for a try of over 2 minutes.",
     set_up_typed, try_once, finish, .flags = ON_REQUEST},
    {"ab", "elapsed time",
     "A side of osgauge ab --commands: its shell command, as often as fills 24 ms.",
     .measure = measure_side, .flags = ON_REQUEST},
    {"copy", "cp + fsync",
     "cp of an evicted file, and an fsync of the copy. cp may share blocks.", set_up_copy,
     try_once, finish, .headline = "size=64m", .full = "size=1g", .full_ms = 12000,
     .flags = FILES | OPTIONAL, .cost_ms = 600},
    {"compress", "compress", "Seeded text, by pbzip2, else bzip2, else gzip.",
     set_up_compress, try_once, finish, .headline = small, .full = large,
     .full_ms = 12000, .flags = FILES | OPTIONAL, .cost_ms = 500},
    {"decompress", "decompress", "And back.", set_up_decompress, try_once, finish,
     .headline = small, .full = large, .full_ms = 12000, .flags = FILES | OPTIONAL,
     .cost_ms = 400},
    {"compile", "compile 4 files", "cc -O2 on fixed sources: it times this compiler too.",
     set_up_compile, try_once, finish, .flags = FILES, .cost_ms = 1100},
};

/* The CMD_ settings become the words of a parameter, and its usual values. */
static void list_user_commands(void)
{
	size_t count = 0;

	for (char **entry = environ; *entry; entry++) {
		char *setting = starts_with(*entry, CMD) ? *entry + strlen(CMD) : "=";
		const int length = (int)strspn(setting, LETTERS_AND_DIGITS "_");

		if (!strcmp(setting + length, "="))
			continue;
		if (!length || length > LONGEST_NAME || setting[length] != '=' ||
		    count == MAX_USER_COMMANDS)
			bad_usage("there may be %d CMD_ settings, with names of 1 to %d "
			          "letters, digits or _",
			          MAX_USER_COMMANDS, LONGEST_NAME);
		append(names, sizeof names, "%s%.*s", count ? "|" : "", length, setting);
		append(name_points, sizeof name_points, "%sname=%.*s", count ? " " : "",
		       length, setting);
		settings[count++] = setting;
	}
	if (!count)
		cases[0].flags |= ON_REQUEST;
}

int main(int argc, char **argv)
{
	static const struct probe probe = {
	    "lat_cmd",       "A command's real, user and system time.",
	    WORKLOADS,       LATENCY,
	    DISK | UNPINNED, CASES(cases),
	    PARAMS(params),  COMMAND_OPERAND,
	    prepare,         .version = 2};
	size_t best = 0;

	while (best + 1 < COUNT(tools) && !find_executable(tools[best], ""))
		best++;
	append(small, sizeof small, "tool=%s/size=2m", tools[best]);
	append(large, sizeof large, "tool=%s/size=64m", tools[best]);
	list_user_commands();
	return probe_main(&probe, argc, argv);
}
