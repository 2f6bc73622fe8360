/* The command line of every probe. */
#include <arpa/inet.h>
#include <ctype.h>
#include <sys/socket.h>
#include <sys/stat.h>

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

static void choose_case(const struct probe_case *which)
{
	request.chosen |= UINT64_C(1) << (which - request.probe->cases);
}

/* Keeps a typed list. Positional values add up: lat_ctx 2 4 8. */
static void set_param(size_t index, const char *text, bool adding)
{
	static char lists[MAX_PARAMS][2048];
	const struct probe_param *param = &request.params[index];
	uint64_t values[MAX_VALUES], bytes = 0;

	if (param->type == PARAM_TEXT) {
		request.typed[index] = *param->text = text;
		return;
	}
	if (param->bare_unit && parse_size(text, param->bare_unit, &bytes)) {
		static struct short_text exact;

		exact = size_text(bytes);
		text = exact.s;
	}
	if (!adding)
		lists[index][0] = '\0';
	if (!append(lists[index], sizeof lists[index], "%s%s", *lists[index] ? "," : "",
	            text))
		bad_usage("too many values for %s", param->key);
	request.typed[index] = lists[index];
	read_values(param, lists[index], values);
	*param->value = values[0];
	if (!strcmp(param->key, "case")) {
		choose_case(find_case(value_text(param, values[0]).s));
		request.typed[index] = NULL;
	}
}

void probe_choose(const char *case_name)
{
	if (!request.chosen && !request.name_count)
		choose_case(find_case(case_name));
}

void probe_set(const char *key, const char *values)
{
	set_param((size_t)find_param(key, strlen(key)), values, false);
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

/* Numbers fill the positional parameters in turn, and the last takes the rest. */
static bool take_positional(const char *word)
{
	const bool number = isdigit((unsigned char)*word);
	int taker = -1;

	for (size_t i = 0; i < request.param_count; i++) {
		const struct probe_param *param = &request.params[i];

		if (!param->positional ||
		    (param->words ? find_word(param->words, word) < 0 : !number))
			continue;
		taker = (int)i;
		if (!request.typed[i])
			break;
	}
	/* A file may have a name like 64m.dat. */
	if (taker < 0 || (number && request.typed[taker] && request.probe->operand &&
	                  !access(word, F_OK)))
		return false;
	set_param((size_t)taker, word, true);
	return true;
}

static _Noreturn void refuse_word(const char *word, const char *other_trouble)
{
	char cases[300] = "";

	for (size_t i = 0; i < request.probe->case_count; i++)
		append(cases, sizeof cases, "%s%s", i ? ", " : "",
		       request.probe->cases[i].name);
	bad_usage("'%s' is not a case (%s)%s", word, cases, other_trouble);
}

static void take_operand(const char *word)
{
	const enum probe_operand kind = request.probe->operand;
	char trouble[100] = "";
	struct stat status;

	if (kind == NO_OPERAND || request.operand || !*word)
		refuse_word(word, "");
	request.operand = word;
	if (kind == HOST_OPERAND)
		return;
	if (stat(word, &status)) {
		append(trouble, sizeof trouble, " or a %s: %s",
		       kind == DIR_OPERAND ? "directory" : "file", strerror(errno));
		refuse_word(word, trouble);
	}
	if (kind == DIR_OPERAND && !S_ISDIR(status.st_mode))
		bad_usage("%s is not a directory", word);
	if (kind == DIR_OPERAND)
		request.scratch = word;
}

static bool is_metric_name(const char *word)
{
	return starts_with(word, request.probe->name) &&
	       word[strlen(request.probe->name)] == '/';
}

static void take_word(const char *word)
{
	const size_t key_length = strcspn(word, "=");
	const int param = word[key_length] ? find_param(word, key_length) : -1;

	if (find_case(word))
		choose_case(find_case(word));
	else if (is_metric_name(word))
		request.names[request.name_count++] = word;
	else if (param >= 0)
		set_param((size_t)param, word + key_length + 1, false);
	else if (!take_positional(word))
		take_operand(word);
}

bool is_loopback(const char *host)
{
	struct in_addr address;

	if (inet_pton(AF_INET, host, &address) == 1)
		return ntohl(address.s_addr) >> 24 == 127;
	return find_word("localhost|::1", host) >= 0;
}

/* A HOST, or a list of one or two CPUs, says where the second party is. */
static void settle_second_party(void)
{
	const struct probe_param *cpus = &request.params[own_index(OWN_CPUS)];
	const char **placed = &request.typed[own_index(OWN_CPUS)];

	if (request.probe->operand == HOST_OPERAND && request.operand) {
		if (!is_loopback(request.operand))
			request.typed[own_index(OWN_PEER)] = "remote";
		if (*placed && strcmp(*placed, "any") != 0)
			bad_usage("with a HOST the server is not ours to place: leave "
			          "out cpus=");
		*placed = "any";
	} else if (!*placed && request.cpus_listed && request.cpu_count <= 2 &&
	           request.probe->flags & PAIR) {
		const enum relation relation = relation_between(
		    &request.cpus[0], &request.cpus[request.cpu_count - 1]);

		static struct short_text word;

		word = value_text(cpus, relation);
		*placed = word.s;
	}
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

void read_command_line(const struct probe *probe, int argc, char **argv)
{
	struct arguments args = {.next = argv + 1};
	bool options_ended = false;

	set_defaults(probe, argc, argv);
	while ((args.option = *args.next++)) {
		const bool word =
		    options_ended || args.option[0] != '-' || !args.option[1];

		if (word && probe->operand == COMMAND_OPERAND &&
		    (options_ended ||
		     !(find_case(args.option) || is_metric_name(args.option)))) {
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
