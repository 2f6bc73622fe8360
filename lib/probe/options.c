/* The options of every probe. */
#include <ctype.h>

#include "base/build.h"
#include "probe/place.h"
#include "probe/session.h"

struct arguments {
	char **next;
	const char *option;
	const char *attached; /* the value in --key=value or -P2 */
};

static const char *value_of(struct arguments *args)
{
	if (args->attached)
		return args->attached;
	if (!*args->next)
		bad_usage("%s needs a value", args->option);
	return *args->next++;
}

static uint64_t number_in(const char *text, const char *what, uint64_t min, uint64_t max)
{
	uint64_t number = 0;

	if (!parse_count(text, &number) || number < min || number > max)
		bad_usage("%s must be a whole number from %" PRIu64 " to %" PRIu64
		          ", not '%s'",
		          what, min, max, text);
	return number;
}

static void take_param(struct arguments *args, size_t index)
{
	const bool bare = request.params[index].type == PARAM_SWITCH && !args->attached;

	set_param(index, bare ? "yes" : value_of(args), false);
}

static void restrict_cpus(const char *list)
{
	char why[100] = "";

	request.cpu_count =
	    keep_listed_cpus(request.cpus, request.cpu_count, list, why, sizeof why);
	if (!request.cpu_count)
		bad_usage("--cpus %s: %s", list, why);
	if (!request.can_pin)
		skip("--cpus: this system cannot pin a process to a CPU");
	request.cpus_listed = true;
}

static void take_cpus(const char *text)
{
	if (isalpha((unsigned char)*text))
		set_param(own_index(OWN_CPUS), text, false);
	else
		restrict_cpus(text);
}

static void take_profile(const char *text)
{
	const int profile = find_word("quick|default|full", text);

	if (profile < 0)
		bad_usage("the profile must be quick, default or full, not '%s'", text);
	request.profile = (enum probe_profile)profile;
}

static void take_plain_option(const char *name)
{
	if (!strcmp(name, "help"))
		print_help();
	else
		printf("%s (osgauge) %s\n", request.probe->name, OSGAUGE_VERSION);
	flush_output();
	exit(0);
}

static void take_long_option(struct arguments *args)
{
	const size_t length = strcspn(args->option + 2, "=");
	const int param = find_param(args->option + 2, length);
	char name[32] = "";

	append(name, sizeof name, "%.*s", (int)length, args->option + 2);
	args->attached = args->option[2 + length] ? args->option + 3 + length : NULL;
	if (args->attached &&
	    find_word("help|version|list|plan|tsv|lmbench|counters", name) >= 0)
		bad_usage("--%s takes no value", name);
	if (!strcmp(name, "help") || !strcmp(name, "version")) {
		take_plain_option(name);
	} else if (!strcmp(name, "list")) {
		request.action = LIST;
	} else if (!strcmp(name, "plan")) {
		request.action = PLAN;
	} else if (!strcmp(name, "tsv")) {
		request.format = TSV;
	} else if (!strcmp(name, "lmbench")) {
		request.format = LMBENCH;
	} else if (!strcmp(name, "record")) {
		request.format = RECORD;
		request.round = number_in(value_of(args), "the round", 1, 1000000);
	} else if (!strcmp(name, "profile")) {
		take_profile(value_of(args));
	} else if (!strcmp(name, "timeout")) {
		request.timeout_s = number_in(value_of(args), "--timeout", 1, 86400);
	} else if (!strcmp(name, "scratch")) {
		request.scratch = value_of(args);
	} else if (!strcmp(name, "cpus")) {
		take_cpus(value_of(args));
	} else if (!strcmp(name, "counters")) {
		request.counters = true;
	} else if (!strcmp(name, "for")) {
		request.for_s = number_in(value_of(args), "--for", 1, 3600);
	} else if (!strcmp(name, "threads") && param < 0 && !args->attached) {
		probe_set("as", "threads");
	} else if (param >= 0) {
		take_param(args, (size_t)param);
	} else {
		bad_usage("unknown option '%s'; try --help", args->option);
	}
}

static void take_short_option(struct arguments *args)
{
	const char flag = args->option[1];

	args->attached = args->option[2] ? args->option + 2 : NULL;
	for (size_t i = 0; i < request.param_count; i++)
		if (request.params[i].flag == flag) {
			take_param(args, i);
			return;
		}
	if (flag == 'N')
		request.samples = number_in(value_of(args), "-N", 1, MAX_SAMPLES);
	else if (flag == 'W')
		request.warm_up_us = number_in(value_of(args), "-W", 0, 600000000);
	else if (flag == 'h')
		take_plain_option("help");
	else
		bad_usage("unknown option '%s'; try --help", args->option);
}

static void set_defaults(const struct probe *probe, int argc, char **argv)
{
	static int ids[OS_MAX_CPUS];
	const char *timeout = getenv("OSGAUGE_TIMEOUT"),
	           *format = getenv("OSGAUGE_FORMAT");

	memset(request.typed, 0, sizeof request.typed);
	request.probe = probe;
	request.program = argv[0];
	request.profile = DEFAULT;
	if (format && *format && strcmp(format, "lmbench") != 0)
		bad_usage("OSGAUGE_FORMAT must be lmbench or empty, not '%s'", format);
	request.format = format && *format ? LMBENCH : READABLE;
	request.warm_up_us = UINT64_MAX;
	request.timeout_s =
	    timeout && *timeout ? number_in(timeout, "OSGAUGE_TIMEOUT", 1, 86400) : 10;
	request.names = xcalloc((uint64_t)argc, sizeof *request.names);
	request.cpu_count = os_cpus(request.cpus);
	for (int i = 0; i < request.cpu_count; i++)
		ids[i] = request.cpus[i].id;
	request.can_pin = !os_pin(ids, request.cpu_count);
	declare_params(probe);
}

static bool starts_command(const char *word)
{
	const size_t key_length = strcspn(word, "=");

	return !find_case(word) && !is_metric_name(word) &&
	       !(word[key_length] && find_param(word, key_length) >= 0);
}

void read_command_line(const struct probe *probe, int argc, char **argv)
{
	struct arguments args = {.next = argv + 1};
	bool options_ended = false;

	set_defaults(probe, argc, argv);
	while ((args.option = *args.next++)) {
		const bool word =
		    options_ended || args.option[0] != '-' || !args.option[1];

		if (word && probe->operand == COMMAND_OPERAND &&
		    (options_ended || starts_command(args.option))) {
			request.command = args.next - 1;
			break;
		}
		if (word)
			take_word(args.option);
		else if (!strcmp(args.option, "--"))
			options_ended = true;
		else if (args.option[1] == '-')
			take_long_option(&args);
		else
			take_short_option(&args);
	}
	settle_second_party();
}
