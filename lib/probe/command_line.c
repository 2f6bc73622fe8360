/* Reads the command line, once and from left to right, into the request. */
#include <arpa/inet.h>
#include <ctype.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "probe/method.h"
#include "probe/sampler.h"
#include "probe/steps.h"

static struct request parsed;
static char **next_word;
static struct words further_files;
static uint64_t unread; /* the library takes its own parameters from the point */
static uint64_t threads, tsv, lmbench, counted;

/* Those without help are only for metrics' names, or for the driver. */
static const struct probe_param own_params[] = {
    [OWN_CPUS] = {"cpus",
                  "a list of CPUs to use, such as 0,2-3; or where the second party runs",
                  PARAM_WORD, &unread, .words = "same|smt|core|far|any"},
    [OWN_PEER] = {"peer", .type = PARAM_WORD, &unread, .words = "local|remote"},
    [OWN_COPIES] = {"copies",
                    "how many run at once; a list such as 1,2,all also gives each "
                    "count's efficiency",
                    PARAM_COUNT, &unread, "1", 'P', .min = 1, .max = MAX_COPIES,
                    .phrase = "%s copies"},
    [OWN_AS] = {"as", .type = PARAM_WORD, &unread, .words = "processes|threads",
                .phrase = "as %s"},
    [OWN_TIMEOUT] = {"timeout", "give up after this many seconds without progress",
                     PARAM_COUNT, &parsed.timeout_s, "10", .min = 1, .max = 86400},
    {"threads", "the copies are threads, where the case allows it", PARAM_SWITCH,
     .value = &threads},
    {"counters", "add switches, faults, CPU times and hardware counts for each operation",
     PARAM_SWITCH, .value = &parsed.counters},
    {"why", "in place of the figure, the functions that its time goes to", PARAM_SWITCH,
     .value = &parsed.why},
    {"for", "seconds to keep the first point running, for a profiler", PARAM_COUNT,
     &parsed.for_s, .min = 1, .max = 3600},
    {"batches", "how many are timed", PARAM_COUNT, &parsed.samples, .flag = 'N', .min = 1,
     .max = MAX_SAMPLES},
    {"warmup", "microseconds of warm-up", PARAM_COUNT, &parsed.warm_up_us, .flag = 'W',
     .max = 600000000},
    {"scratch", "the directory where files go", PARAM_TEXT, .text = &parsed.scratch},
    {"profile", "which default points", PARAM_WORD, &parsed.profile, "default",
     .words = "quick|default|full"},
    {"tsv", "print metric, value and unit", PARAM_SWITCH, .value = &tsv},
    {"lmbench", "print lmbench's line, if it has one; or set OSGAUGE_FORMAT=lmbench",
     PARAM_SWITCH, .value = &lmbench},
    {"list", "print the metrics' names; each is an argument too", PARAM_SWITCH,
     .value = &parsed.list},
    {"help", "print this", PARAM_SWITCH, &parsed.help, .flag = 'h'},
    {"version", "print the version", PARAM_SWITCH, .value = &parsed.version},
    {"plan", .type = PARAM_SWITCH, &parsed.plan},
    {"record", .type = PARAM_COUNT, &parsed.round, .min = 1, .max = 1000000},
    {"counted", .type = PARAM_SWITCH, &counted},
};

static uint64_t case_bit(const char *name)
{
	return UINT64_C(1) << (find_case(name) - parsed.probe->cases);
}

/* Several may be given: "one|two". */
void probe_choose(const char *case_name)
{
	if (parsed.chosen || parsed.names.count)
		return;
	for (char *rest = kept("%s", case_name); rest && *rest;)
		parsed.chosen |= case_bit(strsep(&rest, "|"));
}

void choose_lmbench_format(void)
{
	if (parsed.format == READABLE)
		parsed.format = LMBENCH;
}

/*
 * The list stays text, since a later --cpus changes what "all" means.
 * Positional values add up: lat_ctx 2 4 8.
 */
static void set_param(int index, const char *text, bool adding)
{
	const struct probe_param *param = &parsed.params[index];
	uint64_t values[MAX_VALUES], bytes = 0;

	if (param->type == PARAM_TEXT) {
		parsed.typed[index] = *param->text = text;
		return;
	}
	if (param->bare_unit && parse_size(text, param->bare_unit, &bytes))
		text = kept("%s", size_text(bytes).s);
	if (adding && parsed.typed[index])
		text = kept("%s,%s", parsed.typed[index], text);
	if (read_values(param, text, values) > 1 && param->unnamed)
		bad_usage("%s takes one value, not '%s'", param->key, text);
	*param->value = values[0];
	if (!strcmp(param->key, "case"))
		parsed.chosen |= case_bit(value_text(param, values[0]).s);
	else
		parsed.typed[index] = kept("%s", text);
}

void probe_set(const char *key, const char *values)
{
	set_param(find_param(key), values, false);
}

/* "--key=value", "--key value", "-P2" or "-P 2". A probe's own parameters come first. */
static void take_option(const char *word)
{
	const bool is_long = word[1] == '-';
	const size_t length = is_long ? strcspn(word, "=") : 2;
	const char *value = word[length] ? word + length + is_long : NULL;
	int param = is_long ? find_param(word + 2) : -1;

	for (size_t i = 0; !is_long && param < 0 && i < parsed.param_count; i++)
		if (parsed.params[i].flag == word[1])
			param = (int)i;
	if (param < 0)
		bad_usage("unknown option '%s'; try --help", word);
	if (!value && parsed.params[param].type != PARAM_SWITCH &&
	    !(value = *next_word++))
		bad_usage("%s needs a value", word);
	if (value && (size_t)param == own_index(OWN_CPUS) &&
	    !isalpha((unsigned char)*value))
		cpus_restrict(value);
	else
		set_param(param, value ? value : "yes", false);
}

/* Other words. Each function returns whether the word was of its kind. */

/* A case, a metric, KEY=VALUE, or a switch's KEY where no operand could be meant. */
static bool take_name(const char *word)
{
	const char *probe = parsed.probe->name, *equals = strchr(word, '=');

	if (find_case(word))
		parsed.chosen |= case_bit(word);
	else if (starts_with(word, probe) && word[strlen(probe)] == '/')
		add_word(&parsed.names, word);
	else if (equals && find_param(word) >= 0)
		set_param(find_param(word), equals + 1, false);
	else if (!parsed.probe->operand && find_param(word) >= 0 &&
	         parsed.params[find_param(word)].type == PARAM_SWITCH)
		probe_set(word, "yes");
	else
		return false;
	return true;
}

/* Numbers fill the positional parameters in turn, and the last takes the rest. */
static bool take_positional(const char *word)
{
	const bool number = isdigit((unsigned char)*word);
	int taker = -1;

	if (parsed.probe->operand == HOST_OPERAND &&
	    (strchr(word, ':') || inet_pton(AF_INET, word, &(struct in_addr){0}) == 1))
		return false;
	for (size_t i = 0; i < parsed.param_count; i++) {
		const struct probe_param *param = &parsed.params[i];

		if (!param->positional ||
		    (param->words ? find_word(param->words, word) < 0 : !number))
			continue;
		taker = (int)i;
		if (!parsed.typed[i])
			break;
	}
	/* A file may have a name like 64m.dat. */
	if (taker < 0 || (number && parsed.typed[taker] && parsed.probe->operand &&
	                  !access(word, F_OK)))
		return false;
	set_param(taker, word, true);
	return true;
}

static _Noreturn void refuse_word(const char *word, const char *rest)
{
	struct words cases = {0};

	for (size_t i = 0; i < parsed.probe->case_count; i++)
		add_word(&cases, parsed.probe->cases[i].name);
	bad_usage("'%s' is not a case (%s)%s", word, join_words(&cases, ", "), rest);
}

static void take_operand(const char *word)
{
	const enum probe_operand kind = parsed.probe->operand;
	struct stat status;

	if (kind == NO_OPERAND || !*word || (parsed.operand && kind != FILE_OPERAND))
		refuse_word(word, "");
	if (parsed.operand)
		add_word(&further_files, word);
	else
		parsed.operand = word;
	if (kind != HOST_OPERAND && stat(word, &status))
		refuse_word(word, kept(" or a %s: %s",
		                       kind == DIR_OPERAND ? "directory" : "file",
		                       strerror(errno)));
	if (kind == DIR_OPERAND && !S_ISDIR(status.st_mode))
		bad_usage("%s is not a directory", word);
	if (kind == DIR_OPERAND)
		parsed.scratch = word;
}

bool take_next_file(void)
{
	return further_files.count && (parsed.operand = *further_files.at++);
}

static bool is_loopback(const char *host)
{
	struct in_addr address;

	if (inet_pton(AF_INET, host, &address) == 1)
		return ntohl(address.s_addr) >> 24 == 127;
	return find_word("localhost|::1", host) >= 0;
}

/* A HOST, or a list of one or two CPUs, says where the peer is. */
static void locate_peer(void)
{
	const char *placed = parsed.typed[own_index(OWN_CPUS)];

	if (parsed.probe->operand == HOST_OPERAND && parsed.operand) {
		if (!is_loopback(parsed.operand))
			probe_set("peer", "remote");
		if (placed && strcmp(placed, "any") != 0)
			bad_usage("with a HOST the server is not ours to place: leave "
			          "out cpus=");
		probe_set("cpus", "any");
	} else if (!placed && cpus->listed && cpus->count <= 2 &&
	           parsed.probe->flags & PAIR) {
		const enum relation relation =
		    relation_between(cpus->at, &cpus->at[cpus->count - 1]);

		probe_set("cpus",
		          kept("%s", value_text(&own_params[OWN_CPUS], relation).s));
	}
}

static void declare_params(const struct probe_param *params, size_t count)
{
	if (parsed.param_count + count > MAX_PARAMS)
		fail("too many parameters");
	for (size_t i = 0; i < count; i++) {
		struct probe_param *param = &parsed.params[parsed.param_count++];

		*param = params[i];
		param->unnamed |= parsed.param_count > own_index(OWN_PARAMS);
		if (param->type == PARAM_SWITCH)
			param->words = "no|yes";
		if (!param->max)
			param->max = param->type == PARAM_SIZE ? 1024 * GIB : 1000000000;
		if (param->type == PARAM_TEXT)
			*param->text = param->initial;
		else
			*param->value = initial_value(param);
	}
}

/* An empty variable is as good as none. */
static const char *setting(const char *name)
{
	const char *text = getenv(name);

	return text && *text ? text : NULL;
}

static uint64_t size_setting(const char *name)
{
	return initial_value(&(struct probe_param){name, .type = PARAM_SIZE,
	                                           .initial = setting(name), .min = 1,
	                                           .max = MIB * GIB});
}

static void apply_options(void)
{
	const char *format = setting("OSGAUGE_FORMAT");

	if (format && strcmp(format, "lmbench") != 0)
		bad_usage("OSGAUGE_FORMAT must be lmbench or empty, not '%s'", format);
	parsed.format = parsed.round        ? RECORD
	                : tsv               ? TSV
	                : lmbench || format ? LMBENCH
	                                    : READABLE;
	parsed.method = counted ? &counted_method : &timed_method;
	if (threads)
		probe_set("as", "threads");
	if (setting("OSGAUGE_TIMEOUT") && !parsed.typed[own_index(OWN_TIMEOUT)])
		set_param((int)own_index(OWN_TIMEOUT), setting("OSGAUGE_TIMEOUT"), false);
	parsed.memory = size_setting("OSGAUGE_MEMORY");
	parsed.disk = size_setting("OSGAUGE_DISK");
	parsed.peer = setting("OSGAUGE_PEER");
}

void read_command_line(const struct probe *probe, char **argv)
{
	bool options_ended = false;

	parsed = (struct request){probe, .program = argv[0]};
	request = &parsed;
	declare_params(probe->params, probe->param_count);
	declare_params(own_params, COUNT(own_params));
	for (next_word = argv + 1; *next_word && !parsed.command;) {
		const char *word = *next_word++;
		const bool option = !options_ended && word[0] == '-' && word[1];

		if (option && !strcmp(word, "--"))
			options_ended = true;
		else if (option)
			take_option(word);
		else if (probe->operand == COMMAND_OPERAND)
			parsed.command =
			    options_ended || !take_name(word) ? next_word - 1 : NULL;
		else if (!take_name(word) && !take_positional(word))
			take_operand(word);
		if (parsed.help || parsed.version)
			return;
	}
	apply_options();
	/* Our own rows would not say which file they are of. */
	if (further_files.count && parsed.format != LMBENCH)
		refuse_word(*further_files.at, "");
	locate_peer();
}
